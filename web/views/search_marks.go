package views

import (
	"strings"

	"github.com/a-h/templ"

	"essence/internal/store/fulltext"
)

// marked highlights a text's matches. It is not a template, which would put spaces between the pieces.
func marked(m fulltext.Marked) templ.Component {
	var html strings.Builder
	for _, piece := range m {
		if piece.Match {
			html.WriteString("<mark>" + templ.EscapeString(piece.Text) + "</mark>")
		} else {
			html.WriteString(templ.EscapeString(piece.Text))
		}
	}
	return templ.Raw(html.String())
}
