package layout

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"miniagent/render/style"
)

func changesCounters(s *style.Style) bool {
	return len(s.CounterReset)+len(s.CounterIncrement)+len(s.CounterSet) > 0
}

// showsCounters reports whether b's text depends on what comes before it.
func (b *Box) showsCounters() bool {
	if b.Role != Before && b.Role != After && b.Role != Marker {
		return false
	}
	return b.isNumbered() || slices.ContainsFunc(b.Style.Content.Items, func(part style.ContentItem) bool { return part.Kind > style.ContentImage })
}

// A counter is in scope until the children of the box around its creator end.
// https://drafts.csswg.org/css-lists/#auto-numbering
type counter struct {
	name     string
	value    int
	reversed bool
}

const listItem = "list-item"

type counting struct {
	tree       *Tree
	counters   []counter
	siblings   int // where the counters made among the current siblings start
	quoteDepth int
}

// updateCounters sets the text of every counter, quote and numbered marker.
func (t *Tree) updateCounters() {
	c := counting{tree: t}
	c.visitChildren(t.Root)
}

func (c *counting) visitChildren(parent *Box) {
	for _, b := range parent.Children {
		switch {
		case b.Kind == Text:
		case b.Role == Anonymous:
			c.visitChildren(b)
		default:
			c.change(b)
			if b.showsCounters() {
				c.show(b)
			}
			outer, n := c.siblings, len(c.counters)
			c.siblings = n
			c.visitChildren(b)
			c.siblings, c.counters = outer, c.counters[:n]
		}
	}
}

func (c *counting) change(b *Box) {
	s := b.Style
	names := func(changes []style.CounterChange) bool {
		return slices.ContainsFunc(changes, func(change style.CounterChange) bool { return change.Name == listItem })
	}
	if n := b.Node; b.Role == Principal && (n.Is(atom.Ol) || n.Is(atom.Ul) || n.Is(atom.Menu)) {
		c.reset(listCounter(b))
	}
	for _, change := range s.CounterReset {
		c.reset(counter{name: change.Name, value: change.Value})
	}
	for _, change := range s.CounterIncrement {
		c.find(change.Name).value += change.Value
	}
	if s.Display == style.DisplayListItem && !names(s.CounterIncrement) && !b.Node.Is(atom.Summary) {
		ordinal := c.find(listItem)
		if value, ok := b.Node.IntAttr("value"); ok && b.Node.Is(atom.Li) {
			ordinal.value = value
		} else if ordinal.reversed {
			ordinal.value--
		} else {
			ordinal.value++
		}
	}
	for _, change := range s.CounterSet {
		c.find(change.Name).value = change.Value
	}
}

func listCounter(list *Box) counter {
	n := list.Node
	if !n.Is(atom.Ol) {
		return counter{name: listItem}
	}
	start, hasStart := n.IntAttr("start")
	if !n.HasAttr("reversed") {
		if !hasStart {
			start = 1
		}
		return counter{name: listItem, value: start - 1}
	}
	for _, item := range list.Children {
		if !hasStart && item.Role == Principal && item.Kind != Text && item.Style.Display == style.DisplayListItem {
			start++
		}
	}
	return counter{listItem, start + 1, true}
}

// reset makes a counter, in the place of one that an earlier sibling made.
func (c *counting) reset(made counter) {
	for i := c.siblings; i < len(c.counters); i++ {
		if c.counters[i].name == made.name {
			c.counters[i] = made
			return
		}
	}
	c.counters = append(c.counters, made)
}

// find gives the innermost counter of a name, making it if there is none.
func (c *counting) find(name string) *counter {
	for i := len(c.counters) - 1; i >= 0; i-- {
		if c.counters[i].name == name {
			return &c.counters[i]
		}
	}
	c.reset(counter{name: name})
	return &c.counters[len(c.counters)-1]
}

// show fills the text boxes of a pseudo-element, which follow its parts in order.
func (c *counting) show(b *Box) {
	var texts []*Box
	b.walk(func(child *Box) bool {
		if child.Kind == Text {
			texts = append(texts, child)
		}
		return child == b || child.Role == Anonymous
	})
	if b.isNumbered() && len(texts) > 0 {
		c.tree.setText(texts[0], formatCounter(c.find(listItem).value, b.Style.ListStyleType.Name)+". ")
	}
	for _, part := range b.Style.Content.Items {
		if part.Kind != style.ContentImage && len(texts) > 0 {
			c.tree.setText(texts[0], c.textOf(part, b.Style))
			texts = texts[1:]
		}
	}
}

func (c *counting) textOf(part style.ContentItem, s *style.Style) string {
	switch part.Kind {
	case style.ContentCounter:
		return formatCounter(c.find(part.Text).value, part.Style)
	case style.ContentCounters:
		c.find(part.Text)
		var values []string
		for _, each := range c.counters {
			if each.name == part.Text {
				values = append(values, formatCounter(each.value, part.Style))
			}
		}
		return strings.Join(values, part.Separator)
	case style.ContentOpenQuote, style.ContentNoOpenQuote:
		if c.quoteDepth++; part.Kind == style.ContentOpenQuote {
			return quoteMark(s.Quotes, c.quoteDepth-1, 0)
		}
	case style.ContentCloseQuote, style.ContentNoCloseQuote:
		if c.quoteDepth == 0 {
			break
		}
		if c.quoteDepth--; part.Kind == style.ContentCloseQuote {
			return quoteMark(s.Quotes, c.quoteDepth, 1)
		}
	}
	return part.Text
}

func quoteMark(quotes style.Quotes, depth, side int) string {
	marks := quotes.Marks
	if quotes.Auto {
		marks = []string{"“", "”", "‘", "’"}
	}
	if len(marks) < 2 {
		return ""
	}
	return marks[min(2*depth, len(marks)-2)+side]
}

// formatCounter spells a value in a predefined counter style, or else in decimal.
// https://drafts.csswg.org/css-counter-styles/#predefined-counters
func formatCounter(value int, name string) string {
	const latin = "abcdefghijklmnopqrstuvwxyz"
	switch name {
	case "none":
		return ""
	case "disc":
		return "•"
	case "circle":
		return "◦"
	case "square":
		return "■"
	case "decimal-leading-zero":
		if value >= 0 && value < 10 {
			return "0" + strconv.Itoa(value)
		}
	case "lower-alpha", "lower-latin":
		return alphabetic(value, latin)
	case "upper-alpha", "upper-latin":
		return strings.ToUpper(alphabetic(value, latin))
	case "lower-greek":
		return alphabetic(value, "αβγδεζηθικλμνξοπρστυφχψω")
	case "lower-roman":
		return roman(value)
	case "upper-roman":
		return strings.ToUpper(roman(value))
	}
	return strconv.Itoa(value)
}

func alphabetic(value int, alphabet string) string {
	if value < 1 {
		return strconv.Itoa(value)
	}
	letters := []rune(alphabet)
	var digits []rune
	for ; value > 0; value = (value - 1) / len(letters) {
		digits = append(digits, letters[(value-1)%len(letters)])
	}
	slices.Reverse(digits)
	return string(digits)
}

func roman(value int) string {
	if value < 1 || value > 3999 {
		return strconv.Itoa(value)
	}
	weights := [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1}
	var out strings.Builder
	for i, symbol := range [...]string{"m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"} {
		out.WriteString(strings.Repeat(symbol, value/weights[i]))
		value %= weights[i]
	}
	return out.String()
}
