// Package browsertest drives headless Chromium for tests.
//
// It needs chromium and, for the accessibility audit, npm. Without them a test is skipped,
// unless the variable CI is set, and then it fails.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience is how long one step may take on a busy machine.
const patience = time.Minute

// Browser is a running Chromium.
type Browser struct{ ctx context.Context }

// Start runs Chromium until the test ends. It can resolve no name but loopback's.
func Start(t testing.TB) Browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	require(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Unseen, Chromium would still draw its own toolbar in each window, and start a process for most pages.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"+
			"PreloadTopChromeWebUI,SpareRendererForSitePerProcess,BackForwardCache,RenderDocument"),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	// The test's own context would end before the tabs' clean-up has run.
	ctx, release := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(release)
	ctx, quit := chromedp.NewContext(ctx)
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return Browser{ctx}
}

// require skips a test whose tools cannot be had, except in CI.
func require(t testing.TB, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CI") == "":
		t.Skip(err)
	default:
		t.Fatal(err)
	}
}

// Device is what a reader looks at the site with.
type Device struct {
	Width    int64 // in CSS pixels; under 600 it is a phone with a touch screen
	Dark     bool
	NoScript bool
}

// Tab opens a tab with cookies and storage of its own. When the test ends, it fails
// if a page logged an error or asked another origin for anything.
func (b Browser) Tab(t testing.TB, origin string, d Device) *Tab {
	t.Helper()
	tab := &Tab{t: t, origin: origin, device: d}
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithListener(tab.watch.hear(origin)))
	tab.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		for _, fault := range tab.watch.take() {
			t.Error(fault)
		}
	})

	scheme := "light"
	if d.Dark {
		scheme = "dark"
	}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	tab.must("choose the colours", err)
	_, err = chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: d.NoScript})
	tab.must("switch scripts", err)
	var touch []chromedp.EmulateViewportOption
	if d.Width < 600 {
		touch = append(touch, chromedp.EmulateTouch)
	}
	run(tab, "size the window", chromedp.EmulateViewport(d.Width, 850, touch...))
	return tab
}
