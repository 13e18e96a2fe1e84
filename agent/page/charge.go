package page

import (
	"miniagent/agent/cost"
	"miniagent/dom"
	"miniagent/render"
)

// ChargeDOM turns the work that the DOM has counted into page time.
func (s *Scope) ChargeDOM() {
	work := s.Agent.Work
	if work == (dom.Work{}) {
		return
	}
	s.Agent.Work = dom.Work{}
	created := cost.DOMCreate
	if work.Parsed > 0 {
		created = cost.HTMLNode
		s.Meter.Add(cost.HTMLParse, 1)
		s.Meter.Add(cost.HTMLByte, work.Parsed)
	}
	s.Meter.Add(created, work.Created)
	s.Meter.Add(cost.DOMConnect, work.Inserted+work.Removed)
	s.Meter.Add(cost.DOMQueryElement, work.Visited)
	s.Meter.Add(cost.DOMSerialize, work.Serialized)
}

// charge turns the work that the renderer has counted into page time.
func (w *Window) charge(work render.Work) {
	m := w.Meter
	if !m.Modelled() {
		return
	}
	m.Add(cost.CSSByte, work.Bytes)
	m.Add(cost.StyleElement, work.Elements)
	m.Add(cost.StyleRule, work.Rules)
	m.Add(cost.BoxBuilt, work.Built)
	m.Add(cost.OverflowChild, work.OverflowChildren)
	m.Add(cost.LayoutBox, work.Boxes)
	m.Add(cost.LayoutChild, work.BlockChildren)
	m.Add(cost.LayoutFlexChild, work.FlexChildren)
	m.Add(cost.LayoutGridChild, work.GridChildren)
	m.Add(cost.LayoutTableChild, work.TableChildren)
	m.Add(cost.LayoutLine, work.Lines)
	m.Add(cost.LayoutCharacter, work.Chars)
	m.Add(cost.PaintBox, work.Walked)
	m.Add(cost.PaintChange, work.Invalid)
	m.Add(cost.PaintItem, work.Items)
}
