package render_test

import (
	"fmt"
	"slices"
	"testing"
)

// layouts are lists of rows of five nodes each.
var layouts = []struct{ name, sheet, row string }{
	{"block", ".row {padding:2px}", `<div class=row><b>Customer %d</b><span>has some orders</span></div>`},
	{"inline", "", `<span class=row><b>Customer %d</b><i>has some orders </i></span>`},
	{"float", ".row {float:left;width:150px}", `<div class=row><b>Customer %d</b><span>has some orders</span></div>`},
	{"absolute", "#list {position:relative} .row {position:absolute;left:0;top:0}", `<div class=row><b>Customer %d</b><span>orders</span></div>`},
	{"list", ".row {display:list-item;list-style:decimal}", `<div class=row><b>Customer %d</b><span>has some orders</span></div>`},
	{"flex", "#list {display:flex;flex-direction:column} .row {display:flex} b {flex:1}", `<div class=row><b>Customer %d</b><span>orders</span></div>`},
	{"grid", "#list {display:grid;grid-template-columns:repeat(4,1fr)}", `<div class=row><b>Customer %d</b><span>has some orders</span></div>`},
	{"table", "#list {display:table} .row {display:table-row} .row > * {display:table-cell}", `<div class=row><b>Customer %d</b><span>orders</span></div>`},
}

func eachList(b *testing.B, run func(b *testing.B, markup string)) {
	for _, l := range layouts {
		for _, nodes := range []int{5_000, 50_000} {
			b.Run(fmt.Sprintf("%s/%d", l.name, nodes), func(b *testing.B) {
				b.ReportAllocs()
				run(b, "<style>"+l.sheet+"</style><div id=list>"+repeat(nodes/5, l.row)+"</div>")
			})
		}
	}
}

// BenchmarkFullLayout styles and lays out a new page, at two sizes to show how that scales.
func BenchmarkFullLayout(b *testing.B) {
	eachList(b, func(b *testing.B, markup string) {
		for b.Loop() {
			b.StopTimer()
			p := mustOpen(b, markup)
			b.StartTimer()
			p.UpdateLayout()
		}
	})
}

// BenchmarkForcedLayout changes one row and lays out again.
func BenchmarkForcedLayout(b *testing.B) {
	eachList(b, func(b *testing.B, markup string) {
		p := mustOpen(b, markup)
		rows := slices.Collect(p.ElementByID("list").Children())
		p.UpdateLayout()
		for i := 0; b.Loop(); i++ {
			rows[i*7%len(rows)].SetAttr("style", fmt.Sprintf("height:%dpx;margin-left:%[1]dpx", 30+i%11))
			p.UpdateLayout()
		}
	})
}
