package paint_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"miniagent/dom"
	"miniagent/render"
	"miniagent/render/paint"
	"miniagent/render/paint/display"
	"miniagent/render/paint/raster"
)

const width, height = 200, 100

// A page is painted by a painter of its own, so that tests see its counts.
type page struct {
	*dom.Document
	renderer *render.Renderer
	painter  paint.Painter
}

// sheet makes a div a 40px square, and .a absolutely positioned at the origin.
const sheet = `<!doctype html><style>
	body { margin: 0; font: 20px/20px Arial }
	div { width: 40px; height: 40px }
	.a { position: absolute; top: 0; left: 0 }
	.r { background: #f00 } .g { background: #0f0 } .b { background: #00f }
</style>`

func load(t interface{ Fatal(...any) }, markup string) *page {
	doc, err := dom.Parse(sheet + markup)
	if err != nil {
		t.Fatal(err)
	}
	p := &page{Document: doc, renderer: render.New(doc, width, height)}
	p.update()
	if el := doc.ElementByID("scrolled"); el != nil {
		p.renderer.ScrollTo(el, 0, 50)
	}
	return p
}

func (p *page) update() {
	p.renderer.UpdateStyle()
	p.renderer.UpdateLayout()
}

func (p *page) paint() (*display.List, paint.Stats) {
	p.update()
	return p.painter.Paint(p.renderer.Tree)
}

func (p *page) hits(x, y float64) string {
	var names []string
	for _, el := range p.painter.HitTest(p.renderer.Tree, x, y) {
		if id := el.ID(); id != "" {
			names = append(names, id)
		}
	}
	return strings.Join(names, " ")
}

// colorAt spells a pixel as three hexadecimal digits.
func colorAt(picture *image.RGBA, x, y int) string {
	c := picture.RGBAAt(x, y)
	return fmt.Sprintf("%x%x%x", (int(c.R)+8)/17, (int(c.G)+8)/17, (int(c.B)+8)/17)
}

// checkPixels takes expectations of the form "x,y=rgb".
func checkPixels(t *testing.T, name string, p *page, expected string) {
	t.Helper()
	list, _ := p.paint()
	picture := raster.Draw(list, width, height, 1)
	for field := range strings.FieldsSeq(expected) {
		var x, y int
		var want string
		if _, err := fmt.Sscanf(field, "%d,%d=%s", &x, &y, &want); err != nil {
			t.Fatal(err)
		}
		if got := colorAt(picture, x, y); got != want {
			t.Errorf("%s: pixel %d,%d is #%s, want #%s", name, x, y, got, want)
		}
	}
}

