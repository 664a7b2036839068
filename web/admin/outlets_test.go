package admin_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"essence/internal/news"
)

// credits is the JSON of a story's headline and versions, as the site reads them.
func (d *desk) credits(id news.StoryID) string {
	ctx := d.t.Context()
	return string(sure(json.Marshal(sure(d.db.Story(ctx, id)).Headline))) + string(sure(json.Marshal(sure(d.db.Summaries(ctx, id, 100)))))
}

func TestRenamingAnOutletRecreditsEveryVersion(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	first := d.article("capsizes")
	sure(d.db.Pool().Exec(t.Context(), `
		UPDATE summaries SET sentences = jsonb_set(sentences, '{0,also_in}', '["Valley Post"]')
		WHERE sentences->0->>'source' <> 'Valley Post'`))
	before := d.credits(first.Story)
	route := "/admin/outlet?site=" + first.Outlet.Site
	d.post(route, "name", " ", "priority", 0).refused("needs a name")
	d.post(route, "name", "x", "priority", 2).refused("Choose a priority")
	d.post(route, "name", "The Valley’s Post", "priority", 0).did("Saved").says("h1", "The Valley’s Post")
	if got, want := d.credits(first.Story), strings.ReplaceAll(before, "Valley Post", "The Valley’s Post"); got != want || !strings.Contains(before, `"also_in":["Valley Post"]`) {
		t.Errorf("the story became\n%s, want\n%s", got, want)
	}
	d.publish(ferryReport("Valley Post", 3))
	d.get("/admin/outlets?q=THE+VALLEY").says("tbody", "The Valley’s Post", "3").lacks("Northgate")
}

func TestPriorityAndHidingRefreshStories(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	ferry, outlet := d.article("toll").Story, d.article("toll").Outlet
	route := "/admin/outlet?site=" + outlet.Site
	d.post(route, "name", outlet.Name, "priority", 1).did("Saved")
	if owed := sure(d.db.Status(t.Context(), 0)).Queue.Stories; owed != 1 || d.article("toll").Outlet.Priority != 1 {
		t.Errorf("%d stories are owed a refresh, for %+v", owed, d.article("toll").Outlet)
	}
	d.finish()
	for _, c := range []struct {
		fields   []any
		articles int
	}{{[]any{"hidden", "on"}, 2}, {nil, 3}} {
		d.post(route, append(c.fields, "name", outlet.Name, "priority", 1)...).did("Saved")
		d.finish()
		shows := strings.Contains(d.credits(ferry), outlet.Name)
		if got := sure(d.db.Story(t.Context(), ferry)).Articles; got != c.articles || shows != (c.fields == nil) {
			t.Errorf("with %v the story has %d articles, and quotes the outlet: %v", c.fields, got, shows)
		}
	}
}

func TestAnAliasJoinsTwoSitesUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	first, toll, captain := d.article("capsizes"), d.article("toll"), d.article("Captain")
	voices := func() int {
		d.finish()
		return sure(d.db.Story(t.Context(), toll.Story)).Outlets
	}
	site := "?site=" + first.Outlet.Site
	d.post("/admin/outlet/alias"+site, "alias", "two words").refused("not a site")
	d.post("/admin/outlet/alias"+site, "alias", "www."+first.Outlet.Site).refused("already")
	d.post("/admin/outlet/alias"+site, "alias", strings.ToUpper(toll.URL)).did("now credited to Valley Post").says(".rows", toll.Outlet.Site)
	if credits := d.credits(toll.Story); voices() != 2 || strings.Contains(credits, "Northgate Wire") {
		t.Errorf("the story has %d voices, and reads %s", voices(), credits)
	}
	d.post("/admin/outlet/alias?site="+captain.Outlet.Site, "alias", toll.Outlet.Site).refused("belongs to Valley Post")
	d.get("/admin/outlets").says("tbody", first.Outlet.Site+", "+toll.Outlet.Site).lacks("Northgate Wire")
	d.publish(ferryReport("Northgate Wire", 3))
	if got := d.article("raised").Outlet; got != first.Outlet {
		t.Errorf("a later article is credited to %+v", got)
	}

	d.post("/admin/outlet/unalias"+site, "former", toll.Outlet.Site).did("of its own again")
	got := []news.Outlet{d.article("capsizes").Outlet, d.article("toll").Outlet, d.article("raised").Outlet}
	if !slices.Equal(got, []news.Outlet{first.Outlet, toll.Outlet, toll.Outlet}) || voices() != 3 || !strings.Contains(d.credits(toll.Story), "Northgate Wire") {
		t.Errorf("the outlets are %+v, and the story reads %s", got, d.credits(toll.Story))
	}
}
