package render_test

import (
	"fmt"
	"strings"
	"testing"
)

// exercise does all that a page can ask of its renderer.
func (p page) exercise() {
	p.geometry()
	p.Tree.UpdateRelevance()
	for n := range p.Elements() {
		p.ScrollIntoView(n, 0, 0)
	}
	p.Paint()
	p.HitTest(20, 20)
	p.Resize(333, 222)
	p.geometry()
}

func FuzzLoadAndLayout(f *testing.F) {
	f.Add(changingPage)
	for i, fragment := range fragments {
		for k := i; k+2 < len(declarations); k += len(fragments) {
			f.Add(fmt.Sprintf(`<div style="%s"><span style="%s">a b%s</span><div style="%s">%[3]s c</div></div>`,
				declarations[k], declarations[k+1], fragment, declarations[(k*7)%len(declarations)]))
		}
	}
	f.Add(`<select><optgroup label=g><option>אב 12</select><textarea>a&#10;</textarea><img alt=x><svg viewBox="0 0 1 1"><rect/></svg><q>a&shy;b<wbr></q>`)
	f.Fuzz(func(_ *testing.T, markup string) {
		if p, err := open(markup); err == nil && p.DocumentElement() != nil {
			p.exercise()
		}
	})
}

func TestAbsurdSizesFinish(t *testing.T) {
	for _, declaration := range []string{
		"width:1e30px;height:1e30px", "margin:-1e30px", "padding:1e9%", "font-size:1e9px", "line-height:1e30", "letter-spacing:-1e9px",
		"aspect-ratio:1e-30", "aspect-ratio:1e30;height:1px", "columns:99999999;gap:1e9px", "columns:0.001px", "text-indent:-1e30px",
		"tab-size:1e30;white-space:pre", "transform:scale(1e38)", "transform:scale(0)", "width:calc(NaN * 1px)", "width:calc(infinity * 1%)",
		"counter-reset:list-item 2147483647", "border:1e30px solid", "position:absolute;inset:-1e30px", "flex:1e38 1e38 1e30px;gap:1e30px",
	} {
		for _, display := range []string{"block", "inline", "inline-block", "flex", "grid", "table", "list-item"} {
			t.Run(display+" "+declaration, func(t *testing.T) {
				p := mustOpen(t, "<style>div, canvas {display:"+display+";"+declaration+"}</style>"+strings.Repeat("<div>a\tb c<canvas></canvas>", 8))
				p.exercise()
				if r := p.BoundingRect(p.Body()); r.W != 333-16 || r.H < 0 {
					t.Errorf("the body is %v", r)
				}
			})
		}
	}
}

func TestDeepNestingFinishes(t *testing.T) {
	for _, declaration := range []string{
		"display:block", "display:inline", "display:inline-block", "float:left", "position:absolute", "position:sticky;top:0",
		"display:flex", "display:flex;flex-direction:column;align-items:start", "display:grid", "display:table", "display:list-item",
		"display:contents", "overflow:auto;width:fit-content", "columns:2", "margin:1px;display:flow-root",
	} {
		t.Run(declaration, func(t *testing.T) {
			p := mustOpen(t, "<style>div {"+declaration+"}</style><p style='float:left'>float</p>")
			inner := p.CreateText("innermost")
			for range 5000 {
				outer := p.CreateElement("div")
				outer.Append(inner)
				inner = outer
			}
			p.Body().Append(inner)
			var reported []string
			p.OnUnsupported = func(feature string) { reported = append(reported, feature) }
			p.Paint()
			if len(reported) != 1 || !strings.Contains(reported[0], "nested") {
				t.Errorf("reported %q", reported)
			}
		})
	}
}

// FuzzStyleSheet parses a sheet, applies it, and writes out every value that it gives.
func FuzzStyleSheet(f *testing.F) {
	for _, declaration := range declarations {
		f.Add("p, b { " + declaration + " }")
	}
	f.Add(`@layer a, b; @media (400px <= width) and (not (hover)) { @supports (display: grid) { p { --x: calc(1px * max(2, 3)); & > b:hover { margin: var(--x, 1em) !important } } } }`)
	f.Add(`@keyframes k { from { color: oklch(60% .2 30 / .5) } 50% { transform: rotate(1turn) } } @property --n { syntax: "<length>"; inherits: false; initial-value: 0px } p { animation: k 1s steps(2) }`)
	f.Add(`@container (min-width: 10px) { b::before { content: counter(c) attr(id) "\e9"; background: linear-gradient(to left, color-mix(in srgb, red, #00f8) 1%, blue) } } p { font: italic 1em/2 a, serif; grid: "a b" 1fr / repeat(2, [x] minmax(0, 1fr)); container-type: size }`)
	f.Fuzz(func(t *testing.T, sheet string) {
		p := mustOpen(t, "<style></style><p>one <b>two</b></p>")
		for n := range p.Elements() {
			if n.Local == "style" {
				n.SetTextContent(sheet)
			}
		}
		p.exercise()
		block := p.Styles.Inline(p.Body())
		_, body, _ := strings.Cut(sheet, "{")
		block.SetText(strings.TrimRight(body, "} "))
		block.SetText(block.String())
		p.exercise()
	})
}
