package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
)

func projectFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// allSettings returns each flag that is also a variable, once, in order of the variable's name.
func allSettings(t *testing.T) (settings []*kong.Flag) {
	t.Helper()
	_ = kong.Visit(newParser(&commandLine{}).Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) > 0 {
			settings = append(settings, flag)
		}
		return next(nil)
	})
	if len(settings) == 0 {
		t.Fatal("found no setting")
	}
	slices.SortFunc(settings, func(a, b *kong.Flag) int { return strings.Compare(a.Envs[0], b.Envs[0]) })
	return slices.CompactFunc(settings, func(a, b *kong.Flag) bool { return a.Envs[0] == b.Envs[0] })
}

func TestTheSettingsPageIsTrueToTheFlags(t *testing.T) {
	var want []string
	for _, s := range allSettings(t) {
		standard := ""
		if s.HasDefault {
			standard = "`" + s.Default + "` "
		}
		want = append(want, fmt.Sprintf("| `%s` | `--%s` | %s|", s.Envs[0], s.Name, standard))
	}
	threeCells := regexp.MustCompile("(?m)^\\| `[A-Z_]+` \\|[^|]*\\|[^|]*\\|")
	got := threeCells.FindAllString(projectFile(t, "docs/configuration.md"), -1)
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("docs/configuration.md differs from the flags (-flags +page):\n%s", diff)
	}
}

func TestTheCommandsPageNamesEveryCommand(t *testing.T) {
	page := projectFile(t, "docs/commands.md")
	for _, command := range newParser(&commandLine{}).Model.Leaves(true) {
		if !strings.Contains(page, "| `"+command.Path()) {
			t.Errorf("docs/commands.md has no row for %s", command.Path())
		}
	}
}

func TestComposePassesOnEverySetting(t *testing.T) {
	compose := projectFile(t, "docker-compose.yml")
	fixedInTheImage := []string{"ESSENCE_DATA_DIR", "ESSENCE_LISTEN"}
	for _, s := range allSettings(t) {
		if name := s.Envs[0]; !slices.Contains(fixedInTheImage, name) && !strings.Contains(compose, "\n    "+name+":") {
			t.Errorf("docker-compose.yml does not pass on %s", name)
		}
	}
}
