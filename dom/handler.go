package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// A Handler is the value of an on* property or attribute.
type Handler struct {
	// Callback is the script's function. This package never reads it.
	Callback any
	// Element is set while the handler is still the source text in its attribute.
	Element *Node
}

// Handler is t's handler for the event type, or nil.
func (t *EventTarget) Handler(kind string) *Handler {
	if l := t.handlerListener(kind); l != nil {
		return l.handler
	}
	return nil
}

// SetHandler replaces the handler, which keeps its place among the listeners. nil removes it.
func (t *EventTarget) SetHandler(kind string, h *Handler) {
	switch l := t.handlerListener(kind); {
	case l == nil && h != nil:
		t.AddListener(&Listener{Type: kind, handler: h})
	case l != nil && h != nil:
		l.handler = h
	case l != nil:
		t.RemoveListener(l)
	}
}

func (t *EventTarget) handlerListener(kind string) *Listener {
	for _, l := range t.listeners(kind) {
		if l.handler != nil {
			return l
		}
	}
	return nil
}

// HandlerTarget is where n's handler for the type lives: a body forwards some
// to the window. It is nil if there is no window to forward to.
func (n *Node) HandlerTarget(kind string) *EventTarget {
	if n.Tag == atom.Body || n.Tag == atom.Frameset {
		switch kind {
		case "blur", "error", "focus", "load", "resize", "scroll":
			return n.Doc.Window
		}
		if slices.Contains(WindowEvents, kind) {
			return n.Doc.Window
		}
	}
	return &n.EventTarget
}

func (n *Node) handlerAttributeChanged(c *attributeChange) {
	kind, ok := strings.CutPrefix(c.name, "on")
	if !ok {
		return
	}
	global := slices.IndexFunc(GlobalEvents, func(event string) bool { return strings.EqualFold(event, kind) })
	if global >= 0 {
		kind = GlobalEvents[global]
	}
	target := n.HandlerTarget(kind)
	known := target != &n.EventTarget || kind == "focusin" || kind == "focusout" || global >= 0
	switch {
	case target == nil || !known:
	case c.has:
		target.SetHandler(kind, &Handler{Element: n})
	default:
		target.SetHandler(kind, nil)
	}
}

// GlobalEvents have handlers on elements, documents and windows.
var GlobalEvents = []string{
	"abort", "animationcancel", "animationend", "animationiteration", "animationstart", "auxclick", "beforeinput",
	"beforematch", "beforetoggle", "blur", "cancel", "canplay", "canplaythrough", "change", "click", "close", "command",
	"contextmenu", "copy", "cuechange", "cut", "dblclick", "drag", "dragend", "dragenter", "dragleave", "dragover",
	"dragstart", "drop", "durationchange", "emptied", "ended", "error", "focus", "formdata", "gotpointercapture", "input",
	"invalid", "keydown", "keypress", "keyup", "load", "loadeddata", "loadedmetadata", "loadstart", "lostpointercapture",
	"mousedown", "mouseenter", "mouseleave", "mousemove", "mouseout", "mouseover", "mouseup", "mousewheel", "paste",
	"pause", "play", "playing", "pointercancel", "pointerdown", "pointerenter", "pointerleave", "pointermove",
	"pointerout", "pointerover", "pointerup", "progress", "ratechange", "reset", "resize", "scroll", "scrollend",
	"securitypolicyviolation", "seeked", "seeking", "select", "selectionchange", "selectstart", "slotchange", "stalled",
	"submit", "suspend", "timeupdate", "toggle", "transitioncancel", "transitionend", "transitionrun", "transitionstart",
	"volumechange", "waiting", "webkitAnimationEnd", "webkitAnimationIteration", "webkitAnimationStart", "webkitTransitionEnd", "wheel",
}

// WindowEvents have handlers on windows, which a body's stand for.
var WindowEvents = []string{
	"afterprint", "beforeprint", "beforeunload", "hashchange", "languagechange", "message", "messageerror", "offline",
	"online", "pagehide", "pageshow", "popstate", "rejectionhandled", "storage", "unhandledrejection", "unload",
}