func TestPictures(t *testing.T) {
	for _, c := range []struct{ name, markup, pixels string }{
		{"body covers the canvas", `<body class=g><div class=r></div>`, "5,5=f00 190,90=0f0"},
		{"positioned above flow", `<div class="a g"></div><div class=r></div>`, "5,5=0f0"},
		{"z-index", `<div class="a g" style="z-index:2"></div><div class="a r" style="z-index:1"></div>`, "5,5=0f0"},
		{"negative z-index", `<div class=g><div class="a r" style="z-index:-1;width:60px"></div></div>`, "5,5=0f0 50,5=f00"},
		{"a context holds its z-indexes", `<div style="isolation:isolate"><div class="a r" style="z-index:9"></div></div><div class="a g"></div>`, "5,5=0f0"},
		{"floats above later blocks", `<div class=g style="float:left"></div><div class=r style="width:60px"></div>`, "5,5=0f0 50,5=f00"},
		{"flex order", `<div style="display:grid"><div class=g style="grid-area:1/1;order:1"></div><div class=r style="grid-area:1/1"></div></div>`, "5,5=0f0"},
		{"overflow clips", `<div style="overflow:hidden"><div class=g style="width:80px"></div></div>`, "39,5=0f0 40,5=fff"},
		{"absolute escapes a clip", `<div style="overflow:hidden"><div class="a g" style="left:60px"></div></div>`, "70,5=0f0"},
		{"but not opacity", `<div style="overflow:hidden"><div style="opacity:.2"><div class="a b" style="left:60px"></div></div></div>`, "70,5=ccf"},
		{"one axis clipped", `<div style="overflow-x:clip"><div class=g style="width:80px;height:80px"></div></div>`, "5,70=0f0 50,5=fff"},
		{"scrolling", `<div id=scrolled style="overflow:hidden"><div class=r style="height:50px"></div><div class=g></div></div>`, "5,0=0f0"},
		{"fixed and sticky stay", `<html id=scrolled><div style="height:500px"><div class=g style="position:sticky;top:0"></div><div class=b style="position:fixed;top:0;left:50px"></div></div>`, "5,5=0f0 55,5=00f"},
		{"transform brings a box into view", `<div class=g style="margin-top:5000px;transform:translateY(-5000px) scale(.5)"></div>`, "20,20=0f0 5,5=fff"},
		{"a shadow reaches into view", `<div class=a style="top:900px;box-shadow:0 -900px #0f0"></div>`, "5,5=0f0"},
		{"visibility", `<div class=r style="visibility:hidden"><div class=g style="visibility:visible;width:20px"></div></div>`, "5,5=0f0 30,5=fff"},
		{"background clip", `<div class=g style="padding:10px;background-clip:content-box"></div>`, "5,5=fff 15,15=0f0"},
		{"background position and size", `<div style="background:linear-gradient(#0f0,#0f0) right bottom/10px 10px no-repeat #00f"></div>`, "35,35=0f0 25,35=00f"},
		{"background repeat", `<div style="background:linear-gradient(90deg,#0f0 50%,#00f 0) 0 0/20px 10px repeat-x"></div>`, "5,5=0f0 15,5=00f 25,5=0f0 5,15=fff"},
		{"radius clips content", `<div style="border-radius:50%;overflow:hidden"><div class=g></div></div>`, "2,2=fff 20,20=0f0"},
		{"clip-path", `<div class=g style="clip-path:polygon(0 0,100% 0,0 100%)"></div>`, "5,5=0f0 35,35=fff"},
		{"filter", `<div class=r style="filter:invert(1)"></div>`, "5,5=0ff"},
		{"outline above later blocks", `<div style="outline:4px solid #0f0"></div><div class=r></div>`, "5,42=0f0 5,45=f00"},
		{"inline background below an inline-block", `<span class=r><div class=g style="display:inline-block"></div></span>`, "5,35=0f0"},
		{"inline opacity", `<span style="opacity:.2"><b class=b>&nbsp;&nbsp;</b></span>`, "5,10=ccf"},
		{"underline", `<u style="color:#00f">&nbsp;&nbsp;</u>`, "5,18=00f 5,10=fff"},
		{"collapsed borders", `<table style="border-collapse:collapse"><td style="border:2px solid #f00;padding:9px"><td style="border:4px solid #0f0;padding:9px">`, "0,10=f00 21,10=0f0 23,10=0f0"},
		{"checked checkbox", `<input type=checkbox checked class=a style="margin:0;accent-color:#0f0">`, "2,2=0f0"},
		{"svg", `<svg class=a width=40 height=40 viewBox="0 0 4 4" color=#0f0><rect width=9 height=2 fill=currentColor /></svg>`, "5,5=0f0 5,25=fff 45,5=fff"},
		{"svg sprite", `<svg style="display:none"><symbol id=s viewBox="0 0 1 1"><rect width=1 height=1 /></symbol></svg><svg class=a><use href=#s width=9 height=9 fill=#0f0 /></svg>`, "5,5=0f0 15,5=fff"},
	} {
		checkPixels(t, c.name, load(t, c.markup), c.pixels)
	}
}

func TestTopLayer(t *testing.T) {
	p := load(t, `<style>::backdrop{background:#00f}</style><div style="overflow:hidden;opacity:.5"><dialog id=d class=g style="width:20px;height:20px"></dialog></div>
		<div id=high class="a r" style="z-index:99999"></div>`)
	if err := p.ElementByID("d").ShowDialog(true); err != nil {
		t.Fatal(err)
	}
	checkPixels(t, "modal dialog", p, "5,5=00f 100,50=0f0")
	if got := p.hits(5, 5); got != "d" {
		t.Errorf("the backdrop hits %q, want only the dialog", got)
	}
}

func TestImages(t *testing.T) {
	bitmap := image.NewRGBA(image.Rect(0, 0, 20, 10))
	for i := range bitmap.Pix {
		bitmap.Pix[i] = uint8(i % 2 * 0xff) // opaque green
	}
	var file bytes.Buffer
	if err := png.Encode(&file, bitmap); err != nil {
		t.Fatal(err)
	}
	const drawing = `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="20" viewBox="0 0 2 1"><style>rect{fill:lime}</style><rect width="2" height="1"/></svg>`
	for _, data := range [][]byte{file.Bytes(), []byte(drawing)} {
		m, err := paint.DecodeImage(data)
		if err != nil {
			t.Fatal(err)
		}
		if w, h := m.NaturalSize(); w != 20 || h != 10 {
			t.Errorf("natural size is %v by %v, want 20 by 10", w, h)
		}
		for markup, pixels := range map[string]string{
			`<img src=x class=a width=40 height=40 style="object-fit:contain">`:         "20,5=fff 20,15=0f0",
			`<img src=x class=a width=40 height=40 style="object-fit:cover">`:           "1,1=0f0 45,20=fff",
			`<div style="background:url(http://a.test/x) center no-repeat"></div>`:      "20,20=0f0 5,20=fff",
			`<div style="background:url(http://a.test/x) 0 0/auto 5px repeat-y"></div>`: "5,38=0f0 15,38=fff",
		} {
			p := load(t, markup)
			p.painter.ElementImage = func(*dom.Node) *paint.Image { return m }
			p.painter.StyleImage = func(string) *paint.Image { return m }
			checkPixels(t, markup, p, pixels)
		}
	}
	for _, data := range []string{"", "hello", "<p>no <svg> here", "\x89PNG\r\n\x1a\ncut short"} {
		if _, err := paint.DecodeImage([]byte(data)); err == nil {
			t.Errorf("%q was taken for an image", data)
		}
	}
}

