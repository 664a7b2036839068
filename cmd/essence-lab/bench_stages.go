package main

import (
	"bytes"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	samples "github.com/google/pprof/profile"
	"github.com/prometheus/procfs"
)

type stage struct {
	name      string
	functions []string // how their names begin
}

// stages share out a profile: each sample goes to the first stage that has a function on its stack.
var stages = []stage{
	{"the loopback newsroom", []string{"net/http.(*conn).serve"}},
	{"text analysis", []string{"essence/internal/text.Analyze"}},
	{"extraction", []string{"essence/crawler/extract."}},
	{"feeds and fetching", []string{"essence/crawler", "net/http."}},
	{"facts", []string{"essence/summarizer/facts"}},
	{"summaries", []string{"essence/summarizer"}},
	{"clustering", []string{"essence/cluster", "essence/internal/text.MarkCopies"}},
	{"search encoding", []string{"essence/internal/store/fulltext"}},
	{"storing and queueing", []string{"essence/", "github.com/"}},
	{"Go's runtime", []string{""}},
}

// cost is what one piece of work took.
type cost struct {
	took    time.Duration
	machine time.Duration // CPU of all processes; 0 where the system does not say
	profile []byte
}

func profile(do func() error) (cost, error) {
	var out bytes.Buffer
	if err := pprof.StartCPUProfile(&out); err != nil {
		return cost{}, err
	}
	start, busy := time.Now(), machineCPU()
	err := do()
	c := cost{took: time.Since(start), machine: machineCPU() - busy}
	pprof.StopCPUProfile()
	c.profile = out.Bytes()
	return c, err
}

func machineCPU() time.Duration {
	system, err := procfs.NewDefaultFS()
	if err != nil {
		return 0
	}
	stat, _ := system.Stat()
	return time.Duration((stat.CPUTotal.User + stat.CPUTotal.Nice + stat.CPUTotal.System + stat.CPUTotal.SoftIRQ) * float64(time.Second))
}

func (c cost) printStages(articles int) error {
	parsed, err := samples.ParseData(c.profile)
	if err != nil {
		return err
	}
	spent, ours := make([]time.Duration, len(stages)), time.Duration(0)
	for _, sample := range parsed.Sample {
		cpu := time.Duration(sample.Value[1])
		spent[stageOf(sample)] += cpu
		ours += cpu
	}
	row := func(name string, cpu time.Duration) {
		fmt.Printf("    %-44s %6.2f\n", name, milliseconds(cpu)/float64(articles))
	}
	for i, s := range stages {
		row(s.name, spent[i])
	}
	if c.machine > 0 {
		row("Postgres, with all else on the machine", c.machine-ours)
	}
	return nil
}

func stageOf(sample *samples.Sample) int {
	var stack []string
	for _, location := range sample.Location {
		for _, line := range location.Line {
			stack = append(stack, line.Function.Name)
		}
	}
	onStack := func(prefix string) bool {
		return slices.ContainsFunc(stack, func(function string) bool { return strings.HasPrefix(function, prefix) })
	}
	return slices.IndexFunc(stages, func(s stage) bool { return slices.ContainsFunc(s.functions, onStack) })
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
