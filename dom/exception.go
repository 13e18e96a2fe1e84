package dom

// An Exception is a DOMException, or a TypeError or RangeError if Name says so.
type Exception struct {
	Name, Message string
}

func (e *Exception) Error() string { return e.Name + ": " + e.Message }

func hierarchyError(message string) error { return &Exception{"HierarchyRequestError", message} }
func notFoundError(message string) error  { return &Exception{"NotFoundError", message} }
func notSupported(message string) error   { return &Exception{"NotSupportedError", message} }
