//go:build unix

package cluster

import (
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

// next is an article of 400 words from a stream of 2,000 a day, in which an event has some five
// reports. If hugeEvery is not 0, one article in so many is about one event that never ends.
func (w *writer) next(hugeEvery int) news.Article {
	n := int(w.last)
	event := 1 + n/5 + w.rand.IntN(100)
	if hugeEvery > 0 && n%hugeEvery == 0 {
		event = 0
	}
	return w.article(monday.Add(time.Duration(n)*day/2000), 400, event)
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// cpuTime counts the garbage collector's work, and not other programs'.
func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkAdd times one more article, its analysis included, after so many have been clustered.
func BenchmarkAdd(b *testing.B) {
	for name, hugeEvery := range map[string]int{"ordinary": 0, "huge story": 5} {
		w, e := newWriter(1), NewEngine(Options{}, 1)
		for _, before := range []news.ArticleID{Window / 10, Window, 2 * Window} {
			b.Run(fmt.Sprintf("%s/after %d", name, before), func(b *testing.B) {
				for w.last < before {
					docs := make([]*text.Document, BatchSize)
					for i := range docs {
						docs[i] = text.Analyze(w.next(hugeEvery))
					}
					e.Add(docs)
				}
				articles := make([]news.Article, b.N)
				for i := range articles {
					articles[i] = w.next(hugeEvery)
				}
				moves, start := 0, cpuTime(b)
				b.ResetTimer()
				for _, a := range articles {
					moves += len(e.Add([]*text.Document{text.Analyze(a)}).Moved) - 1
				}
				b.StopTimer()
				b.ReportMetric(float64(cpuTime(b)-start)/float64(b.N), "cpu-ns/op")
				largest := 0
				for _, s := range e.stories {
					largest = max(largest, len(s.members))
				}
				b.ReportMetric(float64(moves)/float64(b.N), "moves/op")
				b.ReportMetric(float64(largest), "largest-story")
				b.ReportMetric(liveHeap(), "MB-live")
			})
		}
	}
}

func BenchmarkRestore(b *testing.B) {
	w, e := newWriter(1), NewEngine(Options{}, 1)
	docs := make([]*text.Document, 5000)
	for i := range docs {
		docs[i] = text.Analyze(w.next(0))
	}
	changes := e.Add(docs)
	var id news.ArticleID
	for e = NewEngine(Options{}, 1); b.Loop(); {
		id++
		like := id%news.ArticleID(len(docs)) + 1
		if err := e.Restore(Member{Article: id, Story: news.StoryID(id/5 + 1), Vector: changes.Vectors[like]}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDescribe(b *testing.B) {
	for _, size := range []int{1, 10, 1000} {
		docs := newWriter(1).reports(size, monday, 1)
		for id, vector := range NewEngine(Options{}, 1).Add(docs).Vectors {
			docs[id-1].Vector = string(vector)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				Headline(docs)
				KeyPhrases(docs)
			}
		})
	}
}
