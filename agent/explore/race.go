package explore

import (
	"slices"
	"time"

	"miniagent/agent/report"
	"miniagent/agent/schedule"
)

// maxShrinks bounds the work on differences that turn out to be no race.
const maxShrinks = 4 * maxRaces

// findRaces reports each place that differs once, by the simplest run that shows it.
func (o *orderSearch) findRaces(runs []*run, result *report.Exploration) {
	explained := map[string]bool{}
	unexplained := func(d report.Difference) bool { return !explained[d.Place] }
	shrinks := 0
	for _, r := range runs {
		differences := o.differences(r)
		i := slices.IndexFunc(differences, unexplained)
		if i < 0 {
			continue
		}
		if shrinks++; shrinks > maxShrinks || len(result.Races) == maxRaces {
			result.Search.MoreRaces = true
			return
		}
		if race, ok := o.shrink(r, differences[i].Place); ok {
			result.Races = append(result.Races, race)
			for _, d := range race.Differences {
				explained[d.Place] = true
			}
		}
	}
}

// differences compares a run with the plain one, if the two can be compared.
func (o *orderSearch) differences(r *run) []report.Difference {
	// A click on a control that was disabled is one that a person would not have made.
	if r.page == nil || r.received != o.plain.received && !r.partial {
		return nil
	}
	// Unless seeds often gave the same order, random text cannot be told from a race.
	if _, seeded := r.schedule.Find(schedule.Seed); seeded && o.repeatedSeedOrders < seedRuns/2 {
		return nil
	}
	return o.volatile.compare(o.plain.page, r.page)
}

func (o *orderSearch) differsAt(r *run, place string) bool {
	return slices.ContainsFunc(o.differences(r), func(d report.Difference) bool { return d.Place == place })
}

// shrink drops the changes that a difference does not need, and makes the rest as
// short as they can be. The swaps that then tip the result are its cause.
func (o *orderSearch) shrink(found *run, place string) (report.Race, bool) {
	racy := o.examine(found.schedule)
	for i := len(racy.schedule) - 1; i >= 0 && len(racy.schedule) > 1; i-- {
		if r := o.examine(slices.Delete(slices.Clone(racy.schedule), i, i+1)); o.differsAt(r, place) {
			racy = r
		}
	}
	var causes []string
	for i := range racy.schedule {
		var sound *run
		if racy, sound = o.shorten(racy, i, place); !o.differsAt(racy, place) {
			return report.Race{}, false
		}
		if cause, ok := describeSwap(sound.log, racy.log, racy.schedule[i]); ok && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	if causes == nil {
		// Only times have changed, and no order.
		o.volatile.learn(o.plain.page, racy.page, volatileText)
		return report.Race{}, false
	}
	return report.NewRace(causes, o.differences(racy), racy.schedule.String()), true
}

// shorten finds, to the millisecond, where one change of a racy run begins to
// matter, and returns the runs on either side. The runs on the way also show
// which numbers on the page only measure the delay.
func (o *orderSearch) shorten(racy *run, i int, place string) (shortest, sound *run) {
	with := func(late time.Duration) *run {
		changes := slices.Clone(racy.schedule)
		changes[i].Time = late
		r := o.examine(changes)
		o.learnFrom(r)
		return r
	}
	sound = o.examine(slices.Delete(slices.Clone(racy.schedule), i, i+1))
	if racy.schedule[i].Kind == schedule.Seed {
		return racy, sound
	}
	for low, high := time.Duration(0), racy.schedule[i].Time; high-low > time.Millisecond; {
		middle := ((low + high) / 2).Truncate(time.Millisecond)
		if r := with(middle); o.differsAt(r, place) {
			racy, high = r, middle
		} else {
			sound, low = r, middle
		}
	}
	with(racy.schedule[i].Time + time.Millisecond)
	return racy, sound
}
