package webapi

import "miniagent/agent/script"

// fontInterfaces declares a set of web fonts that is always empty, and so always ready.
//
// https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
func fontInterfaces() []script.Interface {
	return []script.Interface{
		{Into: []string{"Document"}, Members: []script.Member{viewportObject("fonts", "FontFaceSet")}},
		{Name: "FontFaceSet", Parent: "EventTarget", Members: append(eventHandlers("loading", "loadingdone", "loadingerror"),
			fixed("status", "loaded"), fixed("size", 0),
			singleton("ready", func(g *Global) *script.Object { return g.resolved(g.singleton("fonts", nil)) }),
			script.Function("check", 1, func(*Global, script.Call) bool { return true }),
			script.Function("load", 1, func(g *Global, _ script.Call) *script.Object { return g.resolved(g.Realm.NewArray(nil)) }),
			script.Action("forEach", 1, func(*Global, any, script.Call) {}),
		)},
	}
}
