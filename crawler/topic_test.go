package crawler

import (
	"testing"

	"essence/internal/news"
	"essence/internal/text"
)

func TestLinksAreRankedByTheTopicsWords(t *testing.T) {
	topic := NewTopic([]*text.Document{text.Analyze(news.Article{
		Title: "Lorry strikes Valmora bridge", Text: "A lorry struck the Valmora bridge on Thursday, and police have closed it.",
	})})
	above := 1.01
	for _, link := range []news.Entry{
		{URL: "https://post.example/a", Title: "Valmora bridge lorry driver charged"},
		{URL: "https://post.example/valmora-bridge-reopens", Title: "here"},
		{URL: "https://post.example/b", Title: "A new bridge for the capital"},
		{URL: "https://post.example/story?id=88213", Title: "reported earlier"},
	} {
		promise := topic.Promise(link)
		if promise <= 0 || promise >= above {
			t.Errorf("%+v has a promise of %.2f, want less than %.2f and more than none", link, promise, above)
		}
		above = promise
	}
	for _, link := range []news.Entry{
		{URL: "https://post.example/2031/plums", Title: "Six ways to bake a plum cake"},
		{URL: "https://post.example/sport", Title: "Sport"},
	} {
		if promise := topic.Promise(link); promise != 0 {
			t.Errorf("%+v has a promise of %.2f, want none", link, promise)
		}
	}
}
