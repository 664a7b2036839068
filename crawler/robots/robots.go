// Package robots reads robots.txt as RFC 9309 says.
package robots

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// MaxBytes is how much of a file is read: the least that the RFC allows.
const MaxBytes = 500 << 10

// Rules is what one site asks of one crawler. The zero value allows everything.
type Rules struct {
	Delay    time.Duration // Crawl-delay, which the RFC leaves out but many sites use
	Sitemaps []string

	rules []rule
}

type rule struct {
	allow    bool
	parts    []string // the pattern, split at its wildcards
	anchored bool     // it ends with "$"
	length   int
}

// Parse returns the rules of the groups that name the product token or, if none does, of those for "*".
// Lines that it does not understand are passed over.
func Parse(file []byte, token string) Rules {
	var own, general Rules
	var sitemaps []string
	var named, forUs, forAll, inRules bool
	text := strings.TrimPrefix(string(file[:min(len(file), MaxBytes)]), "\uFEFF")
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		field, value, _ := strings.Cut(line, ":")
		field, value = strings.ToLower(strings.TrimSpace(field)), strings.TrimSpace(value)
		switch field {
		case "sitemap":
			sitemaps = append(sitemaps, value)
		case "user-agent":
			if inRules {
				forUs, forAll, inRules = false, false, false
			}
			forAll = forAll || value == "*"
			forUs = forUs || strings.EqualFold(Token(value), token)
			named = named || forUs
		case "allow", "disallow", "crawl-delay":
			inRules = inRules || field != "crawl-delay" // other records must not end a group (section 2.2.4)
			if forUs {
				own.add(field, value)
			} else if forAll {
				general.add(field, value)
			}
		}
	}
	if !named {
		own = general
	}
	own.Sitemaps = sitemaps
	return own
}

// Token returns the product token that a User-Agent begins with: "Essence" of "Essence/1.0 (...)".
func Token(userAgent string) string {
	if end := strings.IndexFunc(userAgent, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && r != '_' }); end >= 0 {
		return userAgent[:end]
	}
	return userAgent
}

func (r *Rules) add(field, value string) {
	if field == "crawl-delay" {
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
			r.Delay = time.Duration(min(seconds, 86400) * float64(time.Second))
		}
		return
	}
	if value == "" {
		return
	}
	pattern, anchored := strings.CutSuffix(value, "$")
	parts := strings.Split(pattern, "*")
	length := len(value) - len(pattern) + len(parts) - 1
	for i := range parts {
		parts[i] = normalize(parts[i])
		length += len(parts[i])
	}
	r.rules = append(r.rules, rule{allow: field == "allow", parts: parts, anchored: anchored, length: length})
}

// Allows reports whether a path, with its query, may be fetched. The longest matching rule decides, and Allow wins a tie.
func (r *Rules) Allows(path string) bool {
	if len(r.rules) == 0 || path == "/robots.txt" {
		return true
	}
	path = normalize(path)
	allowed, longest := true, 0
	for _, rule := range r.rules {
		if (rule.length > longest || rule.length == longest && rule.allow) && rule.matches(path) {
			allowed, longest = rule.allow, rule.length
		}
	}
	return allowed
}

// matches takes each part at its first place, which never needs undoing.
func (r rule) matches(path string) bool {
	rest, ok := strings.CutPrefix(path, r.parts[0])
	for i := 1; ok && i < len(r.parts); i++ {
		if r.anchored && i == len(r.parts)-1 {
			return strings.HasSuffix(rest, r.parts[i])
		}
		_, rest, ok = strings.Cut(rest, r.parts[i])
	}
	return ok && (!r.anchored || rest == "")
}

// normalize spells each octet one way (section 2.2.2): unreserved characters bare, and
// those outside ASCII, or special in a pattern, percent-encoded in upper case.
func normalize(path string) string {
	var out strings.Builder
	for i := 0; i < len(path); i++ {
		c, encoded := path[i], false
		if c == '%' && i+2 < len(path) {
			if octet, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c, encoded = byte(octet), true
				i += 2
			}
		}
		if c <= ' ' || c > '~' || c == '*' || c == '$' || encoded && strings.IndexByte(":/?#[]@!&'()+,;=%", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
