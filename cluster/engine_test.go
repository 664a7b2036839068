package cluster

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

func TestEventsBecomeStoriesInAnyOrder(t *testing.T) {
	for seed := range uint64(5) {
		w, k := newWriter(seed), newDesk(t, Options{})
		events := [][]*text.Document{w.reports(60, monday, 1), w.reports(7, monday, 2), w.reports(2, monday, 3), w.reports(1, monday, 4)}
		all := slices.Concat(events...)
		w.rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		for batch := range slices.Chunk(all, 1+int(seed*seed*seed)) {
			k.add(batch...)
		}
		k.expectStories(events...)
	}
}

func TestAMergeKeepsTheOldestID(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	older, larger := w.reports(1, monday, 1), w.reports(4, monday, 1)
	k.add(slices.Concat(older, larger)...)
	k.put(7, false, larger...)
	changes := k.add(w.report(monday, 1))
	if want := map[news.StoryID]news.StoryID{7: 1}; !maps.Equal(changes.Merged, want) {
		t.Errorf("merged %v, want %v", changes.Merged, want)
	}
	k.expectStories(slices.Concat(older, larger))
}

func TestASplitLeavesTheIDWithTheLargerPart(t *testing.T) {
	for _, size := range []int{2, sampleSize} {
		w, k := newWriter(1), newDesk(t, Options{})
		smaller, larger := w.reports(size, monday, 1), w.reports(2*size, monday, 2)
		k.add(slices.Concat(smaller, larger)...)
		k.put(9, false, slices.Concat(smaller, larger)...)
		k.add(w.report(monday, 1))
		k.expectStories(smaller, larger)
		if k.story(larger[0]) != 9 || k.story(smaller[0]) != 10 {
			t.Errorf("the parts of %d and %d articles are stories %d and %d, want 9 and 10", 2*size, size, k.story(larger[0]), k.story(smaller[0]))
		}
	}
}

func TestAnEditMovesAnArticleOnlyIfItsSubjectChanges(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	first, second := w.reports(2, monday, 1), w.reports(3, monday, 2)
	k.add(slices.Concat(first, second)...)
	if changes := k.add(w.edit(first[1], 1)); len(changes.Moved) > 0 || len(changes.Vectors) != 1 {
		t.Errorf("a rewording moved %v, and gave %d vectors", changes.Moved, len(changes.Vectors))
	}
	changes := k.add(w.edit(first[1], 2))
	if want := map[news.ArticleID]news.StoryID{first[1].ID: k.story(second[0])}; !maps.Equal(changes.Moved, want) || len(changes.Merged) > 0 {
		t.Errorf("moved %v and merged %v, want only %v", changes.Moved, changes.Merged, want)
	}
}

func TestPinnedStoriesNeitherSplitNorMerge(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	joined, parted := append(w.reports(4, monday, 1), w.report(monday, 2)), w.reports(6, monday, 3)
	k.add(slices.Concat(joined, parted)...)
	k.put(1, true, joined...)
	k.put(20, true, parted[:3]...)

	late := w.report(monday, 1)
	k.addEach([]*text.Document{late, w.report(monday, 2), w.report(monday, 3), w.edit(joined[0], 3)})
	k.expectStories(append(joined, late), parted[:3], parted[3:])
	if k.story(joined[0]) != 1 || k.story(parted[0]) != 20 {
		t.Errorf("the pinned stories are now %d and %d", k.story(joined[0]), k.story(parted[0]))
	}
}

func TestAnArticlePutBackKeepsItsStoryAndItsPin(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	docs := w.reports(4, monday, 1)
	k.add(docs...)
	k.put(2, true, docs[0])
	k.engine = NewEngine(k.opts, 3) // as after an upgrade that made the vectors unreadable
	k.add(docs...)
	k.add(w.report(monday, 1))
	k.expectStories(docs[:1], docs[1:])
}

func TestOnlyTheWindowIsCompared(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{Window: 20})
	early := w.reports(2, monday, 0)
	k.add(early...)
	for event := 1; event <= 20; event++ {
		k.add(w.report(monday, event))
	}
	late := w.reports(2, monday, 0)
	k.add(late...)
	k.expectStories(early, late)
}

func TestDailyReportsDoNotChain(t *testing.T) {
	const days, toLearn = 30, 4
	w, k := newWriter(1), newDesk(t, Options{})
	k.add(w.otherNews(500, monday)...)
	issues := make([][]*text.Document, days)
	templates := map[string]string{"a.example": w.prose(80, 1), "b.example": w.prose(80, 1)}
	for i := range issues {
		for hour, site := range []string{"a.example", "b.example"} {
			a := w.article(monday.Add(time.Duration(i)*day+time.Duration(hour*60+w.rand.IntN(30))*time.Minute), 20, 1)
			a.Outlet.Site, a.Text = site, a.Text+" "+strings.ReplaceAll(templates[site], "\n\n", " ")
			issues[i] = append(issues[i], text.Analyze(a))
		}
		k.addEach(issues[i])
		if i == days/2 {
			k.restart()
		}
	}
	k.expectStories(issues[toLearn:]...)
}

func TestAnOutletsUpdatesAtOddHoursAreOneStory(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	background := strings.ReplaceAll(w.prose(80, 1), "\n\n", " ")
	var updates []*text.Document
	for _, hours := range []time.Duration{0, 3, 29, 57, 85, 112, 139} {
		a := w.article(monday.Add(hours*time.Hour), 20, 1)
		a.Outlet.Site, a.Text = "a.example", a.Text+" "+background
		updates = append(updates, text.Analyze(a))
	}
	k.addEach(updates)
	k.expectStories(updates)
}

