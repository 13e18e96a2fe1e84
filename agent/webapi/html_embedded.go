package webapi

import (
	"math"
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

// Canvas, media and frames have their elements and attributes, so that a page
// can lay them out. What needs their content is reported as unsupported.

// unsupportedPromise declares an operation that is reported, and rejects.
func unsupportedPromise(class, name string) script.Member {
	return script.Method(name, 0, func(g *Global, _ any, c script.Call) script.Value {
		g.lacks(class + "." + name)
		c.Throw("NotSupportedError", "miniagent does not support this.")
		return nil
	}).Rejects()
}

func canvasMembers() []script.Member {
	return []script.Member{
		reflectInt("width", unsigned(300)), reflectInt("height", unsigned(150)),
		script.Method("getContext", 1, func(g *Global, _ *dom.Node, c script.Call) script.Value {
			g.lacks("HTMLCanvasElement.getContext('" + c.String(0) + "')")
			return script.Null()
		}),
		script.Method("toDataURL", 0, func(g *Global, _ *dom.Node, _ script.Call) string {
			g.lacks("HTMLCanvasElement.toDataURL")
			return "data:,"
		}),
		script.Action("toBlob", 1, func(g *Global, _ *dom.Node, c script.Call) {
			g.lacks("HTMLCanvasElement.toBlob")
			callback := c.Callback(0)
			g.Scope.Tasks.DOM.Post("toBlob", func() { g.Realm.Call(script.Entry{}, callback, nil, script.Null()) })
		}),
	}
}

func frameContentMembers() []script.Member {
	return eachName("contentWindow contentDocument", func(name string) script.Member {
		return script.Getter(name, func(g *Global, n *dom.Node) script.Value {
			g.lacks(interfaceOfElement(n) + "." + name)
			return script.Null()
		})
	})
}

func frameMembers() []script.Member {
	return append(frameContentMembers(), reflectURL("src"), referrerPolicyMember(),
		tokenListAttribute("sandbox", "sandbox"), reflectKeyword("loading", "auto", "lazy", "eager"))
}

func objectMembers() []script.Member {
	return slices.Concat(frameContentMembers(), validationMembers(), []script.Member{reflectURL("data")})
}

// remembered declares a property that does nothing but keep its value.
func remembered[V bool | float64](name string, initial V) script.Member {
	return nodeAttribute(name, func(n *dom.Node) V {
		if value, ok := n.Kept(name).(V); ok {
			return value
		}
		return initial
	}, func(n *dom.Node, value V) { n.Keep(name, value) })
}

// A media element stays as one that has no source that it can play.
func mediaElementInterface() script.Interface {
	return script.Interface{Name: "HTMLMediaElement", Parent: "HTMLElement", Members: slices.Concat(
		constants("NETWORK_EMPTY", "NETWORK_IDLE", "NETWORK_LOADING", "NETWORK_NO_SOURCE"),
		constants("HAVE_NOTHING", "HAVE_METADATA", "HAVE_CURRENT_DATA", "HAVE_FUTURE_DATA", "HAVE_ENOUGH_DATA"),
		reflectBools("autoplay loop controls"),
		[]script.Member{
			reflectURL("src"), crossOriginMember(), reflectKeyword("preload", "metadata", "none", "auto"), reflectBoolAs("defaultMuted", "muted"),
			remembered("muted", false), remembered("volume", 1.0), remembered("currentTime", 0.0), remembered("playbackRate", 1.0),
			fixed("paused", true), fixed("ended", false), fixed("seeking", false), fixed("duration", math.NaN()),
			fixed("readyState", 0), fixed("networkState", 0), fixed("currentSrc", ""), fixed("error", script.Null()),
			script.Method("canPlayType", 1, func(*Global, *dom.Node, script.Call) string { return "" }),
			script.Action("pause", 0, func(*Global, *dom.Node, script.Call) {}),
			script.Action("load", 0, func(g *Global, _ *dom.Node, _ script.Call) { g.lacks("HTMLMediaElement.load") }),
			unsupportedPromise("HTMLMediaElement", "play"),
		})}
}

func videoMembers() []script.Member {
	return []script.Member{
		reflectInt("width", unsigned(0)), reflectInt("height", unsigned(0)), reflectURL("poster"), fixed("videoWidth", 0), fixed("videoHeight", 0),
	}
}
