package explore

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"miniagent/agent/report"
)

// A volatility says how much of a fact follows the clock or Math.random, and so
// may differ between runs without any race.
type volatility uint8

const (
	steady volatility = iota
	volatileNumbers
	volatileText
)

// volatiles has the facts that are known to be volatile.
type volatiles map[path]volatility

var numbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d+([.,:]\d+)*(e-?\d+)?`) })

func withoutNumbers(text string) string { return numbers().ReplaceAllLiteralString(text, "0") }

// learn takes the differences between two states as volatile, up to a degree.
func (v volatiles) learn(a, b *pageState, most volatility) {
	if a == b {
		return
	}
	for at, pair := range differences(a.facts, b.facts) {
		degree := volatileText
		if withoutNumbers(pair[0].text) == withoutNumbers(pair[1].text) {
			degree = volatileNumbers
		}
		if degree <= most {
			v[at] = max(v[at], degree)
		}
	}
}

// differences pairs the facts that are not the same in both lists. One that is
// missing from a list is the zero fact.
func differences(a, b []fact) map[path][2]fact {
	pairs := make(map[path][2]fact, len(a))
	for _, f := range a {
		pairs[f.path] = [2]fact{f}
	}
	for _, f := range b {
		if before := pairs[f.path][0]; before.text == f.text {
			delete(pairs, f.path)
		} else {
			pairs[f.path] = [2]fact{before, f}
		}
	}
	return pairs
}

// steadyFacts is a state without what is volatile.
func (v volatiles) steadyFacts(state *pageState) []fact {
	facts := make([]fact, 0, len(state.facts))
	for _, f := range state.facts {
		switch v[f.path] {
		case volatileNumbers:
			f.text = withoutNumbers(f.text)
		case volatileText:
			continue
		}
		facts = append(facts, f)
	}
	return facts
}

// compare lists the places whose steady text differs, in document order.
func (v volatiles) compare(plain, other *pageState) (found []report.Difference) {
	if plain == other {
		return nil
	}
	a, b := v.steadyFacts(plain), v.steadyFacts(other)
	// The same words in other elements look the same to a person.
	if textOf(a, "") == textOf(b, "") {
		return nil
	}
	pairs := differences(a, b)
	seen := map[string]bool{}
	for _, f := range slices.Concat(a, b) {
		if _, differs := pairs[f.path]; !differs || seen[f.place] {
			continue
		}
		if seen[f.place] = true; textOf(a, f.place) != textOf(b, f.place) {
			found = append(found, report.NewDifference(f.place, textOf(plain.facts, f.place), textOf(other.facts, f.place)))
		}
		if len(found) == maxDifferences {
			break
		}
	}
	return found
}

// maxDifferences is how many places one race lists.
const maxDifferences = 20

// textOf joins the text of a place, or of all places if it is empty.
func textOf(facts []fact, place string) string {
	var words []string
	for _, f := range facts {
		if place == "" || f.place == place {
			words = append(words, f.text)
		}
	}
	return strings.Join(words, " ")
}
