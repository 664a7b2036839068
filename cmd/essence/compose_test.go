package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestComposePassesOnEverySetting(t *testing.T) {
	compose, err := os.ReadFile("../../docker-compose.yml")
	if err != nil {
		t.Fatal(err)
	}
	fixedInTheImage := []string{"ESSENCE_DATA_DIR", "ESSENCE_LISTEN"}
	var settings []string
	_ = kong.Visit(newParser(&commandLine{}).Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			settings = append(settings, flag.Envs...)
		}
		return next(nil)
	})
	if !slices.Contains(settings, "DATABASE_URL") {
		t.Fatalf("found only the settings %v", settings)
	}
	slices.Sort(settings)
	for _, name := range slices.Compact(settings) {
		if !slices.Contains(fixedInTheImage, name) && !strings.Contains(string(compose), "\n    "+name+":") {
			t.Errorf("docker-compose.yml does not pass on %s", name)
		}
	}
}
