package network

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"
)

const (
	maxCookies    = 1000
	maxCookieSize = 4096
)

// A jar is a list of cookies that is replaced, never changed, so a request in
// flight can hold the one it started with. net/http/cookiejar will not do: it
// expires cookies by the wall clock, and cannot hide HttpOnly ones from script.
//
// https://www.rfc-editor.org/rfc/rfc6265#section-5.3
type jar []cookie

type cookie struct {
	name, value  string
	domain, path string
	expires      time.Time // zero for a session cookie
	hostOnly     bool
	secure       bool
	httpOnly     bool
	crossSite    bool
}

// A receivedCookie is a Set-Cookie line, with the URL that it came from.
type receivedCookie struct {
	url, line string
}

// with returns the jar after a cookie was set by a response or by script.
func (j jar) with(received receivedCookie, now time.Time, byScript bool) jar {
	c, ok := parseCookie(received, now)
	if !ok || byScript && c.httpOnly {
		return j
	}
	j = slices.Clone(j)
	i := slices.IndexFunc(j, func(old cookie) bool {
		return old.name == c.name && old.domain == c.domain && old.path == c.path
	})
	switch {
	case i < 0:
		j = append(j, c)
	case !byScript || !j[i].httpOnly:
		j[i] = c
	}
	j = slices.DeleteFunc(j, func(c cookie) bool { return c.expired(now) })
	return j[max(0, len(j)-maxCookies):]
}

func parseCookie(received receivedCookie, now time.Time) (cookie, bool) {
	// net/http refuses names and values that browsers take, such as JSON, so
	// it is given the attributes alone.
	pair, attributes, _ := strings.Cut(received.line, ";")
	name, value, named := strings.Cut(pair, "=")
	if !named {
		name, value = "", name
	}
	parsed, err := http.ParseSetCookie("a=b;" + attributes)
	u, urlErr := ParseURL(received.url, "")
	if err != nil || urlErr != nil || len(pair) > maxCookieSize || strings.ContainsAny(pair, "\x00\r\n") {
		return cookie{}, false
	}
	c := cookie{
		name: strings.TrimSpace(name), value: strings.TrimSpace(value),
		domain: strings.ToLower(strings.TrimPrefix(parsed.Domain, ".")), path: parsed.Path,
		expires: parsed.Expires, secure: parsed.Secure, httpOnly: parsed.HttpOnly,
		crossSite: parsed.SameSite == http.SameSiteNoneMode,
	}
	if parsed.MaxAge != 0 {
		const longest = 400 * 24 * 60 * 60
		c.expires = now.Add(time.Duration(min(parsed.MaxAge, longest)) * time.Second)
	}
	if !strings.HasPrefix(c.path, "/") {
		c.path = cmp.Or(u.Pathname()[:max(0, strings.LastIndexByte(u.Pathname(), '/'))], "/")
	}
	if c.domain == "" {
		c.domain, c.hostOnly = u.Hostname(), true
	}
	return c, c.coversHost(u.Hostname()) && site(c.domain) == site(u.Hostname()) && c.name+c.value != ""
}

func (c cookie) expired(now time.Time) bool { return !c.expires.IsZero() && !c.expires.After(now) }

func (c cookie) coversHost(host string) bool {
	return host == c.domain || !c.hostOnly && strings.HasSuffix(host, "."+c.domain)
}

func (c cookie) covers(u *URL) bool {
	rest, ok := strings.CutPrefix(u.Pathname(), c.path)
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(c.path, "/")) &&
		c.coversHost(u.Hostname()) && (!c.secure || IsSecure(u))
}

// header spells the cookies for url that keep allows.
func (j jar) header(url string, now time.Time, keep func(cookie) bool) string {
	if len(j) == 0 {
		return ""
	}
	u, err := ParseURL(url, "")
	if err != nil {
		return ""
	}
	j = slices.DeleteFunc(slices.Clone(j), func(c cookie) bool { return c.expired(now) || !c.covers(u) || !keep(c) })
	slices.SortStableFunc(j, func(a, b cookie) int { return len(b.path) - len(a.path) })
	pairs := make([]string, len(j))
	for i, c := range j {
		pairs[i] = strings.TrimPrefix(c.name+"="+c.value, "=")
	}
	return strings.Join(pairs, "; ")
}

// IsSecure reports whether a URL makes a secure context.
func IsSecure(u *URL) bool {
	host := u.Hostname()
	return u.Scheme() == "https" || host == "localhost" || strings.HasSuffix(host, ".localhost") ||
		host == "[::1]" || u.IsIPv4() && strings.HasPrefix(host, "127.")
}

// site is the registrable domain of a host.
func site(host string) string {
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}

func sameSite(a, b string) bool {
	first, errFirst := ParseURL(a, "")
	second, errSecond := ParseURL(b, "")
	return errFirst == nil && errSecond == nil && site(first.Hostname()) == site(second.Hostname())
}

// Cookie is the value of document.cookie for a document at url.
func (c *Client) Cookie(url string) string {
	return c.network.jar.header(url, c.date(), func(c cookie) bool { return !c.httpOnly })
}

// SetCookie assigns to document.cookie.
func (c *Client) SetCookie(url, line string) {
	c.network.jar = c.network.jar.with(receivedCookie{url, line}, c.date(), true)
}
