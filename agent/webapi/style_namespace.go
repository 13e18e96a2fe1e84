package webapi

import (
	"strings"

	"miniagent/agent/script"
	"miniagent/dom/csstoken"
	"miniagent/render/style"
)

// https://drafts.csswg.org/cssom/#namespacedef-css
func cssNamespace() []script.Interface {
	return []script.Interface{{Name: "CSS", Namespace: true, Members: []script.Member{
		script.Static("escape", 1, func(_ *Global, c script.Call) string { return csstoken.EscapeIdent(c.String(0)) }),
		script.Static("supports", 1, func(_ *Global, c script.Call) bool {
			if len(c.Args) == 1 {
				return style.SupportsCondition(c.String(0))
			}
			return style.Supports(c.String(0), c.String(1))
		}),
		script.Static("registerProperty", 1, registerProperty),
	}}}
}

// https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function
func registerProperty(g *Global, c script.Call) script.Value {
	options := c.Dictionary(0)
	if !options.Has("inherits") || !options.Has("name") {
		c.ThrowTypeError("Failed to read the 'PropertyDefinition': Required member is undefined.")
	}
	name, r := options.String("name", ""), style.Registration{Inherits: options.Bool("inherits"), Syntax: options.String("syntax", "*")}
	if options.Has("initialValue") {
		r.Initial = new(options.String("initialValue", ""))
	}
	switch {
	case !strings.HasPrefix(name, "--"):
		c.Throw("SyntaxError", "Custom property names must start with '--'.")
	case r.Initial == nil && r.Syntax != "*":
		c.Throw("SyntaxError", "An initial value must be provided if the syntax is not '*'")
	case !g.styles().RegisterProperty(name, r):
		c.Throw("InvalidModificationError", "The name provided has already been registered.")
	}
	return script.Undefined()
}
