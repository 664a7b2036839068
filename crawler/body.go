package crawler

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"essence/crawler/extract"
	"essence/crawler/feed"
	"essence/crawler/internal/plain"
	"essence/crawler/picture"
	"essence/crawler/robots"
)

const pooledBytes = 1 << 20 // larger buffers are rare, and not worth keeping

// A documentKind says how one sort of document is asked for and read.
type documentKind struct {
	name     string
	accept   string
	takes    func(mediaType string) bool
	limit    int  // in bytes, after decompression
	truncate bool // past the limit, keep the start; otherwise refuse
	crawled  bool // robots.txt applies, as it does not to a feed that the operator subscribed to
}

var (
	webPage = documentKind{
		name: "web page", accept: "text/html, application/xhtml+xml, */*;q=0.1", limit: extract.MaxBytes, crawled: true,
		takes: func(t string) bool { return t == "" || t == "text/html" || t == "application/xhtml+xml" },
	}
	feedFile = documentKind{
		name: "feed", limit: feed.MaxBytes,
		accept: "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5",
		// Feeds come under every type, so only what cannot be one is refused.
		takes: func(t string) bool {
			return !hasAnyPrefix(t, "audio/", "video/", "image/", "multipart/", "application/pdf", "text/event-stream")
		},
	}
	pictureFile = documentKind{
		name: "picture", accept: "image/jpeg, image/png, image/webp, image/gif", limit: picture.MaxBytes, crawled: true,
		takes: func(t string) bool { return t == "" || hasAnyPrefix(t, "image/", "application/octet-stream") },
	}
	robotsFile = documentKind{
		name: "robots.txt", accept: "text/plain, */*;q=0.1", limit: robots.MaxBytes, truncate: true,
		takes: func(string) bool { return true },
	}
)

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// buffers spares the collector a page's worth of garbage for each page.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// content is a body in a borrowed buffer.
type content struct {
	body        []byte
	contentType string
	buffer      *bytes.Buffer
}

func (c *content) release() {
	if c.buffer != nil && c.buffer.Cap() <= pooledBytes {
		c.buffer.Reset()
		buffers.Put(c.buffer)
	}
	*c = content{}
}

func (k *documentKind) read(answer *http.Response) (content, error) {
	contentType := answer.Header.Get("Content-Type")
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	if mediaType = strings.TrimSpace(mediaType); !k.takes(mediaType) {
		return content{}, &Error{Reason: fmt.Sprintf("the address gives %s, not a %s", plain.Line(mediaType, plain.MaxName), k.name)}
	}
	if answer.ContentLength > int64(k.limit) && !k.truncate {
		return content{}, k.tooLarge()
	}
	var body io.Reader = answer.Body
	if mediaType == "application/gzip" || mediaType == "application/x-gzip" { // sitemap.xml.gz
		var err error
		if body, err = gzip.NewReader(body); err != nil {
			return content{}, networkError(err)
		}
	}
	buffer := buffers.Get().(*bytes.Buffer)
	buffer.Grow(int(min(max(answer.ContentLength, 0), int64(k.limit))) + bytes.MinRead)
	if _, err := buffer.ReadFrom(io.LimitReader(body, int64(k.limit)+1)); err != nil {
		return content{}, networkError(err)
	}
	if buffer.Len() > k.limit && !k.truncate {
		return content{}, k.tooLarge()
	}
	return content{body: buffer.Bytes()[:min(buffer.Len(), k.limit)], contentType: contentType, buffer: buffer}, nil
}

func (k *documentKind) tooLarge() error {
	return &Error{Reason: fmt.Sprintf("the %s is larger than %d MB", k.name, k.limit>>20)}
}

// opening reads the start of an error or a redirect. That is usually all of it, which frees the connection for reuse.
func opening(answer *http.Response) []byte {
	start, _ := io.ReadAll(io.LimitReader(answer.Body, 32<<10)) // the status says enough without it
	return start
}
