package render

import "miniagent/dom"

// An observer passes the document's changes to the box tree and the style
// engine. The tree comes first, since it finds boxes through style records.
type observer struct{ r *Renderer }

func (o observer) Inserted(n *dom.Node) {
	o.r.Tree.Inserted(n)
	o.r.Styles.Inserted(n)
	o.r.noteTreeChange()
}

func (o observer) Removing(n *dom.Node) {
	o.r.Tree.Removing(n)
	o.r.Styles.Removing(n)
	o.r.noteTreeChange()
}

func (o observer) AttributeChanged(n *dom.Node, name, old string) {
	o.r.Tree.AttributeChanged(n, name)
	o.r.Styles.AttributeChanged(n, name, old)
	o.r.noteTreeChange()
}

func (o observer) TextChanged(n *dom.Node) {
	o.r.Tree.TextChanged(n)
	o.r.Styles.TextChanged(n)
	o.r.noteTreeChange()
}

func (o observer) StateChanged(n *dom.Node, changed dom.State) {
	o.r.Tree.StateChanged(n, changed)
	o.r.Styles.StateChanged(n, changed)
	o.r.noteTreeChange()
}

func (o observer) SlotsChanged(n *dom.Node) {
	o.r.Tree.SlotsChanged(n)
	o.r.Styles.SlotsChanged(n)
	o.r.noteTreeChange()
}

func (o observer) ControlChanged(n *dom.Node) {
	o.r.Tree.ControlChanged(n)
	o.r.Styles.ControlChanged(n)
	o.r.noteTreeChange()
}

// noteTreeChange reports a write if the last change touched the box tree.
func (r *Renderer) noteTreeChange() {
	if geometry, looks := r.Tree.TakeChange(); geometry || looks {
		r.wrote(geometry)
	}
}
