package cost

// An Op is a unit of work with a weight of its own.
type Op uint8

// The units of work. None is the zero Op, and is free.
const (
	None Op = iota

	// Script, by how often its function has run: see package script.

	ScriptByte    // a byte of source scanned when a script is loaded
	Compile       // a static operation of a function on its first call
	Cold          // an operation that the interpreter runs
	ColdProperty  // a property access in the interpreter
	ColdCall      // a call in the interpreter
	Warm          // an operation in baseline code
	WarmProperty  // a property access in baseline code
	WarmCall      // a call in baseline code
	HotArithmetic // an operator or assignment in optimized code
	HotDivision   // a division or remainder in optimized code
	HotProperty   // a named property access in optimized code
	HotElement    // an array element access in optimized code
	HotKeyed      // a computed access that may be either an element or a Lookup
	HotCall       // a call in optimized code
	HotMethod     // a method call in optimized code
	HotIteration  // a step through an iterable in optimized code
	HotBranch     // a branch or loop turn in optimized code
	Lookup        // a property found by a computed name
	Remainder     // a remainder of a number beyond the small integers
	Conversion    // a number turned into text, or back
	Pause         // a yield or an await
	Allocation    // an object or array made
	HotAllocation // the same in optimized code, which can often do without it
	Closure       // a function made
	Retention     // a new object stored in another, so that it outlives a collection
	Concatenation // a string concatenation
	Microtask     // a promise job or queued microtask
	Throw         // an Error made, with its stack
	Entry         // a call from the browser into script

	// Builtins, by call and by size.

	Builtin          // a call of a metered builtin
	ElementScanned   // an array element compared
	ElementCopied    // an array element moved or filled
	ElementVisited   // an array element given to a callback
	ElementListed    // an item of an iterable or a nested array that is put into an array
	ElementKept      // an object or string in a long new array, which outlives a collection
	Character        // a character copied
	CharacterScanned // a character that a search passes over
	Substring        // a string that split or match makes
	JSONParse        // a character parsed
	JSONStringify    // a character produced
	JSONValueParsed  // a value parsed
	JSONValueWritten // a value stringified
	RegExpCall       // a match attempt or result
	RegExpCharacter  // a character that a match passes over
	MapAccess        // a Map, Set or WeakMap operation
	MapInsert        // a set or add
	MapTextKey       // a string key in either, which must be hashed
	SortStep         // one of the n log n steps of a sort
	NativeSortStep   // the same for a typed array with no comparator
	Key              // a property enumerated
	KeyCopied        // a property put into a dictionary
	Reflection       // a property defined or reached through reflection
	Buffer           // an ArrayBuffer or typed array made
	NumberFormat     // a number or date turned into text, or back
	Transcendental   // a trigonometric, power or logarithm function
	LocaleCompare    // a locale-aware comparison
	LocaleFormat     // a locale-aware formatting
	LocaleSetup      // a formatter or collator made
	ClockRead        // a reading of the clock

	// Web API calls. A binding charges one of the first three unless it names another.

	DOMRead         // an attribute getter
	DOMWrite        // an attribute setter
	DOMCall         // a method
	Wrapper         // a script object made for a platform object
	DOMCreate       // a node created or cloned
	DOMInsert       // a child inserted
	DOMConnect      // a node that joins or leaves the document, descendants included
	DOMRemove       // a child removed
	DOMAttribute    // an attribute or class changed
	DOMText         // character data changed
	DOMListener     // a listener added or removed
	DOMQuery        // a selector query or match
	DOMQueryElement // an element that a query or collection looks at
	DOMSerialize    // a character of markup or text content produced
	StyleWrite      // an inline or rule declaration parsed and set
	StyleRead       // a computed value read
	GeometryRead    // a size, position or rectangle read from clean layout
	MutationRecord  // a mutation record queued
	Console         // a console message
	Storage         // a Web Storage access
	CloneValue      // a value that structured cloning copies
	CloneByte       // a byte of string or buffer that it copies

	// Parsing.

	HTMLParse // a run of the HTML parser, for a document or a fragment
	HTMLByte  // a byte of markup
	HTMLNode  // a node that the parser makes
	CSSByte   // a byte of a style sheet

	// Rendering, as Chromium would do it.

	StylePass        // a style recalculation
	StyleElement     // an element restyled
	StyleRule        // a rule tried against an element
	BoxBuilt         // a layout box made
	OverflowChild    // a box whose overflow is added up again after a transform
	LayoutPass       // a layout
	LayoutBox        // a box laid out afresh
	LayoutChild      // a clean child of a block that is laid out again
	LayoutFlexChild  // an item of a flex container that is laid out again
	LayoutGridChild  // an item of a grid that is laid out again
	LayoutTableChild // a row or cell of a table that is laid out again
	LayoutLine       // a line box
	LayoutCharacter  // a character shaped
	PaintPass        // a paint, with its commit
	PaintBox         // a box that the pre-paint and paint walks visit
	PaintChange      // a box among those that has itself changed
	PaintItem        // a display item recorded
	HitTest          // a hit test
	ObserverTarget   // a target that a resize or intersection observer checks
	Present          // the time from a commit to the screen, off the main thread

	// The event loop.

	Task         // a task taken from its queue
	Timer        // a timer or callback scheduled
	Message      // a message posted
	Fetch        // a request started
	Input        // an input event routed to the page
	Dispatch     // an event dispatched
	DispatchStep // a target on an event's path
	Frame        // the rendering steps, apart from style, layout and paint

	// OpCount sizes an array that is indexed by Op.
	OpCount
)

