package text

import (
	"slices"
	"strings"
	"testing"

	"essence/internal/news"
)

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Dr. J. Moreau arrived at 3 p.m. on Jan. 5.", "He left."},
		{"She flew to the U.S.", "The U.S. Navy paid Rs. 500 at No. 10."},
		{`"It is over."`, `"Why?" Moreau asked.`, "Nobody knew!"},
		{"``We are done,'' he said.", "(It was late.)", "Shares rose 3.5%."},
		{"Il a dit : « C'est fini. »", "Personne ne bouge."},
		{"पुल बंद है।", "काम जारी है।"},
	} {
		d := Analyze(news.Article{Language: "en", Text: strings.Join(want, " ")})
		var got []string
		for _, s := range d.Sentences {
			got = append(got, s.In(d.Text))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParagraphsEndSentences(t *testing.T) {
	d := Analyze(news.Article{Language: "en", Text: "A heading \n\n* * *\n\n\"Go,\nnow\" it said"})
	if len(d.Sentences) != 2 || d.Sentences[0].In(d.Text) != "A heading" || d.Sentences[1].Paragraph != 1 ||
		d.Sentences[1].In(d.Text) != "\"Go,\nnow\" it said" {
		t.Errorf("sentences are %+v", d.Sentences)
	}
}

func FuzzSentencesHoldEveryTokenInOrder(f *testing.F) {
	f.Add("Mr. Ames left. \"Why?\" 雨です。晴れ\n\n« Oui. » x")
	f.Fuzz(func(t *testing.T, s string) {
		d := Analyze(news.Article{Language: "en", Text: s})
		end, tokens := 0, 0
		for _, sentence := range d.Sentences {
			first, last := sentence.Tokens[0], sentence.Tokens[len(sentence.Tokens)-1]
			if sentence.Start < end || sentence.Start > int(first.Start) || sentence.End < int(last.End) || sentence.End > len(s) {
				t.Fatalf("sentence %+v follows offset %d", sentence, end)
			}
			end, tokens = sentence.End, tokens+len(sentence.Tokens)
		}
		if tokens != len(d.Tokens) {
			t.Fatalf("sentences hold %d of %d tokens", tokens, len(d.Tokens))
		}
	})
}

func TestABracketedAbbreviationEndsNoSentence(t *testing.T) {
	d := Analyze(news.Article{Text: "The motion names Maj. Gen. (retd.) Tomas Brandt and Eng. Ines Moreau. It failed.", Language: "en"})
	if len(d.Sentences) != 2 {
		t.Errorf("got %d sentences, want 2", len(d.Sentences))
	}
}
