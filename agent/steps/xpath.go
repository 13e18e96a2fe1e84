package steps

import (
	"miniagent/dom"
	"miniagent/dom/xpath"
)

func xpathQuery(text string) (query, error) {
	expression, err := xpath.Compile(text)
	if err != nil {
		return nil, err
	}
	return func(root *dom.Node) (found []*dom.Node) {
		result, _ := expression.Evaluate(root, root) // one that fails selects nothing
		for _, n := range result.Nodes {
			if n.IsText() {
				n = n.ParentElement()
			}
			if n.IsElement() {
				found = append(found, n)
			}
		}
		return found
	}, nil
}
