package css

import (
	"math"
	"slices"
	"strings"

	"miniagent/dom/csstoken"
)

// Media is what media queries ask about: a desktop screen with a mouse and no
// preferences. It also serves for the size of a query container.
type Media struct{ Width, Height, Scale float64 }

// Pixels resolves units as queries do, against the initial font.
func (m Media) Pixels(unit string) (float64, bool) {
	switch unit {
	case "em", "rem":
		return 16, true
	case "ex", "ch":
		return 8, true
	}
	// Without browser controls that come and go, the small, large and dynamic viewports are one.
	if len(unit) > 2 && strings.ContainsAny(unit[:1], "sld") {
		unit = unit[1:]
	}
	switch unit {
	case "vw", "vi":
		return m.Width / 100, true
	case "vh", "vb":
		return m.Height / 100, true
	case "vmin":
		return min(m.Width, m.Height) / 100, true
	case "vmax":
		return max(m.Width, m.Height) / 100, true
	}
	return 0, false
}

// A MediaList is media queries, of which one must match. An empty list matches.
//
// https://drafts.csswg.org/mediaqueries-4/
type MediaList [][]csstoken.Token

// ParseMedia replaces each malformed query with "not all".
func ParseMedia(text string) MediaList {
	tokens := csstoken.Parse(text)
	if len(tokens) == 0 {
		return nil
	}
	list := MediaList(csstoken.Split(tokens, ","))
	for i, query := range list {
		if _, valid := (Media{}).query(query); !valid {
			list[i] = csstoken.Parse("not all")
		}
	}
	return list
}

// Matches evaluates the list.
func (l MediaList) Matches(m Media) bool {
	return len(l) == 0 || slices.ContainsFunc(l, func(query []csstoken.Token) bool {
		result, _ := m.query(query)
		return result == True
	})
}

// Queries serializes each query.
func (l MediaList) Queries() []string {
	texts := make([]string, len(l))
	for i, query := range l {
		text := strings.TrimPrefix(strings.ToLower(csstoken.Serialize(query)), "all and ")
		texts[i] = strings.NewReplacer("< =", "<=", "> =", ">=").Replace(text)
	}
	return texts
}

func (l MediaList) String() string { return strings.Join(l.Queries(), ", ") }

func (m Media) query(tokens []csstoken.Token) (result Truth, valid bool) {
	if result, valid = EvaluateCondition(tokens, m.Feature); valid || len(tokens) == 0 {
		return result, valid
	}
	negated := tokens[0].Is("not")
	if len(tokens) > 1 && (negated || tokens[0].Is("only")) {
		tokens = tokens[1:]
	}
	kind := tokens[0].Keyword()
	result, valid = TruthOf(kind == "all" || kind == "screen"), !slices.Contains([]string{"", "not", "only", "and", "or", "layer"}, kind)
	if len(tokens) > 1 {
		rest, ok := EvaluateCondition(tokens[2:], m.Feature)
		result, valid = min(result, rest), valid && ok && tokens[1].Is("and") && (len(tokens) < 4 || !tokens[3].Is("or"))
	}
	if negated {
		result = True - result
	}
	return result, valid
}

// Feature evaluates one parenthesis such as (min-width: 40em) or (400px < width <= 50em).
func (m Media) Feature(t *csstoken.Token) Truth {
	tokens := t.Children
	if t.Kind != csstoken.Parens || len(tokens) == 0 {
		return Unknown
	}
	name := tokens[0].Keyword()
	if len(tokens) > 1 && !tokens[1].IsDelim(":") {
		return m.rangeFeature(tokens)
	}
	if keyword := m.discrete(name); keyword != "" {
		if len(tokens) == 1 {
			return TruthOf(keyword != "none" && keyword != "no-preference")
		}
		return TruthOf(len(tokens) == 3 && tokens[2].Is(keyword))
	}
	if len(tokens) == 1 {
		return True - m.compare(name, "=", []csstoken.Token{{Kind: csstoken.Number}})
	}
	name, operator := strings.TrimPrefix(name, "-webkit-"), "="
	if rest, ok := strings.CutPrefix(name, "min-"); ok {
		name, operator = rest, ">="
	} else if rest, ok := strings.CutPrefix(name, "max-"); ok {
		name, operator = rest, "<="
	}
	return m.compare(name, operator, tokens[2:])
}

func (m Media) rangeFeature(tokens []csstoken.Token) Truth {
	parts, operators := [][]csstoken.Token{nil}, []string{}
	for _, t := range tokens {
		switch last := len(parts) - 1; {
		case t.IsDelim("=") && last > 0 && parts[last] == nil:
			operators[last-1] += "="
		case t.IsDelim("<"), t.IsDelim(">"), t.IsDelim("="):
			parts, operators = append(parts, nil), append(operators, t.Text)
		default:
			parts[last] = append(parts[last], t)
		}
	}
	switch {
	case len(parts) == 2 && len(parts[0]) == 1 && parts[0][0].Kind == csstoken.Ident:
		return m.compare(parts[0][0].Keyword(), operators[0], parts[1])
	case len(parts) != 2 && len(parts) != 3 || len(parts[1]) != 1:
		return Unknown
	}
	name := parts[1][0].Keyword()
	result := m.compare(name, strings.NewReplacer("<", ">", ">", "<").Replace(operators[0]), parts[0])
	if len(parts) == 3 {
		result = min(result, m.compare(name, operators[1], parts[2]))
	}
	return result
}

func (m Media) compare(name, operator string, value []csstoken.Token) Truth {
	have, kind, known := m.measure(name)
	if !known || len(value) == 0 {
		return Unknown
	}
	want, ok := Evaluate(&value[0], m)
	if len(value) == 3 && value[1].IsDelim("/") && value[2].Kind == csstoken.Number {
		want.Value /= value[2].Number
	} else if len(value) != 1 {
		return Unknown
	}
	if !ok || want.Type != kind && (want.Type != Number || want.Value != 0) {
		return Unknown
	}
	if math.Abs(have-want.Value) < 1e-6 {
		return TruthOf(strings.HasSuffix(operator, "="))
	}
	return TruthOf(operator[0] == '<' && have < want.Value || operator[0] == '>' && have > want.Value)
}

func (m Media) measure(name string) (float64, Type, bool) {
	switch name {
	case "width", "device-width", "inline-size":
		return m.Width, Length, true
	case "height", "device-height", "block-size":
		return m.Height, Length, true
	case "aspect-ratio", "device-aspect-ratio":
		return m.Width / m.Height, Number, true
	case "resolution":
		return m.Scale, Resolution, true
	case "device-pixel-ratio", "-webkit-device-pixel-ratio":
		return m.Scale, Number, true
	case "color":
		return 8, Number, true
	case "monochrome", "color-index", "grid":
		return 0, Number, true
	}
	return 0, Number, false
}

func (m Media) discrete(name string) string {
	switch name {
	case "orientation":
		if m.Width > m.Height {
			return "landscape"
		}
		return "portrait"
	case "hover", "any-hover":
		return "hover"
	case "pointer", "any-pointer":
		return "fine"
	case "prefers-color-scheme":
		return "light"
	case "prefers-reduced-motion", "prefers-contrast", "prefers-reduced-transparency":
		return "no-preference"
	case "forced-colors":
		return "none"
	case "display-mode":
		return "browser"
	case "color-gamut":
		return "srgb"
	case "dynamic-range":
		return "standard"
	case "scripting":
		return "enabled"
	case "update":
		return "fast"
	case "overflow-block", "overflow-inline":
		return "scroll"
	}
	return ""
}
