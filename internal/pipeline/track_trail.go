package pipeline

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"essence/cluster"
	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

const (
	trailArticles = 30 // the seed and the latest others stand for a story
	leadsPerPage  = 50

	// belonging is twice the clusterer's usual threshold, since here no rival story competes for an article.
	// Given one seed from a labelled story, 0.3 let in 25% of the likeliest outsiders and 96% of the story; this, 7% and 84%.
	belonging = 0.6

	// A link with half of the story's best words comes before the story's other pages, and those before front pages.
	storyPagePromise = 0.5
	frontPagePromise = 0.3
)

// trail is what a tracking knows of its story during one turn.
type trail struct {
	docs     []*text.Document // the seed, then the others from the latest back
	topic    crawler.Topic
	lastNews time.Time
}

func (p *Pipeline) readTrail(ctx context.Context, t store.Tracking) (*trail, error) {
	articles, err := p.Store.TrackedArticles(ctx, t, trailArticles)
	if err != nil {
		return nil, err
	}
	if len(articles) == 0 {
		return nil, store.ErrNoTracking // its seed has just been removed
	}
	story := &trail{lastNews: t.LastNews}
	for _, a := range articles {
		story.docs = append(story.docs, p.analyze(a))
	}
	story.topic = crawler.NewTopic(story.docs)
	return story, nil
}

// plan starts a round from the story's latest pages and their outlets' front pages, a quarter of its budget at most for each.
func (s *trail) plan(t store.Tracking) store.Round {
	round := store.Round{KeyWords: cluster.KeyPhrases(s.docs), Budget: t.Budget, Spent: t.Spent}
	if t.Rounds > 0 {
		round.Budget, round.Spent = watchBudget, 0
	}
	var pages, fronts []store.Lead
	for _, d := range s.docs {
		pages = appendLead(pages, store.Lead{URL: d.URL, Title: d.Title, Promise: storyPagePromise, Hub: true})
		if u, err := url.Parse(d.URL); err == nil {
			front := url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"}
			fronts = appendLead(fronts, store.Lead{URL: front.String(), Title: d.Outlet.Name, Promise: frontPagePromise, Hub: true})
		}
	}
	most := (round.Budget + 3) / 4
	for _, hub := range slices.Concat(pages[:min(len(pages), most)], fronts[:min(len(fronts), most)]) {
		round.Hubs = appendLead(round.Hubs, hub)
	}
	return round
}

// accepts reports whether a clusterer that knows only the story's articles puts a new one with any of them.
// If so, the trail learns from it.
func (s *trail) accepts(candidate *text.Document) bool {
	judge := cluster.NewCollection(cluster.Options{Window: len(s.docs) + 1, Threshold: belonging})
	for i, d := range append(slices.Clip(s.docs), candidate) {
		d.ID, d.Story = news.ArticleID(i+1), 0
		judge.Add(d)
	}
	stories := judge.Stories()
	if !slices.ContainsFunc(s.docs, func(d *text.Document) bool { return stories[d.ID] == stories[candidate.ID] }) {
		return false
	}
	s.docs = slices.Insert(s.docs[:min(len(s.docs), trailArticles-1)], 1, candidate)
	s.topic, s.lastNews = crawler.NewTopic(s.docs), time.Now()
	return true
}

// leadsOn returns the most promising links on a page.
func leadsOn(page visited, topic crawler.Topic) []store.Lead {
	var leads []store.Lead
	for _, link := range page.links {
		if promise := topic.Promise(link); promise > 0 {
			leads = appendLead(leads, store.Lead{URL: link.URL, Title: link.Title, Promise: promise})
		}
	}
	slices.SortStableFunc(leads, func(a, b store.Lead) int { return cmp.Compare(b.Promise, a.Promise) })
	return leads[:min(len(leads), leadsPerPage)]
}

// appendLead gives a lead its key, and leaves out one that is there already.
func appendLead(leads []store.Lead, lead store.Lead) []store.Lead {
	key, err := crawler.Key(lead.URL)
	if err != nil || slices.ContainsFunc(leads, func(l store.Lead) bool { return l.Key == key }) {
		return leads
	}
	lead.Key = key
	return append(leads, lead)
}
