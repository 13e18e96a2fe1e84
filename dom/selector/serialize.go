package selector

import (
	"fmt"
	"strconv"
	"strings"

	"miniagent/dom/csstoken"
)

// String is https://drafts.csswg.org/cssom/#serializing-selectors.
func (l List) String() string {
	texts := make([]string, len(l))
	for i, c := range l {
		texts[i] = c.String()
	}
	return strings.Join(texts, ", ")
}

func (c *Complex) String() string {
	text := ""
	for i, compound := range c.compounds {
		own := ""
		for _, s := range compound.simples {
			if own += s.String(); s.pseudo == &noNamespace {
				own = "|" + own
			}
		}
		if len(own) > 1 && own[1] != '|' || i == len(c.compounds)-1 && c.PseudoElement != "" {
			own = strings.TrimPrefix(own, "*")
		}
		switch {
		case compound.joint == slotted:
			own = "::slotted(" + own + ")"
		case i > 0:
			text += [...]string{descendant: " ", child: " > ", nextSibling: " + ", laterSibling: " ~ ", part: ""}[compound.joint]
		}
		text += own
	}
	if c.PseudoElement != "" {
		text += "::" + c.PseudoElement
	}
	return strings.TrimPrefix(text, " ")
}

func (s *simple) String() string {
	switch s.kind {
	case universalSelector:
		return "*"
	case typeSelector:
		return csstoken.EscapeIdent(s.name)
	case idSelector:
		return "#" + csstoken.EscapeIdent(s.name)
	case classSelector:
		return "." + csstoken.EscapeIdent(s.name)
	case attributeSelector:
		return s.attributeString()
	case partSelector:
		return "::part(" + s.name + ")"
	case langSelector, dirSelector, customStateSelector:
		return ":" + s.name + "(" + csstoken.EscapeIdent(s.value) + ")"
	case nthSelector:
		if s.list != nil {
			return ":" + s.name + "(" + s.stepString() + " of " + s.list.String() + ")"
		}
		return ":" + s.name + "(" + s.stepString() + ")"
	}
	switch {
	case s.name == "" || s.name == "&":
		return s.name
	case s.arguments == nil || s.kind == hostSelector && s.list == nil:
		return ":" + s.name
	}
	return ":" + s.name + "(" + s.list.String() + ")"
}

func (s *simple) attributeString() string {
	text := csstoken.EscapeIdent(s.name)
	if s.anyNamespace {
		text = "*|" + text
	}
	if s.operator != "" {
		text += s.operator + csstoken.Quote(s.value)
	}
	if s.caseFlag != "" {
		text += " " + s.caseFlag
	}
	return "[" + text + "]"
}

func (s *simple) stepString() string {
	text := strconv.Itoa(s.step) + "n"
	switch s.step {
	case 0:
		return strconv.Itoa(s.offset)
	case 1, -1:
		text = strings.Replace(text, "1", "", 1)
	}
	if s.offset != 0 {
		text += fmt.Sprintf("%+d", s.offset)
	}
	return text
}
