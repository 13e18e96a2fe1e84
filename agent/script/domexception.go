package script

import (
	"slices"

	"miniagent/dom"
)

// legacyCodes pairs each constant with its error name, in order of code from 1.
var legacyCodes = [...][2]string{
	{"INDEX_SIZE_ERR", "IndexSizeError"}, {"DOMSTRING_SIZE_ERR", ""},
	{"HIERARCHY_REQUEST_ERR", "HierarchyRequestError"}, {"WRONG_DOCUMENT_ERR", "WrongDocumentError"},
	{"INVALID_CHARACTER_ERR", "InvalidCharacterError"}, {"NO_DATA_ALLOWED_ERR", ""},
	{"NO_MODIFICATION_ALLOWED_ERR", "NoModificationAllowedError"}, {"NOT_FOUND_ERR", "NotFoundError"},
	{"NOT_SUPPORTED_ERR", "NotSupportedError"}, {"INUSE_ATTRIBUTE_ERR", "InUseAttributeError"},
	{"INVALID_STATE_ERR", "InvalidStateError"}, {"SYNTAX_ERR", "SyntaxError"},
	{"INVALID_MODIFICATION_ERR", "InvalidModificationError"}, {"NAMESPACE_ERR", "NamespaceError"},
	{"INVALID_ACCESS_ERR", "InvalidAccessError"}, {"VALIDATION_ERR", ""},
	{"TYPE_MISMATCH_ERR", "TypeMismatchError"}, {"SECURITY_ERR", "SecurityError"},
	{"NETWORK_ERR", "NetworkError"}, {"ABORT_ERR", "AbortError"},
	{"URL_MISMATCH_ERR", "URLMismatchError"}, {"QUOTA_EXCEEDED_ERR", "QuotaExceededError"},
	{"TIMEOUT_ERR", "TimeoutError"}, {"INVALID_NODE_TYPE_ERR", "InvalidNodeTypeError"},
	{"DATA_CLONE_ERR", "DataCloneError"},
}

// https://webidl.spec.whatwg.org/#idl-DOMException
func domExceptionInterface() Interface {
	members := []Member{
		Constructor(0, func(_ any, c Call) *dom.Exception {
			return &dom.Exception{Message: c.StringOr(0, ""), Name: c.StringOr(1, "Error")}
		}),
		Getter("name", func(_ any, e *dom.Exception) string { return e.Name }),
		Getter("message", func(_ any, e *dom.Exception) string { return e.Message }),
		Getter("code", func(_ any, e *dom.Exception) int {
			return 1 + slices.IndexFunc(legacyCodes[:], func(c [2]string) bool { return c[1] == e.Name && e.Name != "" })
		}),
	}
	for i, code := range legacyCodes {
		members = append(members, Constant(code[0], i+1))
	}
	return Interface{Name: "DOMException", Parent: "Error", Members: members}
}

// newDOMException builds on an Error, which gives it a stack.
func (r *Realm) newDOMException(name, message string) *Object {
	object := r.Construct(r.intrinsic("Error"))
	must(object.SetPrototype(r.Prototype("DOMException")))
	return r.Brand(object, "DOMException", &dom.Exception{Name: name, Message: message})
}
