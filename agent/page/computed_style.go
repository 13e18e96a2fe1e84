package page

import (
	"miniagent/dom"
	"miniagent/render/style"
)

const computedStyleAPI = "getComputedStyle"

// ComputedValue reads a property of an element, and forces style or layout where Chromium does.
func (w *Window) ComputedValue(el *dom.Node, pseudo style.Pseudo, property string) string {
	if !w.UpdateStyleOf(el, computedStyleAPI) {
		return ""
	}
	r := w.Renderer
	if r.ValueNeedsLayout(el, pseudo, property) {
		w.ForceLayout(computedStyleAPI)
	}
	return r.Value(el, pseudo, property)
}

// UpdateStyleOf forces style if that of el may be stale. It reports whether el is in the window's document.
func (w *Window) UpdateStyleOf(el *dom.Node, api string) bool {
	if el.Doc != w.Document || !el.IsConnected() {
		return false
	}
	w.sampleAnimations()
	if w.Renderer.Styles.IsStale(el) || w.Renderer.Tree.NeedsBuild() && !w.Renderer.Styles.Dirty() {
		w.ForceStyle(api)
	}
	return true
}
