package lab

import (
	"image"

	"miniagent/render/paint/display"
)

// A Part is a panel or control as it was last drawn.
type Part struct {
	Text   string
	Bounds image.Rectangle // in device pixels
}

// Outline describes the window without its pixels, for programs that drive it.
// Each part has a name: a command's, such as "step", a demo's, such as
// "demo:ordering", or a panel's, such as "stack", "console" or "stage".
func (l *Lab) Outline() map[string]Part {
	l.mu.Lock()
	defer l.mu.Unlock()
	s, parts := &l.screen, map[string]Part{}
	for _, d := range l.documents() {
		for node, e := range d.shown {
			if e.id != "" {
				parts[e.id] = Part{e.text(), display.Scale(s.scale, s.scale).Bounds(d.rectOf(node)).Pixels()}
			}
		}
	}
	return parts
}

// documents lists those that are in view, topmost first.
func (l *Lab) documents() []*document {
	if l.tab == nil || l.sheet == gallerySheet {
		return []*document{l.screen.overlay}
	}
	return []*document{l.screen.overlay, l.screen.panels}
}
