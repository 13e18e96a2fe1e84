package webapi

import (
	"miniagent/agent/page"
	"miniagent/agent/script"
)

// engine runs a window's scripts: it implements page.Engine.
type engine struct{ *Global }

// NewEngine makes the global object of a window.
func NewEngine(w *page.Window) page.Engine { return engine{newGlobal(w.Scope, w, windowCatalog())} }

func (e engine) RunScript(s page.Script) { e.Realm.RunScript(script.Source(s)) }

func (e engine) LoadModule(s page.Script, ready func(run func(), err error)) {
	e.Realm.LoadModule(script.Source(s), ready)
}

func (e engine) AddImportMap(s page.Script) { e.Realm.AddImportMap(script.Source(s)) }