func TestHitTest(t *testing.T) {
	for markup, want := range map[string]string{
		`<div id=a><div id=b></div></div><div id=c class=a style="z-index:-1"></div>`:           "b a c",
		`<div id=a style="pointer-events:none"><div id=b style="pointer-events:auto"></div>`:    "b",
		`<div id=a style="visibility:hidden"></div>`:                                            "",
		`<div id=a style="opacity:0"></div>`:                                                    "a",
		`<div id=a inert></div>`:                                                                "",
		`<div id=a style="border-radius:50%;overflow:hidden"><div id=b></div></div>`:            "",
		`<div id=a style="overflow:hidden;height:3px"><div id=b></div></div>`:                   "",
		`<div id=a style="transform:rotate(45deg)"></div>`:                                      "",
		`<div id=a style="margin:50px;transform:scale(4)"></div>`:                               "a",
		`<div id=scrolled style="overflow:auto"><div id=a></div><div id=b style="height:99px">`: "b scrolled",
		`<p id=a style="margin:0"><b id=b><i id=c>text</i></b>`:                                 "c b a",
		`<table id=a cellspacing=0><tr id=b><td id=c><div></div></table>`:                       "c a",
		`<svg id=a class=a><g id=b><rect id=c width=9 height=9 /></g></svg>`:                    "c a",
	} {
		if got := load(t, markup).hits(4, 4); got != want {
			t.Errorf("%s: hit %q, want %q", markup, got, want)
		}
	}
}

func TestStats(t *testing.T) {
	p := load(t, `<div id=a class=r></div><div id=b style="margin-top:900px">text</div>`)
	if _, stats := p.paint(); !stats.Changed || stats.Contentful || stats.DamagedArea != width*height {
		t.Errorf("first frame: %+v", stats)
	}
	if _, stats := p.paint(); stats != (paint.Stats{}) {
		t.Errorf("with no change: %+v", stats)
	}
	p.ElementByID("b").SetAttr("class", "g")
	if _, stats := p.paint(); stats.Changed || stats.Walked == 0 || stats.Items == 0 {
		t.Errorf("after a change out of view: %+v", stats)
	}
	p.ElementByID("a").SetTextContent("text")
	if _, stats := p.paint(); !stats.Contentful || stats.DamagedArea == 0 || stats.DamagedArea > 60*40 {
		t.Errorf("after adding a word: %+v", stats)
	}
}

func longPage(t testing.TB, rows int) *page {
	return load(t, strings.Repeat(`<p class=g>Row <b>text</b></p>`, rows))
}

func TestWorkDoesNotGrowWithWhatIsOutOfView(t *testing.T) {
	short, long := longPage(t, 500), longPage(t, 5000)
	a, few := short.paint()
	b, many := long.paint()
	if sizeA, sizeB := a.Footprint(map[uint64]bool{}), b.Footprint(map[uint64]bool{}); sizeA != sizeB {
		t.Errorf("the lists take %d and %d bytes", sizeA, sizeB)
	}
	// About a hundred rows of three items lie within Chromium's cull rectangle.
	if few.Items < 290 || many.Items > 330 {
		t.Errorf("%d and %d items were counted", few.Items, many.Items)
	}
}

func TestUnsupportedIsReportedOnce(t *testing.T) {
	p := load(t, `<div style="backdrop-filter:blur(2px)"></div><svg><foreignObject /></svg>`)
	var got []string
	p.painter.Unsupported = func(feature string) { got = append(got, feature) }
	p.paint()
	p.paint()
	if want := []string{"SVG <foreignObject>", "CSS backdrop-filter"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkRepaintLongPage(b *testing.B) {
	p := longPage(b, 12500)
	p.renderer.Resize(1280, 800)
	row := p.Body().FirstElementChild()
	p.paint()
	for i := 0; b.Loop(); i++ {
		row.SetAttr("class", []string{"r", "g"}[i%2])
		p.paint()
	}
}
