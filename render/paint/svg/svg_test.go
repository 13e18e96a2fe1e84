package svg

import (
	"math"
	"testing"

	"miniagent/dom"
	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// parse returns the last svg element of a styled page.
func parse(t testing.TB, markup string) *dom.Node {
	t.Helper()
	doc, err := dom.Parse(markup)
	if err != nil {
		t.Fatal(err)
	}
	style.NewEngine(doc, style.Options{Width: 800, Height: 600, DeviceScale: 1}).Recalc(func(*dom.Node, *style.Style, style.Damage) {})
	return doc.Body().LastElementChild()
}

func near(a, b display.Rect) bool {
	return math.Abs(float64(a.X-b.X))+math.Abs(float64(a.Y-b.Y))+math.Abs(float64(a.W-b.W))+math.Abs(float64(a.H-b.H)) < 0.1
}

func TestBoundingBoxes(t *testing.T) {
	for markup, want := range map[string][4]float32{
		`<rect id=x x=10 y=10% width=50% height=2em stroke=red stroke-width=9 />`:         {10, 10, 100, 32},
		`<circle id=x cx=30 cy=40 r=10 />`:                                                {20, 30, 20, 20},
		`<ellipse id=x rx=10 ry=5 />`:                                                     {-10, -5, 20, 10},
		`<line id=x x1=5 x2=25 y1=7 y2=7 />`:                                              {5, 7, 20, 0},
		`<polygon id=x points="0,0 10,20 -5,5 99" />`:                                     {-5, 0, 15, 20},
		`<path id=x d="m10 10 10 0v10H5z" />`:                                             {5, 10, 15, 10},
		`<path id=x d="M0 0C0 40 40 40 40 0s40-40 40 0" />`:                               {0, -30, 80, 60},
		`<path id=x d="M0 0Q10 20 20 0T40 0" />`:                                          {0, -10, 40, 20},
		`<path id=x d="M0 0A10 10 0 0 1 20 0" />`:                                         {0, -10, 20, 10},
		`<path id=x d="M0 0a1 1 0 0020 0" />`:                                             {0, 0, 20, 10},
		`<path id=x d="M10 0A10 10 0 1 1 0 -10" />`:                                       {-10, -10, 20, 20},
		`<path id=x d="M0 0L10 10L oops 50 50" />`:                                        {0, 0, 10, 10},
		`<g id=x><rect width=5 height=5 /><circle r=1 transform="translate(20)">`:         {0, -1, 21, 6},
		`<g transform="scale(2) rotate(90 5 5)"><rect id=x width=10 height=4 />`:          {12, 0, 8, 20},
		`<rect id=x width=10 height=4 style="transform: translateX(7px)" />`:              {7, 0, 10, 4},
		`<svg x=10 width=40 height=20 viewBox="0 0 2 2"><circle id=x r=1 /></svg>`:        {10, -10, 20, 20},
		`<defs><rect id=r width=4 height=4 /></defs><use id=x href=#r x=3 />`:             {3, 0, 4, 4},
		`<text id=x x=50 y=20 text-anchor=end font-family=monospace font-size=10>  a  b `: {32, 12, 18, 11},
	} {
		root := parse(t, "<svg>"+markup)
		got, ok := ClientBox(root, root.ElementByID("x"), 200, 100)
		if !ok || !near(got, display.Rect{X: want[0], Y: want[1], W: want[2], H: want[3]}) {
			t.Errorf("%s: got %v (%v), want %v", markup, got, ok, want)
		}
	}
}

func TestBBoxIsInUserSpace(t *testing.T) {
	root := parse(t, `<svg viewBox="0 0 10 10"><rect id=x x=1 width=2 height=3 transform="scale(2)" />`)
	if got, want := BBox(root, root.ElementByID("x"), 200, 100), (display.Rect{X: 1, W: 2, H: 3}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHit(t *testing.T) {
	for markup, want := range map[string]bool{
		`<circle id=x r=15 />`:                                                true,
		`<circle id=x r=14 />`:                                                false,
		`<circle id=x r=14 stroke=red />`:                                     true,
		`<circle id=x r=30 fill=none stroke=red />`:                           false,
		`<circle id=x r=30 fill=none pointer-events=all />`:                   true,
		`<circle id=x r=30 visibility=hidden />`:                              false,
		`<circle id=x r=30 clip-path=url(#c) /><clipPath id=c><circle r=5 />`: false,
		`<defs><circle id=c r=2 /></defs><use id=x href=#c x=10 y=10 />`:      true,
	} {
		root := parse(t, "<svg>"+markup)
		hits := NewScene(root, 100, 100).Hit(nil, display.Point{X: 10, Y: 10})
		if got := len(hits) == 1 && hits[0].ID() == "x"; got != want {
			t.Errorf("%s: hit is %v, want %v", markup, got, want)
		}
	}
}

func TestReferencesAreBounded(t *testing.T) {
	root := parse(t, `<svg><g id=a><rect width=1 height=1 /><use href=#a /><use href=#b /></g><use id=b href=#a />`)
	var b display.Builder
	NewScene(root, 10, 10).Draw(&b, nil)
	if b.Count() != 2 {
		t.Errorf("drew %d shapes, want 2", b.Count())
	}
}

func FuzzPathData(f *testing.F) {
	f.Add("M1 2h3v4l5 6c1 2 3 4 5 6s1 2 3 4q1 2 3 4t5 6a1 2 3 014 5z")
	f.Add("m1e38.5.5A0 1e-40 0 1 1 2 2zz 1")
	f.Fuzz(func(t *testing.T, data string) {
		path := parsePath(data)
		if len(path) > 0 && path[0].Verb != display.MoveTo {
			t.Errorf("%q does not begin with a move", data)
		}
		path.Stroked(&display.Stroke{Width: 1, Join: display.RoundJoin, Dashes: []float32{3, 1}}, 0.1)
		ParseTransform(data)
	})
}
