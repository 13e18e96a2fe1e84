package webapi

import (
	"net/http"
	"strings"
	"time"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

// fixed declares an attribute that is the same on every machine, so that runs repeat.
func fixed[R any](name string, value R) script.Member {
	return script.Getter(name, func(*Global, any) R { return value })
}

// https://html.spec.whatwg.org/multipage/system-state.html#the-navigator-object
func navigatorInterface(name string) script.Interface {
	members := []script.Member{
		fixed("userAgent", network.UserAgent), fixed("appVersion", strings.TrimPrefix(network.UserAgent, "Mozilla/")),
		fixed("appCodeName", "Mozilla"), fixed("appName", "Netscape"), fixed("product", "Gecko"),
		fixed("productSub", "20030107"), fixed("vendor", "Google Inc."), fixed("vendorSub", ""),
		fixed("platform", "Linux x86_64"), fixed("language", "en-US"),
		singleton("languages", func(g *Global) *script.Object {
			return g.Realm.Freeze(script.ArrayOf(g.Realm, []string{"en-US", "en"}, g.Realm.String))
		}),
		fixed("onLine", true), fixed("cookieEnabled", true), fixed("webdriver", false), fixed("doNotTrack", script.Null()),
		fixed("hardwareConcurrency", 4), fixed("deviceMemory", 8), fixed("maxTouchPoints", 0),
		fixed("plugins", []string{}), fixed("mimeTypes", []string{}),
		script.Function("javaEnabled", 0, func(*Global, script.Call) bool { return false }),
		missing("navigator.", "geolocation mediaDevices permissions locks storage serviceWorker share gpu connection credentials getBattery getGamepads vibrate"),
	}
	return script.Interface{Name: name, Members: members}
}

// windowNavigatorInterfaces declares what a worker's navigator lacks.
func windowNavigatorInterfaces() []script.Interface {
	return []script.Interface{
		{Into: []string{"Navigator"}, Members: []script.Member{
			script.Function("sendBeacon", 1, func(g *Global, c script.Call) bool {
				request := network.Request{URL: g.resolveArgument(c, 0, "TypeError"), Method: http.MethodPost, Initiator: "beacon"}
				request.Header = http.Header{}
				request.Body = g.extractBytes(c.Arg(1), request.Header)
				g.startRequest(request, func(*network.Response, error) {})
				return true
			}),
			singleton("userActivation", func(g *Global) *script.Object { return g.Realm.Wrap("UserActivation", g.Scope) }),
			singleton("scheduling", func(g *Global) *script.Object { return g.Realm.Wrap("Scheduling", g.Scope) }),
		}},
		// https://wicg.github.io/is-input-pending/
		{Name: "Scheduling", Members: []script.Member{
			script.Function("isInputPending", 0, func(g *Global, c script.Call) bool {
				g.Realm.ReadClock() // a loop that waits for input is a busy-wait too
				return g.Window.Page.Input.Pending(c.Dictionary(0).Bool("includeContinuous"))
			}),
		}},
		// https://html.spec.whatwg.org/multipage/interaction.html#the-useractivation-interface
		{Name: "UserActivation", Members: []script.Member{
			script.Getter("hasBeenActive", func(g *Global, _ any) bool { return g.Scope.TimedEvents.Activated > 0 }),
			script.Getter("isActive", func(g *Global, _ any) bool {
				at := g.Scope.TimedEvents.Activated
				return at > 0 && g.Scope.Loop.Clock.Now()-at < transientActivation
			}),
		}},
	}
}

// transientActivation is how long a click or key counts as recent in Chromium.
const transientActivation = 5 * time.Second

// dialogMembers answer at once, as a person who presses OK would. What the
// dialog says goes to the console.
//
// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs
func dialogMembers() []script.Member {
	dialog := func(name string, answer func(script.Call) script.Value) script.Member {
		return script.Function(name, 0, func(g *Global, c script.Call) script.Value {
			g.Print("info", labelled(name, c.StringOr(0, "")))
			return answer(c)
		})
	}
	return []script.Member{
		dialog("alert", func(script.Call) script.Value { return nil }),
		dialog("confirm", func(c script.Call) script.Value { return c.Realm.Bool(true) }),
		dialog("prompt", func(c script.Call) script.Value { return c.Realm.String(c.StringOr(1, "")) }),
	}
}

func navigatorMember(class string) script.Member {
	return singleton("navigator", func(g *Global) *script.Object { return g.Realm.Wrap(class, g.Scope) })
}
