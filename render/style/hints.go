package style

import (
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/dom"
	"miniagent/render/css"
)

// hints gathers the declarations that an element's attributes stand for, as names and values between NULs.
//
// https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints
type hints struct {
	element *dom.Node
	text    []byte
}

func (h *hints) add(name, value string) {
	if value != "" {
		h.text = append(append(append(append(h.text, name...), 0), strings.ReplaceAll(value, "\x00", "")...), 0)
	}
}

// hintsOf gives nil if there are none.
func (e *Engine) hintsOf(el *dom.Node) *Declarations {
	h := hints{element: el}
	if el.Tag == atom.Td || el.Tag == atom.Th {
		h.addFromTable()
	}
	for name := range el.AttributeNames {
		h.addAttribute(name)
	}
	if h.text == nil {
		return nil
	}
	text := string(h.text)
	return e.hints.get(text, func() *Declarations {
		// Lengths need no unit in attributes, as in quirks mode.
		block := &Declarations{source: &source{url: e.doc.URL, base: e.doc.BaseURL(), quirks: true}}
		for fields := strings.Split(text, "\x00"); len(fields) > 1; fields = fields[2:] {
			block.items = append(block.items, css.Item{Kind: css.Declaration, Name: fields[0], Body: fields[1]})
		}
		return block
	})
}

// hintNeed says what a change to an attribute puts out of date.
func hintNeed(el *dom.Node, name string) need {
	switch {
	case name == "hidden":
		return needsMatch
	case el.Tag == atom.Table && (name == "cellpadding" || name == "border"):
		return needsSubtree
	case el.Tag == 0 && isSVGPresentation(el, name), el.Tag != 0 && isHintAttribute(name):
		return needsMatch
	}
	return needsNothing
}

func isHintAttribute(name string) bool {
	switch name {
	case "width", "height", "align", "valign", "bgcolor", "background", "color", "text", "face", "size", "border", "bordercolor",
		"cellspacing", "hspace", "vspace", "nowrap", "clear", "noshade", "type", "marginwidth", "marginheight", "leftmargin", "topmargin":
		return true
	}
	return false
}

func isSVGPresentation(el *dom.Node, name string) bool {
	switch name {
	case "width", "height":
		return el.Local == "svg" && el.IsSVG() && !el.Parent.IsSVG()
	case "fill", "fill-opacity", "fill-rule", "clip-rule", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray",
		"stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "opacity", "color", "display", "visibility",
		"overflow", "stop-color", "stop-opacity", "font-family", "font-size", "font-weight", "font-style", "text-anchor",
		"dominant-baseline", "letter-spacing", "text-decoration", "pointer-events", "cursor", "transform-origin", "clip-path":
		return el.IsSVG()
	}
	return false
}

func (h *hints) addAttribute(name string) {
	el := h.element
	switch {
	case name == "hidden" && el.IsHTML():
		if strings.EqualFold(el.Attr(name), "until-found") {
			h.add("content-visibility", "hidden")
		} else {
			h.add("display", "none")
		}
	case el.Tag == 0 && isSVGPresentation(el, name):
		h.add(name, el.Attr(name))
	case el.Tag != 0 && isHintAttribute(name):
		h.addHTML(name, el.Attr(name))
	}
}

func isEmbedded(el *dom.Node) bool {
	switch el.Tag {
	case atom.Img, atom.Video, atom.Iframe, atom.Embed, atom.Object, atom.Marquee:
		return true
	}
	return el.Tag == atom.Input && el.InputType() == "image"
}

func isTableElement(el *dom.Node) bool {
	switch el.Tag {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th, atom.Col, atom.Colgroup:
		return true
	}
	return false
}

func (h *hints) addHTML(name, value string) {
	el := h.element
	switch tag := el.Tag; {
	case name == "align":
		h.addAlign(dom.LowerASCII(value))
	case isEmbedded(el):
		h.addEmbedded(name, value)
	case name == "bgcolor" && (tag == atom.Body || isTableElement(el)):
		h.add("background-color", legacyColor(value))
	case name == "background" && value != "" && (tag == atom.Body || isTableElement(el)):
		h.add("background-image", "url("+strconv.Quote(value)+")")
	case isTableElement(el):
		h.addTable(name, value)
	case tag == atom.Hr:
		h.addRule(name, value)
	case tag == atom.Font && name == "color", tag == atom.Body && name == "text":
		h.add("color", legacyColor(value))
	case tag == atom.Font && name == "face":
		h.add("font-family", value)
	case tag == atom.Font && name == "size":
		h.add("font-size", legacyFontSize(value))
	case tag == atom.Body && (name == "marginwidth" || name == "leftmargin"):
		h.add("margin-inline", dimension(value))
	case tag == atom.Body && (name == "marginheight" || name == "topmargin"):
		h.add("margin-block", dimension(value))
	case tag == atom.Br && name == "clear":
		h.add("clear", strings.Replace(dom.LowerASCII(value), "all", "both", 1))
	case name == "type" && (tag == atom.Ol || tag == atom.Ul || tag == atom.Li):
		if i := strings.Index("1aAiI", value); len(value) == 1 && i >= 0 {
			value = word("decimal lower-alpha upper-alpha lower-roman upper-roman", i)
		}
		h.add("list-style-type", value)
	}
}

