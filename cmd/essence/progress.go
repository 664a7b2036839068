package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"essence/internal/store"
)

// workBar shows the pipeline's progress at a terminal, one stage after another.
type workBar struct {
	bar   *progressbar.ProgressBar
	stage string
	most  int // the most work that the stage has had waiting
}

func newWorkBar() *workBar { return &workBar{} }

func (w *workBar) show(b store.Backlog) {
	switch {
	case b.Feeds+b.Pages > 0:
		w.showStage("Fetching", b.Feeds+b.Pages)
	case b.Articles > 0:
		w.showStage("Finding stories", b.Articles)
	default:
		w.showStage("Summarizing", b.Stories)
	}
}

func (w *workBar) showStage(stage string, left int) {
	if stage != w.stage {
		w.clear()
		w.stage, w.most = stage, max(left, 1)
		w.bar = progressbar.NewOptions(w.most,
			progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	if left > w.most {
		w.most = left
		w.bar.ChangeMax(left)
	}
	_ = w.bar.Set(w.most - left) // a bar that cannot be drawn is no reason to stop
}

func (w *workBar) clear() {
	if w.bar != nil {
		_ = w.bar.Clear()
	}
}

// count writes "1 feed", "2 feeds" or "2 stories".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, found := strings.CutSuffix(noun, "ry"); found {
		noun = stem + "rie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
