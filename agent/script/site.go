package script

import "miniagent/agent/cost"

// An opClass is a kind of operation that the rewriter counts in source code.
type opClass uint8

const (
	arithmetic opClass = iota
	division
	remainder // of a number beyond the small integers
	branch
	property // with a name
	element  // of a list
	keyed    // an element or a lookup: the source does not say
	lookup   // of a property by a computed name
	call
	method
	iteration   // a step through an iterable
	enumeration // a step of for-in
	pause       // a yield or an await
	allocation
	closure
	retention // an allocation that is stored, so may outlive a collection
	concatenation
	conversion // between a number and text
	opClasses
)

// A tier stands for the V8 compiler that would be running a function by now.
type tier uint8

const (
	cold tier = iota
	warm
	hot
	tiers
)

// A function changes tier when it has run this many times its own size.
const (
	warmAfter = 512
	hotAfter  = 8192
)

// classOps gives what each class is charged as, by tier. Work that V8 leaves to
// its runtime costs the same in all three.
var classOps = [opClasses][tiers]cost.Op{
	arithmetic:    {cost.Cold, cost.Warm, cost.HotArithmetic},
	division:      {cost.Cold, cost.Warm, cost.HotDivision},
	branch:        {cost.Cold, cost.Warm, cost.HotBranch},
	property:      {cost.ColdProperty, cost.WarmProperty, cost.HotProperty},
	element:       {cost.ColdProperty, cost.WarmProperty, cost.HotElement},
	keyed:         {cost.ColdProperty, cost.WarmProperty, cost.HotKeyed},
	call:          {cost.ColdCall, cost.WarmCall, cost.HotCall},
	method:        {cost.ColdCall, cost.WarmCall, cost.HotMethod},
	iteration:     {cost.ColdCall, cost.WarmCall, cost.HotIteration},
	remainder:     inAllTiers(cost.Remainder),
	lookup:        inAllTiers(cost.Lookup),
	enumeration:   inAllTiers(cost.Key),
	pause:         inAllTiers(cost.Pause),
	allocation:    {cost.Allocation, cost.Allocation, cost.HotAllocation},
	closure:       inAllTiers(cost.Closure),
	retention:     inAllTiers(cost.Retention),
	concatenation: inAllTiers(cost.Concatenation),
	conversion:    inAllTiers(cost.Conversion),
}

func inAllTiers(op cost.Op) [tiers]cost.Op { return [tiers]cost.Op{op, op, op} }

// A block is a stretch of code that is taken to run as a whole.
type block struct {
	counts [opClasses]float32
	// progress marks code that gets somewhere, so is no part of a busy-wait: it
	// stores a property, makes an object or counts a loop.
	progress bool
}

func (b *block) total() (ops float32) {
	for _, n := range b.counts {
		ops += n
	}
	return ops
}

// worthATick reports whether the error of guessing whether the block runs would
// outweigh the time that a tick takes.
func (b *block) worthATick() bool {
	return b.total()+4*(b.counts[allocation]+b.counts[closure]+b.counts[concatenation]+b.counts[lookup]) >= 8
}

// absorb counts a block that has no tick as if it ran half of the time.
func (b *block) absorb(other *block) {
	for class, n := range other.counts {
		b.counts[class] += n / 2
	}
	b.progress = b.progress || other.progress
}

type siteKind uint8

const (
	plainSite siteKind = iota
	entrySite          // a function starts
	waitSite           // a turn of a loop that only the clock can end
	lineSite           // a statement starts; free, and only for Line records
)

// A site is a block with a tick, which charges for it each time that it runs.
type site struct {
	ns       [tiers]float32 // on the reference device
	ops      float32
	function int32
	kind     siteKind
	inLoop   bool
	block
}

func (s *site) price(weights *cost.Weights) {
	s.ops = max(s.total(), 1)
	for t := range tiers {
		for class, n := range s.counts {
			// The conversion keeps the multiplication from fusing with the sum on
			// some processors, and so keeps page time the same on all.
			s.ns[t] += float32(n * float32(weights[classOps[class][t]]))
		}
	}
}
