package css

import "miniagent/dom/csstoken"

// Truth is the result of a condition. Or takes the greater of two, and And the lesser.
type Truth uint8

const (
	False Truth = iota
	Unknown
	True
)

// TruthOf converts a bool.
func TruthOf(b bool) Truth {
	if b {
		return True
	}
	return False
}

// EvaluateCondition evaluates the not, and and or of @media, @supports and @container.
// It calls test with each parenthesis or function that is not itself a
// condition, and gives false for bad syntax.
//
// https://drafts.csswg.org/mediaqueries-4/#evaluating
func EvaluateCondition(tokens []csstoken.Token, test func(*csstoken.Token) Truth) (result Truth, valid bool) {
	term := func(t *csstoken.Token) (Truth, bool) {
		if t.Kind != csstoken.Parens {
			return test(t), t.Kind == csstoken.Function
		}
		if inner, ok := EvaluateCondition(t.Children, test); ok {
			return inner, true
		}
		return test(t), true
	}
	if len(tokens) == 2 && tokens[0].Is("not") {
		result, valid = term(&tokens[1])
		return True - result, valid
	}
	if len(tokens)%2 == 0 || tokens[0].Kind != csstoken.Parens && tokens[0].Kind != csstoken.Function {
		return False, false
	}
	result, valid = term(&tokens[0])
	for i := 1; valid && i < len(tokens); i += 2 {
		var next Truth
		next, valid = term(&tokens[i+1])
		switch {
		case tokens[i].Is("and") && tokens[1].Is("and"):
			result = min(result, next)
		case tokens[i].Is("or") && tokens[1].Is("or"):
			result = max(result, next)
		default:
			valid = false
		}
	}
	return result, valid
}
