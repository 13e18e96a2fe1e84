package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/render/style"
)

type styleState struct {
	// declarations is the prototype of style objects, once it can resolve the names of properties.
	declarations *script.Object
}

// styleInterfaces lists a window's interfaces for CSS.
func styleInterfaces() []script.Interface {
	return slices.Concat(declarationInterfaces(), sheetInterfaces(), ruleInterfaces(), mediaInterfaces(), cssNamespace(),
		animationInterfaces(), effectInterfaces())
}

func (g *Global) styles() *style.Engine { return g.Window.Renderer.Styles }
