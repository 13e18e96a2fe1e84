package explore

import (
	"slices"
	"time"

	"miniagent/agent/report"
	"miniagent/agent/schedule"
	"miniagent/agent/steps"
	"miniagent/scheduler"
	"miniagent/tasksources"
)

const (
	// justAfter puts an input inside the task that it is aimed at.
	justAfter = 50 * time.Microsecond
	// scoutLonger covers the time that the later steps would have taken.
	scoutLonger = time.Second
)

// A window is the stretch of the page's life in which one step can come.
type window struct {
	step        uint64
	from, until time.Duration
	aimed       []schedule.Schedule // the most promising first
}

func interacts(step steps.Step) bool {
	switch step.Verb {
	case steps.Click, steps.Drag, steps.Type, steps.Press, steps.Fill:
		return true
	case steps.Raw:
		return step.Input.Kind == tasksources.MouseDown || step.Input.Kind == tasksources.KeyDown
	}
	return false
}

// searchTiming moves each input across its window, in at most so many runs.
func (s *search) searchTiming(runs int, result *report.Exploration) {
	var movable []int
	for i, step := range s.plan.Steps {
		if interacts(step) && i < len(s.plain.log.stepTimes) {
			movable = append(movable, i)
		}
	}
	// Each step costs a run to scout, so a very long list is sampled.
	if most := max(runs/3, 1); len(movable) > most {
		s.random.Shuffle(len(movable), func(i, j int) { movable[i], movable[j] = movable[j], movable[i] })
		movable = movable[:most]
		slices.Sort(movable)
	}
	windows := inParallel(movable, s.scout)
	var aims [][]schedule.Schedule
	for _, w := range windows {
		aims = append(aims, w.aimed)
		result.Search.Until = max(result.Search.Until, report.MillisOf(w.until))
	}
	aimed := takeInTurn(aims, (runs+1)/2)
	all := s.try(slices.Concat(aimed, s.spread(windows, runs-len(aimed))))
	result.Search.Steps, result.Search.TimingRuns, result.Search.AimedRuns = len(windows), len(all), len(aimed)

	worst := s.plain
	var sampled []report.Millis
	for i, r := range all {
		if r.partial {
			result.Search.Unfinished++
			continue
		}
		result.Worst.Raise(r.figures)
		if inp, ok := r.figures.INP(); ok && i >= len(aimed) {
			sampled = append(sampled, inp)
		}
		if r.figures.WorseINP(worst.figures) {
			worst = r
		}
		if len(r.errors) > 0 && len(s.plain.errors) == 0 {
			result.AddTimingError(r.errors[0], s.describeMove(r.schedule), r.schedule.String())
		}
	}
	if worst != s.plain {
		worst = s.examine(worst.schedule)
	}
	result.SetWorstINP(worst.report, sampled, s.describeMove(worst.schedule), worst.schedule.String())
}

// scout finds a step's window, and the tasks in it that would delay the step.
// Until the step comes, a run is the same as one that ends with the step before.
func (s *search) scout(index int) window {
	before := schedule.Before(s.plan.Steps, index)
	look := func(changes ...schedule.Change) *log {
		return s.run(trial{schedule: changes, detailed: true, scout: true, steps: before, longer: scoutLonger}).log
	}
	seen := look()
	w := window{step: uint64(index + 1), from: seen.lastInput}
	if len(seen.stepTimes) > 0 {
		w.from = max(w.from, seen.stepTimes[len(seen.stepTimes)-1])
	}
	w.until = max(seen.end, s.plain.log.stepTimes[index], w.from+steps.Pause)

	whole := w.aimAt(seen.longest(w.from, scheduler.Never))
	if len(before) == 0 && len(seen.longest(0, seen.loaded+2*tasksources.FrameInterval)) > 0 {
		// Here the page works before its first paint. On a slower connection,
		// a person would see it sooner, and could press something.
		pieces := schedule.Change{Kind: schedule.Pieces}
		seen = look(pieces)
		loading := w.aimAt(seen.longest(0, seen.loaded+2*tasksources.FrameInterval), pieces)
		whole = takeInTurn([][]schedule.Schedule{whole, loading}, len(whole)+len(loading))
	}
	w.aimed = whole
	return w
}

// aimAt makes two schedules for each task, as a step whose target must first be
// scrolled to takes a moment longer to land.
func (w *window) aimAt(tasks []event, with ...schedule.Change) (aimed []schedule.Schedule) {
	for _, task := range tasks {
		for _, at := range [...]time.Duration{task.start + justAfter, task.start + justAfter - steps.Reaction} {
			aimed = append(aimed, append(slices.Clone(with), w.move(max(at, w.from))))
		}
	}
	return aimed
}

func (w *window) move(at time.Duration) schedule.Change {
	return schedule.Change{Kind: schedule.Step, N: w.step, Time: at.Truncate(time.Microsecond)}
}

// spread samples each window evenly: one time, at random, in each equal part of it.
func (s *search) spread(windows []window, runs int) (sampled []schedule.Schedule) {
	for i, w := range windows {
		parts := (runs + len(windows) - 1 - i) / len(windows)
		for part := range parts {
			share := (float64(part) + s.random.Float64()) / float64(parts)
			sampled = append(sampled, schedule.Schedule{w.move(w.from + time.Duration(share*float64(w.until-w.from)))})
		}
	}
	return sampled
}

func (s *search) describeMove(changes schedule.Schedule) *report.Move {
	move, ok := changes.Find(schedule.Step)
	if !ok {
		return nil
	}
	_, inPieces := changes.Find(schedule.Pieces)
	return &report.Move{Step: s.plan.Steps[move.N-1].Spelling, Time: report.MillisOf(move.Time), SlowDocument: inPieces}
}
