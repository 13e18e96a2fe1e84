package webapi

import (
	"strconv"

	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render/layout"
)

// imageStateInterface is the part of an img element that depends on its image.
//
// https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element
func imageStateInterface() script.Interface {
	return script.Interface{Into: []string{"HTMLImageElement"}, Members: []script.Member{
		script.Getter("complete", func(_ *Global, n *dom.Node) bool { return !n.ImageRequest().Pending }),
		script.Getter("currentSrc", func(_ *Global, n *dom.Node) string { return n.ImageRequest().URL }),
		script.Getter("naturalWidth", func(g *Global, n *dom.Node) int { return g.naturalSize(n)[0] }),
		script.Getter("naturalHeight", func(g *Global, n *dom.Node) int { return g.naturalSize(n)[1] }),
		imageDimension("width", 0), imageDimension("height", 1),
		script.Method("decode", 0, decodeImage),
	}}
}

func (g *Global) naturalSize(img *dom.Node) [2]int {
	width, height := g.Window.Renderer.NaturalSize(img)
	return [2]int{int(width), int(height)}
}

func imageDimension(name string, axis int) script.Member {
	return script.Attribute(name, func(g *Global, n *dom.Node) int {
		if b := g.boxFor(n, name); b != nil {
			content := b.ContentBox()
			return wholePixels([...]layout.Unit{content.W, content.H}[axis])
		}
		if given, ok := n.IntAttr(name); ok && given >= 0 {
			return given
		}
		return g.naturalSize(n)[axis]
	}, func(_ *Global, n *dom.Node, size uint32) { n.SetAttr(name, strconv.Itoa(int(size))) })
}

func decodeImage(g *Global, img *dom.Node, _ script.Call) *script.Promise {
	promise := g.Realm.NewPromise()
	g.Window.WhenImageSettles(img, func(loaded bool) {
		g.settle(promise, "HTMLImageElement.decode", func() script.Value {
			if !loaded {
				g.Realm.Throw("EncodingError", "The source image cannot be decoded.")
			}
			return nil
		})
	})
	return promise
}
