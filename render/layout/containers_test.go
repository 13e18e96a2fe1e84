package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/layout"
)

// A specimen is a laid-out page for the tests of flex, grid and table layout.
type specimen struct {
	*dom.Document
	renderer *render.Renderer
}

func newSpecimen(t interface{ Fatal(...any) }, body string) specimen {
	doc, err := dom.Parse(`<!doctype html><body style="margin:0;font:16px/20px Arial">` + body)
	if err != nil {
		t.Fatal(err)
	}
	return specimen{doc, render.New(doc, 400, 300)}
}

func (s specimen) geometry() string {
	s.renderer.UpdateLayout()
	var text strings.Builder
	for el := range s.Elements() {
		if b := layout.BoxOf(el); b != nil && !b.IsFragmented() {
			fmt.Fprintln(&text, el.Local, b.Pos, b.Size, b.Border, b.Padding, b.Lines)
		}
	}
	return text.String()
}

var (
	sizingDeclarations = []string{
		"width:120px", "width:50%", "width:min-content", "height:70px", "height:100%", "min-height:90px", "max-height:30px", "min-width:0",
		"padding:5px", "padding:4%", "margin:auto", "margin:6px", "border:3px solid", "overflow:hidden", "aspect-ratio:2", "font-size:30px",
		"position:absolute", "position:relative;top:10%", "direction:rtl", "display:none",
	}
	flexDeclarations = []string{
		"display:flex", "display:flex;flex-direction:column", "display:inline-flex", "flex-wrap:wrap", "flex-flow:column wrap", "gap:7px",
		"flex:1", "flex:0 0 60px", "flex:none", "order:-1", "align-items:baseline", "align-self:end", "justify-content:space-between",
	}
	gridDeclarations = []string{
		"display:grid", "display:inline-grid", "display:grid;grid-template-columns:1fr auto", "grid-template-columns:repeat(auto-fit,minmax(60px,1fr))",
		"display:grid;grid-template-columns:subgrid;grid-column:span 2", "display:grid;grid-template-rows:subgrid;grid-row:span 2", "gap:7px",
		"grid-template-rows:1fr 30%", "grid-auto-flow:column dense", "grid-column:2", "grid-row:span 2", "order:-1", "align-items:baseline", "place-self:center",
	}
	tableDeclarations = []string{
		"border-collapse:collapse", "table-layout:fixed;width:300px", "border-spacing:9px", "border:hidden", "border-left:8px solid", "caption-side:bottom",
		"vertical-align:baseline", "vertical-align:bottom", "visibility:collapse", "display:table-cell", "display:table-row", "display:table",
	}
)

// anyEdit changes any copy of a page in the same way. Elements are picked by position.
func anyEdit(declarations []string) *rapid.Generator[func(specimen)] {
	return rapid.Custom(func(t *rapid.T) func(specimen) {
		kind, which, n := rapid.IntRange(0, 9).Draw(t, "kind"), rapid.IntRange(0, 63).Draw(t, "element"), rapid.IntRange(0, 5).Draw(t, "n")
		style := strings.Join(rapid.SliceOfN(rapid.SampledFrom(declarations), 0, 3).Draw(t, "style"), ";")
		return func(s specimen) {
			all := slices.Collect(s.Body().Elements())
			el := all[which%len(all)]
			switch {
			case kind == 0 && el.ID() == "":
				el.Remove()
			case kind == 1 && el.ID() == "":
				el.Parent.Append(el.Clone(s.Document, true))
			case kind == 2:
				el.Append(s.CreateText(strings.Repeat("word ", n)))
			case kind == 3 && el.Local == "td":
				el.SetAttr([]string{"colspan", "rowspan"}[n%2], fmt.Sprint(1+n/2))
			case kind < 7:
				el.SetAttr("style", el.Attr("style")+";"+style)
			default:
				el.SetAttr("style", style)
			}
		}
	})
}

func TestIncrementalContainersEqualFreshOnes(t *testing.T) {
	const items = `<div>one two</div><div><div>three</div><div>four five</div></div><div><canvas width=30 height=20></canvas></div><div></div>`
	const row = `<tr><td>one two<td><div>three</div><td>`
	for name, c := range map[string]struct {
		markup       string
		declarations []string
	}{
		"flex": {`<div style="display:flex">` + items + `<div style="display:flex;flex-direction:column">` + items, flexDeclarations},
		"grid": {`<div style="display:grid;grid-template-columns:auto 1fr">` + items + `<div style="display:grid">` + items, gridDeclarations},
		"table": {`<table><caption>title</caption><colgroup><col><col></colgroup><thead>` + row + `<tbody>` + row + row + `</table>` +
			`<table style="border-collapse:collapse">` + row + row, tableDeclarations},
		"mixed": {`<div style="display:flex"><div style="display:grid">` + items + `<table>` + row, slices.Concat(flexDeclarations, gridDeclarations, tableDeclarations)},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			markup, edits := `<div id=root>`+c.markup, anyEdit(slices.Concat(sizingDeclarations, c.declarations, c.declarations))
			live := newSpecimen(t, markup)
			live.geometry()
			var history []func(specimen)
			for range 8 {
				before := live.Body().OuterHTML()
				for _, edit := range rapid.SliceOfN(edits, 0, 3).Draw(t, "edits") {
					history = append(history, edit)
					edit(live)
				}
				fresh := newSpecimen(t, markup)
				for _, edit := range history {
					edit(fresh)
				}
				got, want := strings.Split(live.geometry(), "\n"), strings.Split(fresh.geometry(), "\n")
				for i := range want {
					if got[i] != want[i] {
						t.Fatalf("from %s\nto %s\nbox %d is %s, want %s", before, live.Body().OuterHTML(), i, got[i], want[i])
					}
				}
			}
		}))
	}
}
