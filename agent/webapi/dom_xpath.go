package webapi

import (
	"strings"

	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/dom/xpath"
)

const xpathResultTypes = "ANY NUMBER STRING BOOLEAN UNORDERED_NODE_ITERATOR ORDERED_NODE_ITERATOR " +
	"UNORDERED_NODE_SNAPSHOT ORDERED_NODE_SNAPSHOT ANY_UNORDERED_NODE FIRST_ORDERED_NODE"

type xpathResult struct {
	xpath.Result
	next int
}

// https://dom.spec.whatwg.org/#xpath
func xpathInterfaces() []script.Interface {
	node := func(g *Global, r *xpathResult, i int) *script.Object {
		if i >= len(r.Nodes) {
			return nil
		}
		return g.wrapNode(r.Nodes[i])
	}
	result := []script.Member{
		script.Getter("resultType", func(_ *Global, r *xpathResult) int { return int(r.Kind) }),
		script.Getter("numberValue", func(_ *Global, r *xpathResult) float64 { return r.Number }),
		script.Getter("stringValue", func(_ *Global, r *xpathResult) string { return r.String }),
		script.Getter("booleanValue", func(_ *Global, r *xpathResult) bool { return r.Boolean }),
		script.Getter("snapshotLength", func(_ *Global, r *xpathResult) int { return len(r.Nodes) }),
		script.Getter("singleNodeValue", func(g *Global, r *xpathResult) *script.Object { return node(g, r, 0) }),
		script.Method("snapshotItem", 1, func(g *Global, r *xpathResult, c script.Call) *script.Object { return node(g, r, c.Uint(0)) }),
		script.Method("iterateNext", 0, func(g *Global, r *xpathResult, _ script.Call) *script.Object {
			r.next++
			return node(g, r, r.next-1)
		}),
	}
	for value, name := range strings.Fields(xpathResultTypes) {
		result = append(result, script.Constant(name+"_TYPE", value))
	}
	return []script.Interface{
		{Name: "XPathResult", Members: result},
		{Name: "XPathExpression", Members: []script.Member{
			script.Method("evaluate", 1, func(g *Global, text *string, c script.Call) *script.Object {
				return g.evaluateXPath(c, *text, nodeArgument(c, 0), xpath.Kind(c.Uint(1)))
			}),
		}},
		{Name: "XPathEvaluator", Members: []script.Member{script.Constructor(0, func(*Global, script.Call) *struct{} { return new(struct{}) })}},
		{Into: []string{"Document", "XPathEvaluator"}, Members: []script.Member{
			script.Function("createExpression", 1, func(g *Global, c script.Call) *script.Object {
				text := c.String(0)
				compileXPath(c, text)
				return g.Realm.Wrap("XPathExpression", &text)
			}),
			script.Function("evaluate", 2, func(g *Global, c script.Call) *script.Object {
				return g.evaluateXPath(c, c.String(0), nodeArgument(c, 1), xpath.Kind(c.Uint(3)))
			}),
		}},
	}
}

func compileXPath(c script.Call, text string) xpath.Expression {
	expression, err := xpath.Compile(text)
	if err != nil {
		c.Throw("SyntaxError", "The string '"+text+"' is not a valid XPath expression.")
	}
	return expression
}

// evaluateXPath leaves conversions to XPath's own functions.
func (g *Global) evaluateXPath(c script.Call, text string, context *dom.Node, wanted xpath.Kind) *script.Object {
	if convert := map[xpath.Kind]string{xpath.Number: "number", xpath.String: "string", xpath.Boolean: "boolean"}[wanted]; convert != "" {
		text = convert + "(" + text + ")"
	}
	result, err := compileXPath(c, text).Evaluate(context.Root(), context)
	if err != nil || wanted >= xpath.Nodes && result.Kind != xpath.Nodes {
		c.ThrowTypeError("The result is not a node set, and therefore cannot be converted to the desired type.")
	}
	result.Kind = max(result.Kind, wanted)
	return g.Realm.Wrap("XPathResult", &xpathResult{Result: result})
}
