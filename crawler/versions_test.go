package crawler

import (
	"strings"
	"testing"

	"essence/internal/news"
)

func TestSameReport(t *testing.T) {
	const (
		flash    = "A lorry struck the Valmora bridge on Thursday morning, and police have closed it."
		rest     = "\n\nEngineers will inspect the deck at noon. Buses are sent along the river road. Shops on the far bank expect a quiet week. The driver, who was carrying timber, was taken to hospital with cuts. Councillors had asked for a height barrier twice, but the money went to other work."
		forecast = "Rain is expected in TOWN for most of the day, with a fresh wind from the west and a risk of thunder towards the evening."
		wall     = "Accept our terms to go on. You can change your mind at any time in the settings."
	)
	report := func(title, text string) news.Article { return news.Article{Title: title, Text: text} }
	weather := func(town string) news.Article {
		return report("Forecast for "+town, strings.ReplaceAll(forecast, "TOWN", town))
	}
	whole := report("Lorry strikes Valmora bridge", flash+rest)
	for name, c := range map[string]struct {
		a, b news.Article
		want bool
	}{
		"an edit":                      {whole, report("Valmora bridge shut", strings.Replace(whole.Text, "at noon", "tomorrow", 1)), true},
		"a wholly new headline":        {whole, report("A quiet week ahead", whole.Text), true},
		"a flash that grew":            {whole, report("Lorry strikes bridge", flash), true},
		"an item of a round-up":        {report("Thursday in Valmora: ferries, schools, markets", rest+"\n\n"+flash), report("Lorry strikes Valmora bridge, police say", flash), false},
		"another report":               {whole, report("Valmora ferry cancelled", "The Valmora ferry was cancelled on Thursday after a storm."), false},
		"one template for two towns":   {weather("Arden"), weather("Selwyn"), false},
		"one wall before two articles": {report("Lorry strikes bridge", wall), report("Choir wins prize", wall), false},
		"headlines alone":              {report("Lorry strikes bridge", ""), report("Lorry strikes bridge", ""), false},
	} {
		if SameReport(c.a, c.b) != c.want || SameReport(c.b, c.a) != c.want {
			t.Errorf("%s: want %t", name, c.want)
		}
	}
}
