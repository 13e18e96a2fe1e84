package paint_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
	"miniagent/dom"
	"miniagent/render/paint/raster"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

var declarations = []string{
	"background:#0a08", "background:linear-gradient(red,blue)", "border:3px solid #00f", "border-radius:9px", "color:red",
	"box-shadow:0 -60px 4px #000", "outline:2px dashed", "text-shadow:0 -40px #080", "text-decoration:underline",
	"opacity:.5", "visibility:hidden", "visibility:visible", "z-index:-1", "z-index:2", "pointer-events:none",
	"position:relative;top:-30px", "position:absolute", "position:absolute;top:10px;left:50px", "position:fixed;bottom:0", "position:sticky;top:0",
	"transform:translateY(-70px)", "transform:rotate(10deg)", "clip-path:circle()", "filter:invert(1)",
	"overflow:hidden", "overflow:auto", "width:120px", "height:150px", "height:auto", "margin-top:90px", "padding:5px", "float:left",
	"display:none", "display:inline", "display:inline-block", "display:flex", "display:grid", "display:table-cell", "display:contents", "order:1",
}

// A change can be made to any copy of a page. Elements are picked by position.
type change func(p *page)

func anyChange() *rapid.Generator[change] {
	return rapid.Custom(func(t *rapid.T) change {
		kind, which := rapid.IntRange(0, 9).Draw(t, "kind"), rapid.IntRange(0, 63).Draw(t, "element")
		style := strings.Join(rapid.SliceOfN(rapid.SampledFrom(declarations), 0, 4).Draw(t, "style"), ";")
		amount := rapid.IntRange(0, 80).Draw(t, "amount")
		return func(p *page) {
			all := slices.Collect(p.Body().Elements())
			el := all[which%len(all)]
			switch kind {
			case 0, 1:
				child := p.CreateElement("div")
				child.SetAttr("style", style)
				child.SetAttr("class", "g")
				child.Append(p.CreateText("new"))
				el.Append(child)
			case 2:
				if el.Parent != p.Body() {
					el.Remove()
				}
			case 3:
				el.Append(p.CreateText(strings.Repeat("word ", amount)))
			default:
				el.SetAttr("style", style)
			}
		}
	})
}

// scrollAll scrolls the viewport and all that can be scrolled.
func scrollAll(p *page, y float64) {
	p.update()
	for el := range p.Elements() {
		p.renderer.ScrollTo(el, 0, y)
	}
}

func TestIncrementalPaintEqualsFreshPaint(t *testing.T) {
	markup := `<div class=r>one <b>two <i>three</i></b><div class=g><div class=b>four</div></div></div>
		<section><p>five</p><div class=b></div>` + strings.Repeat("<p style='margin:0;height:3px' class=g></p>", 40) + `</section>`
	rapid.Check(t, func(t *rapid.T) {
		live := load(t, markup)
		var surface raster.Surface
		surface.Resize(width, height, 1)
		var history []change
		for frame := range 6 {
			for _, c := range rapid.SliceOfN(anyChange(), 0, 4).Draw(t, "changes") {
				history = append(history, c)
				c(live)
				if rapid.Bool().Draw(t, "probe") {
					live.update()
					live.hits(20, 20)
				}
			}
			fresh := load(t, markup)
			for _, c := range history {
				c(fresh)
			}
			y := rapid.SampledFrom([]float64{0, 0, 35, 120}).Draw(t, "scroll")
			scrollAll(live, y)
			scrollAll(fresh, y)
			got, stats := live.paint()
			want, _ := fresh.paint()
			if got.Hash() != want.Hash() {
				t.Fatalf("frame %d: the lists differ for\n%s", frame, live.Body().OuterHTML())
			}
			before := bytes.Clone(surface.Image().Pix)
			surface.Update(got)
			if after := surface.Image().Pix; !bytes.Equal(after, raster.Draw(want, width, height, 1).Pix) || !stats.Changed && !bytes.Equal(before, after) {
				t.Fatalf("frame %d: the damage is too small for\n%s", frame, live.Body().OuterHTML())
			}
			if a, b := describe(live.painter.HitTest(live.renderer.Tree, 20, 30)), describe(fresh.painter.HitTest(fresh.renderer.Tree, 20, 30)); a != b {
				t.Fatalf("frame %d: hit %s, want %s", frame, a, b)
			}
		}
	})
}

func describe(elements []*dom.Node) string {
	var text string
	for _, el := range elements {
		text += fmt.Sprint(el.Local, el.Index(), " ")
	}
	return text
}
