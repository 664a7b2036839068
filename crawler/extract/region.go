package extract

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
)

// Factors on a box's score. They were swept with `essence-lab score pages`, where body F1 moves by
// less than 0.3 across the range given for each.
const (
	regionFade      = 0.7  // on passing up to a larger region; 0.55 to 0.85
	furnitureTrust  = 0.25 // inside furniture, which may be a misnamed wrapper; 0.1 to 0.6
	discussionTrust = 0.03 // inside readers' comments; 0.01 to 0.1
	elsewhereTrust  = 0.3  // above the headline, or outside its article element; 0.15 to 0.6
	bodyBonus       = 2    // named as an article's body; 1 to 2
	halvingDistance = 3000 // this much prose between the headline and a box halves its score; 1,000 to 10,000
)

// densest returns the box where prose is most concentrated, or 0, the whole page, if there is none.
func (l *layout) densest() int {
	scores, article := l.scores(), l.boxes[l.articleBox()]
	distance := make([]int, len(l.blocks)+1)
	for i := l.titleAt + 1; i < len(l.blocks) && l.titleAt >= 0; i++ {
		distance[i+1] = distance[i] + max(0, l.blocks[i].worth)
	}
	trust := make([]float64, len(l.boxes))
	trust[0] = 1
	best, bestScore := 0, 0.0
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		trust[i] = min(trust[b.parent], b.trust())
		score := scores[i] * trust[i] / (1 + float64(distance[b.start])/halvingDistance)
		if b.end <= l.titleAt || b.start < article.start || b.end > article.end {
			score *= elsewhereTrust
		}
		if b.hints&bodyHint != 0 {
			score *= bodyBonus
		}
		if score > 0 && score >= bestScore && !b.isProse() {
			best, bestScore = i, score
		}
	}
	return best
}

func (b *box) trust() float64 {
	switch {
	case b.hints&discussion != 0:
		return discussionTrust
	case b.hints&unwanted != 0:
		return furnitureTrust
	}
	return 1
}

// articleBox returns the nearest article element that holds the headline and some prose, or 0.
func (l *layout) articleBox() int {
	if l.titleAt < 0 {
		return 0
	}
	const least = 3 // blocks: fewer are a headline and its standfirst, with the body elsewhere
	i := l.blocks[l.titleAt].box
	for i > 0 && (l.boxes[i].tag != atom.Article || l.boxes[i].length() < least) {
		i = l.boxes[i].parent
	}
	return i
}

// scores sums the worth of the blocks in each box. Worth fades as it passes up through regions, so that a
// box beats its child only if it adds a good deal of prose.
func (l *layout) scores() []float64 {
	scores := make([]float64, len(l.boxes))
	for i, b := range l.blocks {
		if i != l.titleAt {
			scores[b.box] += float64(b.worth)
		}
	}
	for i := len(l.boxes) - 1; i > 0; i-- {
		b := &l.boxes[i]
		switch {
		case b.hints&unwanted != 0:
		case b.length() == 1 || b.isProse() || b.length() == l.boxes[b.parent].length():
			scores[b.parent] += scores[i]
		default:
			scores[b.parent] += regionFade * scores[i]
		}
	}
	return scores
}

// worthOf says how much running text a block holds. Menus count against their box, and labels for little.
func worthOf(b block) int {
	const linkPenalty, labelDiscount = 15, 3
	switch {
	case b.isLink():
		return -min(b.size/2, linkPenalty)
	case endsSentence(b.text):
		return b.size - b.linked
	}
	return (b.size-b.linked)/labelDiscount + 1
}

func endsSentence(s string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, `"'”“’»«)]」』） `))
	return strings.ContainsRune(".!?:。！？।؟۔", r)
}
