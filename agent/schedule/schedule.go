// Package schedule says how one run of a page differs from the plain one: when
// input comes, when responses arrive, and which task source goes first.
//
// A schedule varies only what the standards leave open. Its text form is the
// replay token that explore prints and --replay takes.
package schedule

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"miniagent/scheduler/timeline"
)

// A Kind is what a Change does.
type Kind uint8

// The kinds of change. N counts from 1, except for Seed.
const (
	// Response makes the answer to the run's Nth request arrive Time later.
	Response Kind = iota
	// Hold keeps Source's Nth task, and so all behind it, waiting for Time.
	Hold
	// Worker makes every task that the Nth worker posts arrive Time later.
	Worker
	// Step plays the Nth step at page time Time.
	Step
	// Pieces has the HTML arrive in pieces, so that it is painted between scripts.
	Pieces
	// Seed seeds Math.random with N.
	Seed
)

// A Change is one difference from the plain run.
type Change struct {
	Kind   Kind
	Source timeline.Source
	N      uint64
	Time   time.Duration
}

// A Schedule is a list of changes. The empty one is the plain run.
type Schedule []Change

const (
	plainToken = "plain"
	// longest keeps the sums of a token's times far from overflowing.
	longest = 1000 * time.Hour
)

var kindNames = map[Kind]string{Response: "response", Worker: "worker", Step: "step", Pieces: "pieces", Seed: "seed"}

func (c Change) name() string {
	if c.Kind == Hold {
		return strings.ToLower(c.Source.String())
	}
	return kindNames[c.Kind]
}

func (c Change) String() string {
	name := c.name() + strconv.FormatUint(c.N, 10)
	time := strconv.FormatFloat(float64(c.Time/time.Microsecond)/1000, 'f', -1, 64) + "ms"
	switch c.Kind {
	case Pieces:
		return c.name()
	case Seed:
		return name
	case Step:
		return name + "@" + time
	}
	return name + "+" + time
}

// String gives the replay token, such as "response3+120ms,timer2+25ms". It keeps
// times to the microsecond.
func (s Schedule) String() string {
	if len(s) == 0 {
		return plainToken
	}
	parts := make([]string, len(s))
	for i, change := range s {
		parts[i] = change.String()
	}
	return strings.Join(parts, ",")
}

// Parse reads a replay token.
func Parse(token string) (Schedule, error) {
	token = strings.ToLower(strings.TrimSpace(token))
	if token == "" || token == plainToken {
		return nil, nil
	}
	syntax := regexp.MustCompile(`^([a-z]+)(\d*)(?:[+@]([\d.]+ms))?$`)
	var s Schedule
	for part := range strings.SplitSeq(token, ",") {
		change, ok := parseChange(syntax.FindStringSubmatch(part))
		if !ok || change.String() != part || change.Time > longest {
			return nil, fmt.Errorf("%q is not part of a replay token; copy the token whole, as explore printed it", part)
		}
		s = append(s, change)
	}
	return s, nil
}

func parseChange(match []string) (c Change, ok bool) {
	if match == nil {
		return c, false
	}
	// A number that does not parse stays zero, and then does not print as it was written.
	c.N, _ = strconv.ParseUint(match[2], 10, 64)
	c.Time, _ = time.ParseDuration(match[3])
	for c.Kind = range kindNames {
		if c.name() == match[1] {
			return c, c.N > 0 || c.Kind >= Pieces
		}
	}
	c.Kind = Hold
	for c.Source = timeline.FromInput; c.Source <= timeline.FromHistory; c.Source++ {
		if c.name() == match[1] {
			return c, c.N > 0
		}
	}
	return c, false
}

// Find gives the first change of a kind.
func (s Schedule) Find(kind Kind) (Change, bool) {
	if i := slices.IndexFunc(s, func(c Change) bool { return c.Kind == kind }); i >= 0 {
		return s[i], true
	}
	return Change{}, false
}

// SeedOr is the schedule's seed for Math.random, or else the given one.
func (s Schedule) SeedOr(plain uint64) uint64 {
	if c, ok := s.Find(Seed); ok {
		return c.N
	}
	return plain
}

// Lateness is how much later than usual the schedule makes the nth response or worker.
func (s Schedule) Lateness(kind Kind, n int) (late time.Duration) {
	for _, c := range s {
		if c.Kind == kind && c.N == uint64(n) {
			late += c.Time
		}
	}
	return late
}

// Slack is how much longer a page that never rests must run for all that was
// put off to catch up. It is in whole seconds, so that like runs end alike. The
// document's own delay puts off the whole run, and needs none.
func (s Schedule) Slack() (slack time.Duration) {
	for _, c := range s {
		if c.Kind <= Worker && (c.Kind != Response || c.N > 1) {
			slack += c.Time
		}
	}
	return (slack + time.Second - 1).Truncate(time.Second)
}
