package dom

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// An ImageRequest is what an img element has last asked for.
type ImageRequest struct {
	URL     string
	Pending bool
	// Density is how many of the image's pixels make a CSS pixel, or 0 for 1.
	Density float64
}

// ImageRequest is that of the img element n, for the Host to read and set.
func (n *Node) ImageRequest() *ImageRequest {
	rare := n.ensureRare()
	if rare.image == nil {
		rare.image = new(ImageRequest)
	}
	return rare.image
}

// UpcomingScripts lists the src of each plain classic script that the parser has
// yet to reach, up to a base element, which would change what they mean.
func (p *Parser) UpcomingScripts() (sources []string) {
	var scan func(first *html.Node) bool
	scan = func(first *html.Node) bool {
		for n := first; n != nil; n = n.NextSibling {
			switch {
			case n.DataAtom == atom.Base:
				return false
			case n.DataAtom == atom.Script:
				if src := plainSource(n); src != "" {
					sources = append(sources, src)
				}
			case n.DataAtom != atom.Template && !scan(n.FirstChild):
				return false
			}
		}
		return true
	}
	if len(p.stack) > 0 {
		scan(p.stack[0].next)
	}
	return sources
}

func plainSource(script *html.Node) (src string) {
	for _, attr := range script.Attr {
		switch {
		case attr.Key == "src":
			src = attr.Val
		case attr.Key == "nomodule", attr.Key == "crossorigin", attr.Key == "type" && attr.Val != "text/javascript":
			return ""
		}
	}
	return src
}
