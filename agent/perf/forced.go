package perf

import (
	"time"

	"miniagent/scheduler/timeline"
)

// A task thrashes if one pair of lines forces layout thrashRepeats times in it,
// or if it forces thrashTotal layouts from different lines. Code that batches
// its reads and writes forces one or two.
const (
	thrashRepeats = 3
	thrashTotal   = 6
)

// A ForcedSite is a line that read geometry after another line had changed the
// page, so that layout had to run at once.
type ForcedSite struct {
	API         string
	Read, Write timeline.Location
	Count       int
	Time        time.Duration // in style and layout
	Thrashing   bool

	inTask int
}

type siteKey struct {
	readURL, writeURL   string
	readLine, writeLine int
}

type forcedLayouts struct {
	sites   []ForcedSite
	index   map[siteKey]int
	touched []int         // the sites that the running task has used
	style   time.Duration // the forced style that led up to the next layout
}

// ForcedSites lists where layout was forced, the most costly first.
func (a *Analysis) ForcedSites() []ForcedSite {
	return longestFirst(a.forced.sites, func(s ForcedSite) time.Duration { return s.Time })
}

func (a *Analysis) addForced(r *timeline.Record) {
	a.Totals.ForcedTime += r.Duration()
	if r.Kind == timeline.Style {
		a.forced.style = r.Duration()
		return
	}
	a.Totals.ForcedLayouts++
	if a.forced.add(r, a.profile.owner.blame(r.Stack), a.profile.owner.blame(r.Write)) {
		a.Totals.Thrashed = true
	}
}

// add reports whether the layout's site is thrashing.
func (f *forcedLayouts) add(layout *timeline.Record, read, write timeline.Location) bool {
	key := siteKey{read.URL, write.URL, read.Line, write.Line}
	i, known := f.index[key]
	if !known {
		if len(f.sites) >= MaxListed {
			return false
		}
		if f.index == nil {
			f.index = map[siteKey]int{}
		}
		i = len(f.sites)
		f.index[key] = i
		f.sites = append(f.sites, ForcedSite{API: layout.Name, Read: read, Write: write})
	}
	site := &f.sites[i]
	if site.inTask == 0 {
		f.touched = append(f.touched, i)
	}
	site.Count++
	site.inTask++
	site.Time += f.style + layout.Duration()
	site.Thrashing = site.Thrashing || site.inTask >= thrashRepeats
	f.style = 0
	return site.Thrashing
}

func (f *forcedLayouts) endTask() {
	for _, i := range f.touched {
		site := &f.sites[i]
		site.Thrashing = site.Thrashing || len(f.touched) >= thrashTotal
		site.inTask = 0
	}
	f.touched, f.style = f.touched[:0], 0
}
