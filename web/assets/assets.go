// Package assets holds the site's one stylesheet, one script and icon.
package assets

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
)

//go:embed css js icon.svg
var sources embed.FS

// File is a static file. Its path changes with its content, so browsers may keep it for good.
type File struct {
	Path        string
	ContentType string
	Body        []byte
}

// The files. The first two are each joined from a folder, in order of name.
var (
	Stylesheet = join("css/*.css", "site", ".css", "text/css; charset=utf-8")
	Script     = join("js/*.js", "site", ".js", "text/javascript; charset=utf-8")
	Icon       = join("icon.svg", "icon", ".svg", "image/svg+xml")
)

// Files lists all that must be served.
func Files() []File { return []File{Stylesheet, Script, Icon} }

func join(pattern, name, extension, contentType string) File {
	parts, _ := fs.Glob(sources, pattern) // embedded files cannot fail to be read
	var body []byte
	for _, part := range parts {
		content, _ := sources.ReadFile(part)
		body = append(body, content...)
	}
	sum := sha256.Sum256(body)
	return File{Path: fmt.Sprintf("/static/%s-%x%s", name, sum[:5], extension), ContentType: contentType, Body: body}
}
