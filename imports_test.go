package essence_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers says which of our packages each may import. A name also stands for the packages below
// it, and those may import one another. A package that is not listed here is one that joins others.
var layers = map[string][]string{
	"migrations":       nil,
	"internal/localdb": nil,
	"internal/news":    nil,
	"internal/text":    {"internal/news"},
	"crawler":          {"internal/news", "internal/text"},
	"cluster":          {"internal/news", "internal/text"},
	"summarizer":       {"internal/news", "internal/text"},
	"internal/store":   {"internal/news", "internal/text", "migrations"},
}

// bans are imports that some packages must do without.
var bans = []struct {
	why          string
	in, exceptIn []string // no "in" means everywhere
	imports      []string
}{
	{
		why:     "the analysis computes on values alone",
		in:      []string{"internal/news", "internal/text", "cluster", "summarizer"},
		imports: []string{"database", "net/http", "os", "github.com/jackc"},
	},
	{
		why:     "a visitor must not be able to make the server fetch anything",
		in:      []string{"web"},
		imports: []string{"essence/internal/pipeline"},
	},
	{
		why:      "only the pipeline knows the job queue",
		exceptIn: []string{"internal/pipeline"},
		imports:  []string{"github.com/riverqueue"},
	},
	{
		why:      "all SQL is in the store",
		exceptIn: []string{"internal/store", "internal/pipeline"}, // the pipeline's River client is typed by pgx
		imports:  []string{"database/sql", "github.com/jackc", "github.com/pressly/goose"},
	},
	{
		why:      "only commands choose a database",
		exceptIn: []string{"cmd"},
		imports:  []string{"essence/internal/localdb"},
	},
	{
		why:     "test helpers stay out of the programs",
		imports: []string{"testing", "essence/internal/dbtest", "essence/internal/store/storetest"},
	},
}

func TestImportRules(t *testing.T) {
	files := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(file string, _ fs.DirEntry, err error) error {
		dir := path.Dir(file)
		isForTests := strings.HasSuffix(file, "_test.go") || strings.HasSuffix(dir, "test") || strings.Contains(dir, "testdata")
		if err != nil || path.Ext(file) != ".go" || isForTests || strings.Contains(dir, "node_modules") {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range source.Imports {
			if why := objection(dir, strings.Trim(spec.Path.Value, `"`)); why != "" {
				t.Errorf("%s imports %s, but %s", file, spec.Path.Value, why)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportRulesCanFail(t *testing.T) {
	for _, broken := range [][2]string{
		{"internal/news", "essence/internal/text"},
		{"summarizer/facts", "essence/cluster"},
		{"cluster", "net/http"},
		{"web", "github.com/jackc/pgx/v5"},
		{"cmd/essence", "github.com/riverqueue/river"},
	} {
		if objection(broken[0], broken[1]) == "" {
			t.Errorf("%s may import %s", broken[0], broken[1])
		}
	}
}

// objection says why the package in dir may not import another, and is empty if it may.
func objection(dir, imported string) string {
	if ours, isOurs := strings.CutPrefix(imported, "essence/"); isOurs {
		for layer, allowed := range layers {
			if within(dir, layer) && !within(ours, layer) && !within(ours, allowed...) {
				return "data flows one way: see docs/architecture.md"
			}
		}
	}
	for _, ban := range bans {
		if (ban.in == nil || within(dir, ban.in...)) && !within(dir, ban.exceptIn...) && within(imported, ban.imports...) {
			return ban.why
		}
	}
	return ""
}

func within(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return pkg == root || strings.HasPrefix(pkg, root+"/") })
}
