package browsertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/chromedp/chromedp"
)

const axeRelease = "axe-core@4.14.1"

// axeSource takes axe-core from npm, whose cache serves later runs.
var axeSource = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "essence-axe")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	install := exec.Command("npm", "install", "--prefix", dir, "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", axeRelease)
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm install %s: %w\n%s", axeRelease, err, output)
	}
	return os.ReadFile(filepath.Join(dir, "node_modules", "axe-core", "axe.min.js"))
})

// Audit fails the test if the page scrolls sideways or, where scripts run, breaks a rule of axe-core's.
func (tab *Tab) Audit() {
	tab.t.Helper()
	for _, fault := range tab.audit() {
		tab.t.Errorf("%s on %+v: %s", run(tab, "read the address", chromedp.Location()), tab.device, fault)
	}
}

func (tab *Tab) audit() (faults []string) {
	tab.t.Helper()
	if over := Eval[int](tab, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); over > 0 {
		faults = append(faults, fmt.Sprintf("it scrolls sideways by %d pixels", over))
	}
	if tab.device.NoScript {
		return faults // axe-core waits on timers, which never fire there
	}
	axe, err := axeSource()
	require(tab.t, err)
	Eval[chromedp.Void](tab, string(axe))
	// Preloading would fetch the stylesheet again, for rules about video and screen rotation.
	return append(faults, Eval[[]string](tab, `
		axe.run({ preload: false, resultTypes: ["violations"], rules: { "target-size": { enabled: true } } })
			.then(({ violations }) => violations.map(({ id, nodes }) => id + " at " + nodes[0].target + ": " + nodes[0].failureSummary))`)...)
}
