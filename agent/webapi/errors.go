package webapi

import (
	"miniagent/agent/script"
	"miniagent/dom"
)

func errorEvent(thrown *script.Thrown) *dom.Event {
	at := thrown.Stack.Top()
	return dom.NewEvent("error", dom.Cancelable).As("ErrorEvent", dom.Fields{
		"message": "Uncaught " + thrown.Message, "filename": at.URL, "lineno": at.Line, "colno": at.Column, "error": thrown.Value,
	})
}

// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
func (g *Global) reportError(thrown *script.Thrown) (cancelled bool) {
	return !g.Scope.Agent.Dispatch(g.Scope.Target, errorEvent(thrown))
}

// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
func (g *Global) reportRejection(promise *script.Object, reason script.Value) (cancelled bool) {
	return !g.Scope.Agent.Dispatch(g.Scope.Target, rejectionEvent("unhandledrejection", dom.Cancelable, promise, reason))
}

func (g *Global) reportRejectionHandled(promise *script.Object, reason script.Value) {
	g.Scope.Agent.Dispatch(g.Scope.Target, rejectionEvent("rejectionhandled", 0, promise, reason))
}

func rejectionEvent(kind string, flags dom.EventFlags, promise *script.Object, reason script.Value) *dom.Event {
	return dom.NewEvent(kind, flags).As("PromiseRejectionEvent", dom.Fields{"promise": promise, "reason": reason})
}
