package network

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"
)

// A Pair is a name and a value.
type Pair struct {
	Name, Value string
}

// Pairs is an ordered list in which names may repeat, as in a query string.
type Pairs []Pair

// ParseQuery reads application/x-www-form-urlencoded text. url.ParseQuery would
// lose the order, and drop pairs with a stray "%" or ";".
//
// https://url.spec.whatwg.org/#urlencoded-parsing
func ParseQuery(query string) Pairs {
	decode := func(s string) string {
		return strings.ToValidUTF8(PercentDecode(strings.ReplaceAll(s, "+", " ")), "\ufffd")
	}
	var pairs Pairs
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); pair != "" {
			pairs = append(pairs, Pair{decode(name), decode(value)})
		}
	}
	return pairs
}

// Encode writes application/x-www-form-urlencoded text.
func (p Pairs) Encode() string {
	encoded := make([]string, len(p))
	for i, pair := range p {
		encoded[i] = url.QueryEscape(pair.Name) + "=" + url.QueryEscape(pair.Value)
	}
	// The two characters on which net/url and the URL standard differ.
	return strings.ReplaceAll(strings.ReplaceAll(strings.Join(encoded, "&"), "~", "%7E"), "%2A", "*")
}

// All lists the values of a name.
func (p Pairs) All(name string) []string {
	var values []string
	for _, pair := range p {
		if pair.Name == name {
			values = append(values, pair.Value)
		}
	}
	return values
}

// Set gives the first pair with a name the value, and removes the others.
func (p *Pairs) Set(name, value string) {
	named := func(pair Pair) bool { return pair.Name == name }
	first := slices.IndexFunc(*p, named)
	if first < 0 {
		first = len(*p)
	}
	*p = slices.Insert(slices.DeleteFunc(*p, named), first, Pair{name, value})
}

// Sort orders the pairs by the UTF-16 code units of their names.
func (p Pairs) Sort() {
	slices.SortStableFunc(p, func(a, b Pair) int {
		return slices.Compare(utf16.Encode([]rune(a.Name)), utf16.Encode([]rune(b.Name)))
	})
}
