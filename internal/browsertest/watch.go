package browsertest

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// watch collects what no page may do.
type watch struct {
	mu     sync.Mutex
	pages  []network.RequestID
	faults []string
}

func (w *watch) hear(origin string) func(event any) {
	return func(event any) {
		w.mu.Lock()
		defer w.mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if e.Type == network.ResourceTypeDocument {
				w.pages = append(w.pages, e.RequestID)
			}
			// Chromium draws parts of its own form fields from data: addresses.
			if url := e.Request.URL; !strings.HasPrefix(url, origin+"/") && !strings.HasPrefix(url, "data:") {
				w.faults = append(w.faults, "a request went to another origin: "+url)
			}
		case *log.EventEntryAdded:
			// A page's own status is logged too, and is the test's to judge.
			if e.Entry.Level == log.EntryLevelError && !slices.Contains(w.pages, e.Entry.NetworkRequestID) {
				w.faults = append(w.faults, fmt.Sprintf("the browser logged an error: %s %s", e.Entry.Text, e.Entry.URL))
			}
		case *runtime.EventConsoleAPICalled:
			if e.Type == runtime.ConsoleAPICalledTypeError && len(e.Args) > 0 {
				w.faults = append(w.faults, fmt.Sprintf("a script logged an error: %s%s", e.Args[0].Value, e.Args[0].Description))
			}
		case *runtime.EventExceptionThrown:
			fault := "a script failed: " + e.ExceptionDetails.Text
			if thrown := e.ExceptionDetails.Exception; thrown != nil {
				fault += " " + thrown.Description
			}
			w.faults = append(w.faults, fault)
		}
	}
}

func (w *watch) take() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	faults := w.faults
	w.faults = nil
	return faults
}