func (h *hints) addAlign(value string) {
	el := h.element
	isSide := value == "left" || value == "right"
	switch {
	case isSide && (isEmbedded(el) || el.Tag == atom.Table):
		h.add("float", value)
	case isEmbedded(el):
		h.add("vertical-align", strings.NewReplacer("absmiddle", "middle", "center", "middle", "texttop", "text-top", "absbottom", "bottom", "bottom", "baseline").Replace(value))
	case el.Tag == atom.Table:
		h.add("margin-inline", when(value == "center", "auto"))
	case el.Tag == atom.Hr:
		h.add("margin-"+value, when(isSide, "0"))
	case el.Tag == atom.Caption && !isSide && value != "center":
		h.add("caption-side", value)
	case (isSide || value == "center" || value == "middle") && (el.Tag == atom.Div || el.Tag == atom.P || isTableElement(el)):
		h.add("text-align", "-webkit-"+strings.Replace(value, "middle", "center", 1))
	default:
		h.add("text-align", value)
	}
}

func (h *hints) addEmbedded(name, value string) {
	el := h.element
	switch name {
	case "width", "height":
		h.add(name, dimension(value))
		width, okWidth := strings.CutSuffix(dimension(el.Attr("width")), "px")
		height, okHeight := strings.CutSuffix(dimension(el.Attr("height")), "px")
		if okWidth && okHeight && (el.Tag == atom.Img || el.Tag == atom.Video || el.Tag == atom.Input) {
			h.add("aspect-ratio", "auto "+width+" / "+height)
		}
	case "hspace":
		h.add("margin-inline", dimension(value))
	case "vspace":
		h.add("margin-block", dimension(value))
	case "border":
		if el.Tag != atom.Iframe {
			h.add("border", dimension(value)+" solid")
		}
	}
}

func (h *hints) addTable(name, value string) {
	switch isTable := h.element.Tag == atom.Table; {
	case name == "width" || name == "height":
		h.add(name, when(dimension(value) != "0px", dimension(value)))
	case name == "valign":
		h.add("vertical-align", value)
	case name == "nowrap":
		h.add("white-space", "nowrap")
	case isTable && name == "cellspacing":
		h.add("border-spacing", dimension(value))
	case isTable && name == "bordercolor":
		h.add("border-color", legacyColor(value))
	case isTable && name == "border":
		h.add("border-width", strconv.Itoa(tableBorder(h.element)))
		h.add("border-style", when(tableBorder(h.element) > 0, "outset"))
	}
}

func tableBorder(table *dom.Node) int {
	width, ok := table.IntAttr("border")
	if !ok && table.HasAttr("border") {
		return 1
	}
	return max(0, width)
}

// addFromTable adds what a cell takes from its table's attributes.
func (h *hints) addFromTable() {
	table := h.element.Ancestor(atom.Table)
	if table == nil {
		return
	}
	if padding, ok := table.IntAttr("cellpadding"); ok {
		h.add("padding", strconv.Itoa(max(0, padding)))
	}
	if tableBorder(table) > 0 {
		h.add("border", "1px inset")
		h.add("border-color", "inherit")
	}
}

func (h *hints) addRule(name, value string) {
	switch name {
	case "width":
		h.add("width", dimension(value))
	case "color", "noshade":
		color := "gray"
		if h.element.HasAttr("color") {
			color = legacyColor(h.element.Attr("color"))
		}
		h.add("border-style", "solid")
		h.add("border-color", color)
		h.add("background-color", color)
	case "size":
		if size, _ := h.element.IntAttr("size"); size <= 1 {
			h.add("border-bottom-width", "0")
		} else {
			h.add("height", strconv.Itoa(size-2))
		}
	}
}

// dimension gives "" for a value that does not start with a number.
//
// https://html.spec.whatwg.org/#rules-for-parsing-dimension-values
func dimension(value string) string {
	value = strings.TrimSpace(value)
	rest := strings.TrimLeft(value, "0123456789.")
	number := strings.TrimSuffix(value[:len(value)-len(rest)], ".")
	if strings.HasPrefix(rest, "%") {
		return when(number != "", number+"%")
	}
	return when(number != "", number+"px")
}

// legacyColor lets hex digits go without their hash.
func legacyColor(value string) string {
	if value = strings.TrimSpace(value); len(value) == 6 && strings.Trim(value, "0123456789abcdefABCDEF") == "" {
		return "#" + value
	}
	return value
}

// https://html.spec.whatwg.org/#rules-for-parsing-a-legacy-font-size
func legacyFontSize(value string) string {
	value = strings.TrimSpace(value)
	size, err := strconv.Atoi(value)
	if err != nil {
		return ""
	}
	if value[0] == '+' || value[0] == '-' {
		size += 3
	}
	return word("x-small small medium large x-large xx-large xxx-large", max(1, min(size, 7))-1)
}
