package feed

import (
	"bytes"
	"encoding/json"
	"strings"

	jsonfeed "github.com/mmcdole/gofeed/json"
)

// textAsHTML lets JSON Feed's content_text take the same road as every other body.
var textAsHTML = strings.NewReplacer("&", "&amp;", "<", "&lt;", "\n\n", "<p>")

// salvageJSON reads item by item a JSON Feed that failed as a whole, being cut off or having a field
// of the wrong type. It returns that failure if no item can be read.
func salvageJSON(document []byte, failure error) (*jsonfeed.Feed, error) {
	feed := new(jsonfeed.Feed)
	decoder := json.NewDecoder(bytes.NewReader(document))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		if key, err = decoder.Token(); err != nil {
			break
		}
		switch key {
		case "title":
			err = decoder.Decode(&feed.Title)
		case "items":
			feed.Items, err = salvageItems(decoder)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
	}
	if len(feed.Items) == 0 {
		return nil, failure
	}
	return feed, nil
}

func salvageItems(decoder *json.Decoder) (items []*jsonfeed.Item, err error) {
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		var raw json.RawMessage
		err = decoder.Decode(&raw)
		if item := new(jsonfeed.Item); json.Unmarshal(raw, item) == nil {
			items = append(items, item)
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	return items, err
}
