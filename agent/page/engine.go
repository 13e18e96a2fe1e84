package page

// An Engine runs one document's scripts. It reports their errors, and performs
// a microtask checkpoint whenever its stack empties.
type Engine interface {
	// RunScript compiles and runs a classic script.
	RunScript(Script)
	// LoadModule fetches a module script and all that it imports, then calls
	// ready: at once if there was nothing to fetch, and otherwise from a task.
	// The error says what could not be fetched; run evaluates the graph, or
	// reports its syntax error.
	LoadModule(script Script, ready func(run func(), err error))
	// AddImportMap merges an import map into the document's.
	AddImportMap(Script)
}

// A Script is source text and where it came from.
type Script struct {
	// URL is the script's own, or its document's if it is inline.
	URL string
	// Text is empty for an external module, which the engine fetches itself.
	Text   string
	Inline bool
	// Line and Column are where an inline script starts in its document, or 0.
	Line, Column int
	// Markup says that the document's own markup, not script, asked for it.
	Markup bool
}
