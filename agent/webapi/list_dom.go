package webapi

import (
	"slices"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/dom/selector"
)

type domState struct {
	// event is window.event.
	event *dom.Event
	// isTrusted is the getter that every event has as its own.
	isTrusted *script.Object
	selectors selector.Cache
	registry  registry
	// documentNames has the names of the elements that have been properties of the document.
	documentNames map[string]bool
}

// startDOM prepares a new global.
func (g *Global) startDOM() {
	g.Realm.Check(g.Realm.Global.DeleteSymbol(goja.SymToStringTag)) // the engine's own hides the interface's
	g.Scope.Agent.MatchesPattern, g.Scope.Agent.ElementNamed = g.matchesPattern, g.exposeOnDocument
}

// domInterfaces lists events and, for a window, the tree and its elements.
func domInterfaces(global string) []script.Interface {
	shared := slices.Concat([]script.Interface{eventTargetInterface(), eventInterface(), formDataInterface()}, sharedEventClasses(), abortInterfaces())
	if global != windowGlobal {
		return shared
	}
	return slices.Concat(shared, windowEventClasses(), uiEventClasses(),
		[]script.Interface{windowInterface(), nodeInterface(), elementInterface(), tokenListInterface()},
		documentInterfaces(), characterDataInterfaces(), attrInterfaces(), parentAndChildMixins(), collectionInterfaces(),
		markupInterfaces(), shadowInterfaces(), mutationObserverInterfaces(), traversalInterfaces(), rangeInterfaces(), selectionInterfaces(),
		htmlElementInterfaces(), htmlTagInterfaces(), formInterfaces(), customElementInterfaces(), svgInterfaces())
}
