package views

import "testing"

func TestPassage(t *testing.T) {
	for quote, want := range map[string]string{
		"":                        "",
		"A 30-storey fire, & co.": "#:~:text=A%2030%2Dstorey%20fire%2C%20%26%20co",
		"One two three four five six seven eight nine.": "#:~:text=One%20two%20three%20four,six%20seven%20eight%20nine",
	} {
		if got := Passage("https://wire.example/a?b=c#top", quote); got != "https://wire.example/a?b=c"+want {
			t.Errorf("%q gives %s", quote, got)
		}
	}
}
