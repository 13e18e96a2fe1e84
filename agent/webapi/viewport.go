package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
)

func viewportWidth(g *Global, _ any) int {
	width, _ := g.Window.Renderer.Viewport()
	return width
}

func viewportHeight(g *Global, _ any) int {
	_, height := g.Window.Renderer.Viewport()
	return height
}

func fixedNumber(name string, value int) script.Member {
	return script.Getter(name, func(*Global, any) int { return value })
}

// viewportInterfaces describes a screen that the viewport fills, with one device pixel to a CSS pixel.
// https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
func viewportInterfaces() []script.Interface {
	window := []script.Member{
		script.Getter("innerWidth", viewportWidth), script.Getter("innerHeight", viewportHeight),
		script.Getter("outerWidth", viewportWidth), script.Getter("outerHeight", viewportHeight),
		fixedNumber("screenX", 0), fixedNumber("screenY", 0), fixedNumber("screenLeft", 0), fixedNumber("screenTop", 0),
		fixedNumber("devicePixelRatio", 1),
		viewportObject("screen", "Screen"), viewportObject("visualViewport", "VisualViewport"),
	}
	for i := range window {
		window[i] = window[i].Replaceable()
	}
	// A tab that script did not open cannot be moved or resized.
	for _, name := range [...]string{"moveTo", "moveBy", "resizeTo", "resizeBy"} {
		window = append(window, script.Action(name, 2, func(*Global, any, script.Call) {}))
	}
	// Nor can it give up the focus that it has.
	for _, name := range [...]string{"focus", "blur"} {
		window = append(window, script.Action(name, 0, func(*Global, any, script.Call) {}))
	}
	for _, name := range [...]string{"print", "stop"} {
		window = append(window, script.Action(name, 0, func(g *Global, _ any, _ script.Call) { g.lacks("window." + name) }))
	}
	pageOffset := func(name string, vertical bool) script.Member {
		return script.Getter(name, func(g *Global, _ any) float64 { return g.scrollOffset(&g.Window.Document.Node, name, vertical) })
	}
	return []script.Interface{
		{Name: "WindowViewport", Into: []string{"Window"}, Members: window},
		{Name: "Screen", Parent: "EventTarget", Members: []script.Member{
			script.Getter("width", viewportWidth), script.Getter("height", viewportHeight),
			script.Getter("availWidth", viewportWidth), script.Getter("availHeight", viewportHeight),
			fixedNumber("availLeft", 0), fixedNumber("availTop", 0), fixedNumber("colorDepth", 24), fixedNumber("pixelDepth", 24),
			viewportObject("orientation", "ScreenOrientation"),
		}},
		{Name: "ScreenOrientation", Parent: "EventTarget", Members: append(eventHandlers("change"),
			fixedNumber("angle", 0),
			script.Getter("type", func(g *Global, _ any) string {
				if viewportHeight(g, nil) > viewportWidth(g, nil) {
					return "portrait-primary"
				}
				return "landscape-primary"
			}),
		)},
		{Name: "VisualViewport", Parent: "EventTarget", Members: append(eventHandlers("resize", "scroll", "scrollend"),
			script.Getter("width", viewportWidth), script.Getter("height", viewportHeight),
			fixedNumber("offsetLeft", 0), fixedNumber("offsetTop", 0), fixedNumber("scale", 1),
			pageOffset("pageLeft", false), pageOffset("pageTop", true),
		)},
	}
}

// viewportObject declares an attribute whose one value is an event target of an interface.
func viewportObject(name, class string) script.Member {
	return singleton(name, func(g *Global) *script.Object {
		target := new(dom.EventTarget)
		object := g.Realm.Wrap(class, target)
		g.bindTarget(target, object)
		return object
	})
}
