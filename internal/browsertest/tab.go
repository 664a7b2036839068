package browsertest

import (
	"context"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"
)

// Tab is one reader's window on one origin. Its methods take CSS selectors, and end the test when they fail.
type Tab struct {
	t      testing.TB
	ctx    context.Context
	origin string
	device Device
	watch  watch
}

// Open loads a link of the origin, such as "/search?q=ferry", and returns the status.
func (tab *Tab) Open(link string) int {
	tab.t.Helper()
	return tab.load("open "+link, chromedp.Navigate(tab.origin+link))
}

// Follow clicks a link or a form's button, waits for the next page, and returns its status.
func (tab *Tab) Follow(selector string) int {
	tab.t.Helper()
	return tab.load("follow "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// FollowKey is like Follow, for a key that leads to another page.
func (tab *Tab) FollowKey(key string) int {
	tab.t.Helper()
	return tab.load("follow the key "+strconv.Quote(key), chromedp.KeyEvent(key))
}

// Click clicks an element, once it is visible, and stays on the page.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	run(tab, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Type types into a field.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	run(tab, "type into "+selector, chromedp.SendKeys(chromedp.CSS(selector), text))
}

// Press presses keys wherever the focus is.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	run(tab, "press "+keys, chromedp.KeyEvent(keys))
}

// Wait returns once an element is visible.
func (tab *Tab) Wait(selector string) {
	tab.t.Helper()
	run(tab, "wait for "+selector, chromedp.WaitVisible(chromedp.CSS(selector)))
}

// Texts returns the words of each matching element that a reader can see, as they are drawn.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Eval[[]string](tab, `[...document.querySelectorAll(`+strconv.Quote(selector)+`)]
		.filter((e) => e.checkVisibility()).map((e) => (e.innerText ?? e.textContent).trim())`)
}

// Eval returns the value of a JavaScript expression, even on a device that runs no page's scripts.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, "evaluate a script", chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func (tab *Tab) load(what string, trigger chromedp.Action[chromedp.Void]) int {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	response, err := chromedp.RunResponse(ctx, trigger)
	tab.must(what, err)
	return int(response.Status)
}

func run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	tab.must(what, err)
	return result
}

func (tab *Tab) must(what string, err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
}
