package lab

import (
	"time"

	"miniagent/agent/process"
	"miniagent/scheduler/timeline"
)

// longestPause is how much of an idle stretch is sat through, in wall time, when
// the past is played again.
const longestPause = 500 * time.Millisecond

// A transport decides which moment is shown. In the present it paces the page.
// In the past the page is paused, and the transport moves through its history.
type transport struct {
	tab     *tab
	speed   float64
	grain   process.Grain
	playing bool

	rewound  bool
	position int           // if rewound
	time     time.Duration // likewise

	paces    int  // how many the page has been sent
	stepping bool // the last of them was a step, and it has not ended
	stepped  bool // a step has ended since the timeline last looked
}

func (t *transport) load(tab *tab) {
	*t = transport{tab: tab, speed: t.speed, grain: t.grain, playing: true}
}

// at is the position and page time that are shown.
func (t *transport) at() (int, time.Duration) {
	if t.rewound {
		return t.position, t.time
	}
	return t.tab.history.End(), t.present()
}

func (t *transport) present() time.Duration { return max(t.tab.status.Now, t.tab.history.EndTime()) }

// pace is what the page should be doing, steps apart.
func (t *transport) pace() process.Pace {
	if !t.playing || t.rewound {
		return process.Pace{}
	}
	return process.Pace{Speed: t.speed}
}

func (t *transport) tell(pace process.Pace) {
	t.paces++
	t.stepping = pace.Until != 0
	t.tab.send(process.Control{Pace: &pace})
}

func (t *transport) setPlaying(playing bool) {
	if playing && !t.rewound && t.tab.ending != nil {
		t.seek(t.tab.history.Start())
	}
	t.playing = playing
	t.tell(t.pace())
}

func (t *transport) setSpeed(speed float64) {
	t.speed = speed
	t.tell(t.pace())
}

// seek pauses, and shows the page as it was at a position.
func (t *transport) seek(position int) {
	h := t.tab.history
	if t.playing || t.stepping {
		t.setPlaying(false)
	}
	t.position, t.time = min(max(position, h.Start()), h.End()), h.StartTime()
	t.rewound = true
	for _, r := range h.Before(t.position) {
		if r.Thread == timeline.Main {
			t.time = r.Time
			break
		}
	}
}

// seekTime is seek for a page time.
func (t *transport) seekTime(at time.Duration) {
	at = max(at, t.tab.history.StartTime())
	t.seek(t.tab.history.PositionAt(at))
	t.time, t.rewound = at, at < t.present()
}

// toPresent leaves the past, and lets the page go on if the transport is playing.
func (t *transport) toPresent() {
	t.rewound = false
	t.playing = t.playing && t.tab.ending == nil
	t.tell(t.pace())
}

func (t *transport) stopsAt(grain process.Grain, r *timeline.Record) bool {
	return grain.StopsAt(r) && (r.Kind != timeline.Line || !t.tab.helper(r.Stack.Top().URL))
}

func (t *transport) stepForward() {
	t.playing, t.stepped = false, t.rewound
	if h := t.tab.history; t.rewound {
		for position, r := range h.After(t.position) {
			if t.stopsAt(t.grain, r) {
				t.seek(position + 1)
				t.rewound = t.position < h.End()
				return
			}
		}
		t.rewound = false
	}
	if t.tab.ending == nil {
		t.tell(process.Pace{Speed: 1, Until: t.grain})
	}
}

func (t *transport) stepBack() {
	from, _ := t.at()
	t.stepped = true
	for position, r := range t.tab.history.Before(from - 1) {
		if t.stopsAt(t.grain, r) {
			t.seek(position + 1)
			return
		}
	}
	t.seek(0)
}

// advance lets wall time pass, and reports whether that moved the transport.
func (t *transport) advance(elapsed time.Duration) bool {
	h, status := t.tab.history, t.tab.status
	switch {
	case t.rewound && t.position < h.Start():
		t.position, t.time = h.Start(), h.StartTime()
	case t.rewound && t.playing:
		t.time += time.Duration(float64(min(elapsed, longestPause)) * t.speed)
		if next := h.At(t.position); next != nil && len(h.StateAt(t.position).Running) == 0 {
			t.time = max(t.time, next.Time-time.Duration(float64(longestPause)*t.speed))
		}
		if t.position = max(t.position, h.PositionAt(t.time)); t.position == h.End() {
			t.toPresent()
		}
	case t.tab.ending != nil && (t.stepping || t.playing):
		t.playing, t.stepping = false, false
	case t.stepping && status.Paused && status.Paces == t.paces:
		t.stepping, t.stepped = false, true
		if last := h.At(h.End() - 1); last != nil && t.grain.StopsAt(last) && !t.stopsAt(t.grain, last) {
			t.stepForward()
		}
	default:
		return false
	}
	return true
}
