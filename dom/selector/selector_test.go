package selector_test

import (
	"strings"
	"testing"

	"miniagent/dom"
	"miniagent/dom/selector"
)

const markup = `<!doctype html><ul id=list lang=en-GB><li id=a class="x y" data-k="one two"><b id=b></b></li><li id=c class=x></li><li id=d>text</li></ul>
<input id=e type=checkbox checked><input id=f disabled>`

var matches = map[string]string{
	"li": "a c d", "#list > .x": "a c", ".x.y b": "b", "#a + li": "c", "#a ~ li": "c d", "[data-k~=two]": "a", "[DATA-K^='ONE' i]": "a",
	"li:nth-child(odd)": "a d", "li:nth-last-child(1 of .x)": "c", "li:not(.x, :has(b))": "d", "ul:has(> li b)": "list", "li:empty": "c",
	":is(#b, :bogus)": "b", "li:lang(en):first-child": "a", ":checked, :disabled": "e f", `#\61`: "a", "li::before": "", "|b": "",
}

func document(t testing.TB) *dom.Node {
	doc := dom.NewDocument("http://test.invalid/")
	if err := doc.Load(markup); err != nil {
		t.Fatal(err)
	}
	return &doc.Node
}

func ids(list selector.List, root *dom.Node) string {
	var found []string
	for _, el := range list.All(root) {
		found = append(found, el.ID())
	}
	return strings.Join(found, " ")
}

func TestMatches(t *testing.T) {
	root := document(t)
	for text, want := range matches {
		if list, err := selector.Parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := ids(list, root); got != want {
			t.Errorf("%s matches %q, want %q", text, got, want)
		}
	}
}

func TestRefusesWhatIsNoSelector(t *testing.T) {
	for _, text := range []string{"", "a,", "> a", "#1", "[a=]", "a:bogus", ":nth-child(n+)", ":not()", strings.Repeat(":not(", 1000)} {
		if _, err := selector.Parse(text); err == nil {
			t.Errorf("%.20q was taken", text)
		}
	}
}

// FuzzParse holds that a selector, once written out, reads back as one with the same matches.
func FuzzParse(f *testing.F) {
	for text := range matches {
		f.Add(text)
	}
	root := document(f)
	f.Fuzz(func(t *testing.T, text string) {
		list, err := selector.Parse(text)
		if err != nil {
			return
		}
		again, err := selector.Parse(list.String())
		if err != nil {
			t.Fatalf("%q is written as %q: %v", text, list, err)
		}
		if got, want := ids(again, root), ids(list, root); got != want {
			t.Errorf("%q matches %q, but as %q it matches %q", text, want, list, got)
		}
	})
}
