package render_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 1500) }

var declarations = strings.Fields(`
	width:120px width:50% width:min-content width:fit-content max-width:90px min-width:60%
	height:40px height:0 height:50% min-height:30px max-height:25px aspect-ratio:2 box-sizing:border-box
	margin:10px margin-top:-8px margin-bottom:25px margin:auto margin-left:5% padding:5px padding:3% border-style:solid
	display:none display:block display:inline display:inline-block display:contents display:flow-root display:list-item
	display:flex display:inline-flex display:grid display:table display:table-row display:table-cell
	flex-direction:column flex-wrap:wrap flex:1 align-items:center align-items:baseline align-self:end align-content:center gap:4px order:1
	grid-template-columns:repeat(2,1fr) grid-auto-flow:column grid-column:2 border-collapse:collapse
	float:left float:right clear:both position:relative position:absolute position:fixed position:sticky top:10px left:20% bottom:0 inset:5px
	overflow:hidden overflow:clip contain:strict contain:layout content-visibility:hidden columns:2
	transform:translateX(30px) transform:scale(2) color:red visibility:hidden
	font-size:24px line-height:30px white-space:pre white-space:nowrap text-align:center text-indent:9px text-transform:uppercase
	vertical-align:top vertical-align:middle direction:rtl text-overflow:ellipsis list-style-position:inside counter-increment:c`)

const changingPage = `<style>
	.before::before { content: "b" counter(c) } .after::after { content: "after"; display: block; height: 10px }
	.wide > * { width: 200px } .large { font-size: 20px } .next + * { margin-top: 12px } * { overflow-anchor: none }
</style><div><div>one two three four</div><div><span>five <b>six</b></span> seven</div><div></div></div><p>eight</p>`

var (
	fragments = []string{
		"<div></div>", "<div>new text</div>", "<span>some more words</span>", " ", "text", "<br>", "<p><i>a</i> b</p>",
		"<canvas width=30 height=20></canvas>", "<button>go</button>", "<input>", "<ol><li>x<li>y</ol>",
		"<table><tr><td>a<td>b c</table>", "<fieldset><legend>l</legend>f</fieldset>", "<details><summary>s</summary>d</details>",
	}
	classes = []string{"", "before", "after", "wide", "large", "next"}
	texts   = []string{"", " ", "x", "a longer run of words that wraps"}
)

// A change can be made to any copy of a page. It picks nodes by position.
type change struct {
	Kind        string
	Node, Other int
	Text        string
	Measure     bool
}

func (c change) apply(p page) {
	elements := slices.Collect(p.Body().Elements())
	if len(elements) == 0 {
		return
	}
	element, other := elements[c.Node%len(elements)], elements[c.Other%len(elements)]
	// What the DOM refuses, it refuses in every copy.
	switch c.Kind {
	case "style", "class":
		element.SetAttr(c.Kind, c.Text)
	case "add style":
		element.SetAttr("style", element.Attr("style")+";"+c.Text)
	case "afterbegin", "beforeend", "afterend":
		_ = element.InsertAdjacentHTML(c.Kind, c.Text)
	case "move":
		_ = other.AppendChild(element)
	case "remove":
		element.Remove()
	case "text":
		if child := element.FirstChild; child != nil && child.IsText() {
			child.SetData(c.Text)
		}
	case "open":
		element.ToggleAttr("open", !element.HasAttr("open"))
	case "resize":
		p.Resize(200+10*c.Node, 300+c.Other)
	}
}

func anyChange() *rapid.Generator[change] {
	kinds := []string{
		"style", "style", "style", "add style", "add style", "add style", "add style", "class",
		"afterbegin", "beforeend", "afterend", "move", "remove", "text", "open", "resize",
	}
	return rapid.Custom(func(t *rapid.T) change {
		c := change{Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Node: rapid.IntRange(0, 15).Draw(t, "node"), Measure: rapid.Bool().Draw(t, "measure")}
		switch c.Kind {
		case "style", "add style":
			// Sampling alone would favour the start of the list.
			for _, i := range rapid.SliceOfN(rapid.Uint16(), 0, 3).Draw(t, "style") {
				c.Text += declarations[int(i)*37%len(declarations)] + ";"
			}
		case "class":
			c.Text = rapid.SampledFrom(classes).Draw(t, "class")
		case "text":
			c.Text = rapid.SampledFrom(texts).Draw(t, "text")
		case "afterbegin", "beforeend", "afterend":
			c.Text = rapid.SampledFrom(fragments).Draw(t, "markup")
		case "move", "resize":
			c.Other = rapid.IntRange(0, 15).Draw(t, "other")
		}
		return c
	})
}

func TestIncrementalLayoutEqualsFresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		markup := rapid.SampledFrom([]string{"<!doctype html>", "<!doctype html>", ""}).Draw(t, "doctype") + changingPage
		kept, _ := open(markup)
		fresh, _ := open(markup)
		kept.UpdateLayout()
		var history strings.Builder
		for _, c := range rapid.SliceOfN(anyChange(), 1, 40).Draw(t, "changes") {
			c.apply(kept)
			c.apply(fresh)
			if c.Measure {
				kept.geometry()
				fmt.Fprintln(&history, kept.Body().InnerHTML())
			}
		}
		got, want := kept.geometry(), fresh.geometry()
		for i := range want {
			if i >= len(got) || got[i] != want[i] {
				t.Fatalf("after\n%s%s\nnode %d is\n%s\nwhere a fresh layout has\n%s", &history, kept.Body().InnerHTML(), i, got[min(i, len(got)-1)], want[i])
			}
		}
	})
}
