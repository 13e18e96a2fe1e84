package script

import "errors"

// A ModuleRequest asks the host for a module.
type ModuleRequest struct {
	URL string
	// Markup says that the document's own markup asked for the graph.
	Markup bool
}

// A Module is what the host fetched.
type Module struct {
	URL  string // after redirects
	Text string
	// MediaType is checked against the kind of import, unless it is empty.
	MediaType string
	// Exports, if set, makes a module without text: the object is its default
	// export, and the object's properties are its named ones.
	Exports *Object
}

// LoadModule fetches a module script and all that it imports, then calls ready.
func (r *Realm) LoadModule(s Source, ready func(run func(), err error)) {
	ready(nil, errors.New("modules are not supported"))
}

// AddImportMap merges an import map into the realm's.
func (r *Realm) AddImportMap(s Source) { r.Unsupported("import maps") }
