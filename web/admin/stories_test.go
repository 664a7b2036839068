package admin_test

import (
	"fmt"
	"net/url"
	"testing"

	"essence/internal/news"
)

func form(story news.StoryID, name string) string {
	return fmt.Sprintf("/admin/story/%d/%s", story, name)
}

// importEdit stores a new text of an article, which makes the clusterer look at it again.
func (d *desk) importEdit(words string) {
	d.t.Helper()
	a := d.article(words)
	a.Text += "\n\nThe coast guard at Port Selwyn has asked everyone who saw the ferry Marigold that night to come forward."
	sure(d.work.Import(d.t.Context(), func(yield func([]news.Article, error) bool) { yield([]news.Article{a}, nil) }, nil))
	if d.article(words).Revision != a.Revision+1 {
		d.t.Fatal("the edit was not stored")
	}
}

func TestAMovedArticleStaysOut(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	ferry, captain := d.article("capsizes").Story, d.article("Captain")
	d.post(form(ferry, "move"), "article", captain.ID).did("Moved 1 article").says(".rubric", "2 articles")
	d.finish()
	own := d.article("Captain").Story
	d.get("/story/", own).says("h1", "Captain")
	if summary := d.get("/story/", ferry).Find(".summary").First(); summary.Find("li").Length() == 0 || summary.Find(`[data-outlet="Harbour Times"]`).Length() > 0 {
		t.Errorf("the ferry's summary is %q", summary.Text())
	}

	d.publish(ferryReport("Island Courier", 3))
	d.importEdit("Captain")
	d.importEdit("toll")
	if d.article("Captain").Story != own || d.article("toll").Story == own || d.article("capsizes").Story == own {
		t.Fatal("re-clustering undid the correction")
	}

	d.get("/admin/story/", own).says(".notice", "You have corrected")
	d.post(form(own, "unpin")).did("may split or merge").lacks("You have corrected")
	d.importEdit("Captain")
	if d.article("Captain").Story != d.article("toll").Story {
		t.Error("the clusterer leaves an unpinned article apart, so this test shows nothing")
	}
}

func TestAMergeLasts(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	ferry, library := d.article("capsizes").Story, d.article("library").Story
	older, newer := min(ferry, library), max(ferry, library)
	d.get(form(older, "merge?with="), newer).says(".pair", "library", "toll")
	d.post(form(newer, "merge"), "with", older).did("Merged").says(".rubric", "4 articles")
	d.publish(ferryReport("Island Courier", 3))
	d.importEdit("toll")
	for _, words := range []string{"library", "capsizes", "toll", "Captain"} {
		if got := d.article(words).Story; got != older {
			t.Errorf("%q is in story %d, want %d", words, got, older)
		}
	}
	if got := d.get("/story/", newer).says(".sources", "library", "toll").link; got != fmt.Sprint("/news/story/", older) {
		t.Errorf("the absorbed story leads to %s", got)
	}
	d.post(form(newer, "merge"), "with", older).refused("one story already")
}

func TestMovingTheLastArticleRedirectsItsStory(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	ferry, library := d.article("capsizes").Story, d.article("library")
	if got := d.post(form(library.Story, "move"), "article", library.ID, "to", ferry).did("Moved").link; got != fmt.Sprint("/news/admin/story/", library.Story) {
		t.Errorf("the form led to %s", got)
	}
	d.get("/admin/story/", library.Story).says(".kicker", fmt.Sprint("story ", ferry)).says(".rubric", "4 articles")
}

func TestCorrectionsThatMakeNoSenseAreRefused(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	toll, library := d.article("toll"), d.article("library")
	d.post(form(toll.Story, "move")).refused("at least one")
	d.post(form(toll.Story, "move"), "article", toll.ID, "article", library.ID).refused("has left this story")
	d.post(form(toll.Story, "move"), "article", toll.ID, "to", toll.Story).refused("in that story already")
	d.post(form(library.Story, "move"), "article", library.ID).refused("of their own already")
	d.post(form(toll.Story, "move"), "article", toll.ID, "to", 999).says("h1", "Not Found")
	d.post(form(toll.Story, "move"), "article", toll.ID, "to", "x").says("h1", "Not Found")
	sure(d.db.Pool().Exec(t.Context(), `UPDATE stories SET sealed = true WHERE id = $1`, library.Story))
	d.post(form(toll.Story, "merge"), "with", library.Story).refused("Retention")
	if d.article("toll") != toll || d.article("library") != library {
		t.Error("a refused correction changed something")
	}
}

func TestFindingAStory(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	library := d.article("library")
	d.get("/admin/stories").says(".rows", "library", "3 articles")
	for _, typed := range []string{"reading room", fmt.Sprint(library.Story), fmt.Sprint(d.origin, "/news/story/", library.Story, "#facts"), library.URL} {
		d.get("/admin/stories?q=", url.QueryEscape(typed)).says(".rows", "library").lacks("3 articles")
	}
	d.get("/admin/stories?q=zeppelin").says("main", "No story was found")
}

func TestErasingAnArticle(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	toll := d.article("toll")
	if d.get("/admin/erase?url=", url.QueryEscape(toll.URL)).says(".rows", toll.Title); d.article("toll").ID == 0 {
		t.Fatal("it was erased before that was confirmed")
	}
	d.post("/admin/erase", "url", toll.URL+"-typo").refused("No article is known")
	d.post("/admin/erase", "url", toll.URL).did("Erased “" + toll.Title)
	d.publish()
	d.get("/story/", toll.Story).says("h1", "erry").lacks("rose to three", toll.Title)
	d.post("/admin/erase", "url", toll.URL).did("none will be")
}
