package style

import (
	"testing"

	"miniagent/dom"
	"miniagent/dom/selector"
)

// A testPage is a document with an engine.
type testPage struct {
	*Engine
	unsupported []string
}

func load(t testing.TB, html string) *testPage {
	t.Helper()
	doc := dom.NewDocument("http://example.test/")
	p := &testPage{Engine: NewEngine(doc, Options{Width: 800, Height: 600, DeviceScale: 1})}
	p.OnUnsupported = func(feature, _ string, _ int) { p.unsupported = append(p.unsupported, feature) }
	doc.Observer = p.Engine
	if err := doc.Load(html); err != nil {
		t.Fatal(err)
	}
	p.Recalc(nil)
	return p
}

func (p *testPage) find(t testing.TB, query string) *dom.Node {
	t.Helper()
	list, err := selector.Parse(query)
	if err != nil {
		t.Fatal(err)
	}
	return list.First(&p.doc.Node)
}

func (p *testPage) value(el *dom.Node, name string) string {
	p.Recalc(nil)
	return lookup(name).longhand.format(p.Computed(el, NoPseudo))
}

func TestCascade(t *testing.T) {
	for _, c := range []struct{ css, body, property, want string }{
		{"", "<p id=x>", "margin-top", "16px"},
		{"", "<h1 id=x>", "font-size", "32px"},
		{"", "<pre id=x>", "font-size", "13px"},
		{"", "<button id=x>", "padding-left", "6px"},
		{"", "<input id=x>", "font-size", "13.3333px"},
		{"", "<p hidden id=x>", "display", "none"},
		{"", "<table cellpadding=5><tr><td id=x>", "padding-top", "5px"},
		{"", "<table><tr><th id=x>", "text-align", "center"},
		{"", "<img id=x width=10 height=20>", "aspect-ratio", "auto 10 / 20"},
		{"", "<svg><path id=x fill=red stroke-width=3 /></svg>", "stroke-width", "3px"},
		{"p{width:1px}#x{width:2px}.a{width:3px}", "<p id=x class=a>", "width", "2px"},
		{"p{width:1px!important}", "<p id=x style=width:2px>", "width", "1px"},
		{"@layer a,b;@layer b{p{width:1px}}@layer a{#x{width:2px}}", "<p id=x>", "width", "1px"},
		{"@layer a{p{width:1px!important}}p{width:2px!important}", "<p id=x>", "width", "1px"},
		{"@media (min-width:900px){p{width:1px}}", "<p id=x>", "width", "auto"},
		{"@supports (display:grid) and (not (a:b)){p{width:1px}}", "<p id=x>", "width", "1px"},
		{"div{color:red;>p{width:1px;@media screen{width:2px}}}", "<div><p id=x>", "width", "2px"},
		{":root{--a:2rem}p{width:calc(var(--a) + var(--b,1px))}", "<p id=x>", "width", "33px"},
		{"div{display:flex}", "<div><span id=x>", "display", "block"},
		{"div{display:none;font-size:10px}p{width:2em}", "<div><p id=x>", "width", "20px"},
		{"p{width:1px;width:red;;height}", "<p id=x>", "width", "1px"},
	} {
		p := load(t, "<!doctype html><style>"+c.css+"</style>"+c.body)
		if got := p.value(p.find(t, "#x"), c.property); got != c.want {
			t.Errorf("%s %s: %s is %s, want %s", c.css, c.body, c.property, got, c.want)
		}
	}
}