var opNames = [OpCount]string{
	None:             "None",
	ScriptByte:       "ScriptByte",
	Compile:          "Compile",
	Cold:             "Cold",
	ColdProperty:     "ColdProperty",
	ColdCall:         "ColdCall",
	Warm:             "Warm",
	WarmProperty:     "WarmProperty",
	WarmCall:         "WarmCall",
	HotArithmetic:    "HotArithmetic",
	HotDivision:      "HotDivision",
	HotProperty:      "HotProperty",
	HotElement:       "HotElement",
	HotKeyed:         "HotKeyed",
	HotCall:          "HotCall",
	HotMethod:        "HotMethod",
	HotIteration:     "HotIteration",
	HotBranch:        "HotBranch",
	Lookup:           "Lookup",
	Remainder:        "Remainder",
	Conversion:       "Conversion",
	Pause:            "Pause",
	Allocation:       "Allocation",
	HotAllocation:    "HotAllocation",
	Closure:          "Closure",
	Retention:        "Retention",
	Concatenation:    "Concatenation",
	Microtask:        "Microtask",
	Throw:            "Throw",
	Entry:            "Entry",
	Builtin:          "Builtin",
	ElementScanned:   "ElementScanned",
	ElementCopied:    "ElementCopied",
	ElementVisited:   "ElementVisited",
	ElementListed:    "ElementListed",
	ElementKept:      "ElementKept",
	Character:        "Character",
	CharacterScanned: "CharacterScanned",
	Substring:        "Substring",
	JSONParse:        "JSONParse",
	JSONStringify:    "JSONStringify",
	JSONValueParsed:  "JSONValueParsed",
	JSONValueWritten: "JSONValueWritten",
	RegExpCall:       "RegExpCall",
	RegExpCharacter:  "RegExpCharacter",
	MapAccess:        "MapAccess",
	MapInsert:        "MapInsert",
	MapTextKey:       "MapTextKey",
	SortStep:         "SortStep",
	NativeSortStep:   "NativeSortStep",
	Key:              "Key",
	KeyCopied:        "KeyCopied",
	Reflection:       "Reflection",
	Buffer:           "Buffer",
	NumberFormat:     "NumberFormat",
	Transcendental:   "Transcendental",
	LocaleCompare:    "LocaleCompare",
	LocaleFormat:     "LocaleFormat",
	LocaleSetup:      "LocaleSetup",
	ClockRead:        "ClockRead",
	DOMRead:          "DOMRead",
	DOMWrite:         "DOMWrite",
	DOMCall:          "DOMCall",
	Wrapper:          "Wrapper",
	DOMCreate:        "DOMCreate",
	DOMInsert:        "DOMInsert",
	DOMConnect:       "DOMConnect",
	DOMRemove:        "DOMRemove",
	DOMAttribute:     "DOMAttribute",
	DOMText:          "DOMText",
	DOMListener:      "DOMListener",
	DOMQuery:         "DOMQuery",
	DOMQueryElement:  "DOMQueryElement",
	DOMSerialize:     "DOMSerialize",
	StyleWrite:       "StyleWrite",
	StyleRead:        "StyleRead",
	GeometryRead:     "GeometryRead",
	MutationRecord:   "MutationRecord",
	Console:          "Console",
	Storage:          "Storage",
	CloneValue:       "CloneValue",
	CloneByte:        "CloneByte",
	HTMLParse:        "HTMLParse",
	HTMLByte:         "HTMLByte",
	HTMLNode:         "HTMLNode",
	CSSByte:          "CSSByte",
	StylePass:        "StylePass",
	StyleElement:     "StyleElement",
	StyleRule:        "StyleRule",
	BoxBuilt:         "BoxBuilt",
	OverflowChild:    "OverflowChild",
	LayoutPass:       "LayoutPass",
	LayoutBox:        "LayoutBox",
	LayoutChild:      "LayoutChild",
	LayoutFlexChild:  "LayoutFlexChild",
	LayoutGridChild:  "LayoutGridChild",
	LayoutTableChild: "LayoutTableChild",
	LayoutLine:       "LayoutLine",
	LayoutCharacter:  "LayoutCharacter",
	PaintPass:        "PaintPass",
	PaintBox:         "PaintBox",
	PaintChange:      "PaintChange",
	PaintItem:        "PaintItem",
	HitTest:          "HitTest",
	ObserverTarget:   "ObserverTarget",
	Present:          "Present",
	Task:             "Task",
	Timer:            "Timer",
	Message:          "Message",
	Fetch:            "Fetch",
	Input:            "Input",
	Dispatch:         "Dispatch",
	DispatchStep:     "DispatchStep",
	Frame:            "Frame",
}

// String is the Op's name in the weights file.
func (op Op) String() string { return opNames[op] }
