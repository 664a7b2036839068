//go:build unix

package localdb

import (
	"fmt"
	"path/filepath"
	"testing"
)

func BenchmarkFirstStartAndStop(b *testing.B) {
	parent := newDir(b)
	for i := 0; b.Loop(); i++ {
		check(b, must(Open(b.Context(), Options{Dir: filepath.Join(parent, fmt.Sprint(i)), Create: true})).Close())
	}
}

func BenchmarkStartAndStop(b *testing.B) {
	opts := Options{Dir: newDir(b), Create: true}
	check(b, must(Open(b.Context(), opts)).Close())
	for b.Loop() {
		check(b, must(Open(b.Context(), opts)).Close())
	}
}
