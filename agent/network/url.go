package network

import (
	"encoding/hex"
	"fmt"
	"strings"
	"sync"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// URL is a parsed URL. It is mutable, even by its getters, so URLs are kept
// and passed around as absolute strings, and parsed where parts are needed.
type URL = whatwg.Url

// OpaqueOrigin is the origin of data: and about: URLs. It equals no origin,
// not even itself.
const OpaqueOrigin = "null"

// urlParser escapes two more characters in a path, as Chromium does.
var urlParser = sync.OnceValue(func() whatwg.Parser {
	return whatwg.NewParser(whatwg.WithPathPercentEncodeSet(whatwg.PathPercentEncodeSet.Set('^', '|')))
})

// ParseURL parses ref, which may be relative unless base is empty.
//
// https://url.spec.whatwg.org/#url-parsing
func ParseURL(ref, base string) (*URL, error) {
	var u *URL
	var err error
	if base == "" {
		u, err = urlParser().Parse(ref)
	} else {
		u, err = urlParser().ParseRef(base, ref)
	}
	if err != nil || u == nil {
		return nil, fmt.Errorf("%q is not a valid URL", ref)
	}
	return u, nil
}

// Resolve gives the absolute form of ref.
func Resolve(ref, base string) (string, error) {
	u, err := ParseURL(ref, base)
	if err != nil {
		return "", err
	}
	return u.Href(false), nil
}

// Origin serializes the origin of an absolute URL.
//
// https://url.spec.whatwg.org/#origin
func Origin(url string) string {
	if isLocal(url) {
		return LocalOrigin
	}
	u, err := ParseURL(strings.TrimPrefix(url, "blob:"), "")
	if err != nil || !u.IsSpecialScheme() || u.Scheme() == "file" {
		return OpaqueOrigin
	}
	return u.Protocol() + "//" + u.Host()
}

// SameOrigin reports whether url belongs to origin.
func SameOrigin(origin, url string) bool {
	return origin != OpaqueOrigin && origin == Origin(url)
}

// WithoutFragment cuts an absolute URL at its "#".
func WithoutFragment(url string) string {
	url, _, _ = strings.Cut(url, "#")
	return url
}

func isLocal(url string) bool { return strings.HasPrefix(url, LocalOrigin+"/") }

func isHTTP(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// PercentDecode leaves malformed escapes as they are, which net/url refuses to do.
func PercentDecode(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	decoded := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		var b [1]byte
		if s[i] == '%' && i+2 < len(s) {
			if _, err := hex.Decode(b[:], []byte(s[i+1:i+3])); err == nil {
				decoded = append(decoded, b[0])
				i += 2
				continue
			}
		}
		decoded = append(decoded, s[i])
	}
	return string(decoded)
}