func TestALongTopicBecomesRelatedStories(t *testing.T) {
	const days = 45
	w, k := newWriter(1), newDesk(t, Options{})
	k.add(w.otherNews(800, monday)...)
	var all []*text.Document
	var last Changes
	for i := range days {
		today := w.reports(3, monday.Add(time.Duration(i)*day), 1)
		last, all = k.add(today...), append(all, today...)
	}
	if sizes := k.sizes(all); sizes[0] > len(all)/2 || len(sizes) > days/3 {
		t.Errorf("%d days of one topic became stories of %v articles", days, sizes)
	}
	if related := last.Related[k.story(all[len(all)-1])]; len(related) == 0 {
		t.Error("the latest story is related to none of the earlier ones")
	}
}

func TestAnOutletsBoilerplateJoinsNothing(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	appeal := w.prose(90, 0)
	var docs []*text.Document
	for event := 1; event <= 6; event++ {
		a := w.article(monday, 14, event)
		a.Outlet.Site, a.Text = "a.example", appeal+"\n\n"+a.Text
		docs = append(docs, text.Analyze(a))
	}
	k.add(docs...)
	k.expectStories(slices.Collect(slices.Chunk(docs, 1))...)
}

func TestStoriesFormWithinALanguage(t *testing.T) {
	stories := [][2]string{
		{"Une grève des dockers paralyse le port de Valmer depuis lundi", "Les grèves de dockers paralysent toujours le port de Valmer"},
		{"Пожар уничтожил старую мельницу в Вальмере", "В Вальмере пожаром уничтожена старая мельница"},
		{"瓦尔默港口工人罢工导致货轮停航", "货轮停航：瓦尔默港口工人继续罢工"},
		{"瓦尔默大学发现新种兰花", "新种兰花在山区被大学发现"},
		{"ヴァルマー港でフェリーが座礁、乗客は全員無事", "フェリー座礁、ヴァルマー港の乗客全員が無事"},
		{"වැල්මර් වරායේ කම්කරු වර්ජනය අද ඇරඹේ", "වැල්මර් වරායේ කම්කරු වර්ජනය තවදුරටත්"},
		{"Valmer hotel festival: Anna Morel, Paris, 2026", "Valmer hotel festival: Anna Morel, Paris, 2026"},
		{"Valmer hotel festival: Anna Morel, Paris, 2026", "Valmer hotel festival: Anna Morel, Paris, 2026"},
	}
	w, k := newWriter(1), newDesk(t, Options{})
	var want [][]*text.Document
	for i, language := range []string{"fr", "ru", "zh", "zh", "ja", "si", "en", "de"} {
		var docs []*text.Document
		for _, title := range stories[i] {
			a := w.article(monday, 0, 0)
			a.Title, a.Language = title, language
			docs = append(docs, text.Analyze(a))
		}
		k.add(docs...)
		want = append(want, docs)
	}
	k.expectStories(want...)
}

func TestRelatedStoriesAndSections(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{Threshold: 0.9})
	k.add(w.otherNews(100, monday)...)
	filed, other := w.reports(3, monday, 1), w.report(monday, 2)
	filed[0].Section, filed[1].Section, filed[2].Section, other.Section = "Sports", "sport", "Business", "Top Stories"
	k.add(append(filed, other)...)
	k.put(500, true, filed...)
	changes := k.add(w.edit(filed[0], 1), w.edit(other, 2))
	if own, none := changes.Sections[500], changes.Sections[k.story(other)]; own != "sport" || none != "" {
		t.Errorf("got sections %q and %q, want sport and none", own, none)
	}

	unfiled := w.report(monday.Add(30*day), 1)
	changes = k.add(unfiled)
	if got := changes.Sections[k.story(unfiled)]; got != "sport" {
		t.Errorf("an unlabelled story is in %q, want sport", got)
	}
	if got := changes.Related[k.story(unfiled)]; !slices.Equal(got, []news.StoryID{500}) {
		t.Errorf("related stories are %v, want only 500", got)
	}
}

func TestACollectionFollowsMerges(t *testing.T) {
	w, c := newWriter(1), NewCollection(Options{Window: 100})
	const articles = BatchSize + 50
	for i := range articles {
		c.Add(w.report(monday, i%2))
	}
	stories := c.Stories()
	for id := range news.ArticleID(articles) {
		if stories[id+1] != stories[id%2+1] || stories[1] == stories[2] {
			t.Fatalf("article %d is in story %d, and the first two are in %d and %d", id+1, stories[id+1], stories[1], stories[2])
		}
	}
	if c.Vector(1) != "" || c.Vector(articles) == "" {
		t.Error("only the articles in the window should have a vector")
	}
}

func TestAYoungWindowsHomeCountryJoinsNothing(t *testing.T) {
	k, w := newDesk(t, Options{}), newWriter(1)
	docs := make([]*text.Document, 60)
	for i := range docs {
		a := w.article(monday, 40, i)
		a.Title = "Valmora Tern " + a.Title
		a.Text = strings.ReplaceAll(a.Text, ".", " Valmora Tern, Selwyn Marigold, Valmora Tern, Selwyn Marigold.")
		docs[i] = text.Analyze(a)
	}
	k.add(docs...)
	if sizes := k.sizes(docs); len(sizes) != len(docs) {
		t.Errorf("unrelated reports from one country make stories of %v", sizes)
	}
}
