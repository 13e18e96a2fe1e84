package steps

import (
	"strings"
	"testing"

	"miniagent/dom"
)

const sample = `<h1 id=title>Shopping <b id=bold>list</b></h1>
<label for=name>Your name</label><input id=name value=Ada>
<button id=save>Save <span aria-hidden=true>*</span></button>
<button id=close aria-label="Close dialog">x</button>
<a id=link href=/save>Save</a>
<ul><li id=first>Milk<li id=second>Eggs</ul>
<p id=secret hidden><button>Save</button></p>
<div id=host></div>`

func sampleDocument(t testing.TB) *dom.Node {
	doc := new(dom.Agent).NewDocument("about:blank")
	body := doc.CreateElement("body")
	doc.Append(body)
	if err := body.SetInnerHTML(sample, dom.FragmentOptions{}); err != nil {
		t.Fatal(err)
	}
	shadow, err := doc.ElementByID("host").AttachShadow(dom.ShadowOptions{})
	if err == nil {
		err = shadow.SetInnerHTML(`<button id=inner class=deep>Inside</button>`, dom.FragmentOptions{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return &doc.Node
}

// search looks for every target of a script, and checks that it finds elements.
func search(t *testing.T, script Script) {
	document := sampleDocument(t)
	for _, step := range script.Steps {
		for _, found := range append(step.Target.find(document), step.Drop.find(document)...) {
			if !found.IsElement() {
				t.Fatalf("%q finds a node that is no element", step.Spelling)
			}
		}
	}
}

func TestSelectors(t *testing.T) {
	document := sampleDocument(t)
	for text, want := range map[string]string{
		"li":                          "first second",
		".deep":                       "",
		"pierce/.deep":                "inner",
		"#host >>> button":            "inner",
		"ul >>> text/Eggs":            "second",
		"text/list":                   "bold",
		"text/Shopping list":          "title",
		"text/Ada":                    "name",
		"text/Inside":                 "inner",
		"aria/Save":                   "save link",
		`aria/Save[role="link"]`:      "link",
		`aria/[role="textbox"]`:       "name",
		"aria/Your name":              "name",
		"aria/Close dialog":           "close",
		"xpath///ul/li[2]":            "second",
		`xpath///*[@id="title"]/b`:    "bold",
		`xpath///li[text()="Milk"]`:   "first",
		`xpath///li[last()]/text()`:   "second",
		`xpath/count(//li)`:           "",
		`xpath///li[contains(.,"z")]`: "",
	} {
		target, err := parseTarget(text)
		if err != nil {
			t.Error(err)
		}
		var ids []string
		for _, el := range target.find(document) {
			ids = append(ids, el.ID())
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%s finds %q, want %q", text, got, want)
		}
	}
}
