package page

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/agent/network"
	"miniagent/dom"
	"miniagent/render/paint"
)

// maxKeptImages is how many images a document remembers by URL.
const maxKeptImages = 2000

// images is the document's list of available images, with those on their way.
//
// https://html.spec.whatwg.org/multipage/images.html#list-of-available-images
type images map[string]*imageLoad

type imageLoad struct {
	image   *paint.Image // nil while it loads, and if it is broken
	done    bool
	waiters []func(*paint.Image)
}

func (w *Window) imageConnected(img *dom.Node) {
	if request := img.ImageRequest(); request.URL == "" && !request.Pending || img.Parent.Is(atom.Picture) {
		w.updateImage(img)
	}
}

// updateImage loads what an img element's attributes now ask for.
//
// https://html.spec.whatwg.org/multipage/images.html#update-the-image-data
func (w *Window) updateImage(img *dom.Node) {
	request, markup := img.ImageRequest(), w.fromMarkup()
	source, density := w.imageSource(img)
	url, err := w.resolve(source, markup)
	if source == "" || err != nil {
		*request = dom.ImageRequest{}
		if img.HasAttr("src") {
			w.Renderer.SetImage(img, nil)
			w.laterResource("image error", func() { img.Fire("error", 0) })
		}
		return
	}
	if request.Pending && request.URL == url {
		return
	}
	*request = dom.ImageRequest{URL: url, Pending: true, Density: density}
	announce := func(image *paint.Image) {
		if image == nil {
			img.Fire("error", 0)
		} else {
			img.Fire("load", 0)
		}
	}
	waiting := false
	w.loadImage(url, markup, func(image *paint.Image) {
		if request.URL != url || !request.Pending {
			return
		}
		request.Pending = false
		w.Renderer.SetImage(img, image)
		if waiting {
			announce(image)
			return
		}
		w.laterResource("image load", func() {
			if request.URL == url {
				announce(image)
			}
		})
	})
	waiting = true
}

// WhenImageSettles calls done, from a task, once an img element has its image or has failed to get it.
func (w *Window) WhenImageSettles(img *dom.Node, done func(loaded bool)) {
	later := func(*paint.Image) {
		w.Tasks.DOM.Post("decode an image", func() { done(w.Renderer.Image(img) != nil) })
	}
	if request := img.ImageRequest(); request.Pending {
		w.loadImage(request.URL, false, later)
	} else {
		later(nil)
	}
}

// imageSource picks among the sources of a picture, a srcset and src.
//
// https://html.spec.whatwg.org/multipage/images.html#select-an-image-source
func (w *Window) imageSource(img *dom.Node) (url string, density float64) {
	if img.Parent.Is(atom.Picture) {
		for source := img.Parent.FirstChild; source != img; source = source.NextSibling {
			if source.Is(atom.Source) && source.Attr("type") != "image/avif" && w.matchesMedia(source.Attr("media")) {
				if url, density = w.pickCandidate(source, ""); url != "" {
					return url, density
				}
			}
		}
	}
	return w.pickCandidate(img, strings.TrimSpace(img.Attr("src")))
}

// pickCandidate takes the coarsest image that is dense enough for the display.
func (w *Window) pickCandidate(source *dom.Node, plain string) (best string, bestDensity float64) {
	offer := func(url string, density float64) {
		if best == "" || bestDensity < 1 && density > bestDensity || density >= 1 && density < bestDensity {
			best, bestDensity = url, density
		}
	}
	for rest := source.Attr("srcset"); ; {
		var url, descriptor string
		rest = strings.TrimLeft(rest, ", \t\r\n")
		end := strings.IndexAny(rest+" ", " \t\r\n")
		if url, rest = rest[:end], rest[end:]; url == "" {
			break
		}
		if !strings.HasSuffix(url, ",") {
			descriptor, rest, _ = strings.Cut(rest, ",")
		}
		descriptor = strings.TrimSpace(descriptor)
		density, err := strconv.ParseFloat(strings.TrimRight(descriptor, "wx"), 64)
		if err != nil {
			density = 1
		} else if strings.HasSuffix(descriptor, "w") {
			density, plain = density/w.sourceSize(source.Attr("sizes")), ""
		}
		offer(strings.TrimRight(url, ","), density)
	}
	if plain != "" {
		offer(plain, 1)
	}
	return best, bestDensity
}

// sourceSize is the width that the first matching entry of a sizes attribute gives.
func (w *Window) sourceSize(sizes string) float64 {
	for entry := range strings.SplitSeq(sizes, ",") {
		entry = strings.TrimSpace(entry)
		cut := strings.LastIndexByte(entry, ' ') + 1
		width, err := strconv.ParseFloat(strings.TrimRight(entry[cut:], "pxvwrem"), 64)
		unit := map[string]float64{"px": 1, "em": 16, "vw": float64(w.Page.Width) / 100}[entry[max(len(entry)-2, 0):]]
		if err == nil && width*unit > 0 && w.matchesMedia(entry[:cut]) {
			return width * unit
		}
	}
	return float64(w.Page.Width)
}

func (w *Window) loadStyleImage(url string) {
	w.loadImage(url, true, func(image *paint.Image) { w.Renderer.SetStyleImage(url, image) })
}

// loadImage calls done at once if the image is known, and otherwise from a task.
func (w *Window) loadImage(url string, markup bool, done func(*paint.Image)) {
	load := w.images[url]
	if load != nil && load.done {
		done(load.image)
		return
	}
	if load != nil {
		load.waiters = append(load.waiters, done)
		return
	}
	if w.images == nil || len(w.images) >= maxKeptImages {
		w.images = images{}
	}
	load = &imageLoad{waiters: []func(*paint.Image){done}}
	w.images[url] = load
	w.fetchResource(network.Request{URL: url, Destination: network.Image, Markup: markup}, func(response *network.Response, err error) {
		if err == nil {
			if load.image, err = paint.DecodeImage(response.Body); err != nil {
				w.Unsupported("the image " + w.Page.Network.Site.DisplayName(url) + ": " + err.Error())
			}
		}
		waiters := load.waiters
		load.done, load.waiters = true, nil
		for _, waiter := range waiters {
			waiter(load.image)
		}
	})
}
