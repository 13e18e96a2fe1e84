package page

import (
	"miniagent/dom"
	"miniagent/render/css"
	"miniagent/render/style"
)

// styling is the window's share of media queries and animations.
type styling struct {
	// queries are those that have had a listener, oldest first. They were last evaluated against media.
	queries []*MediaQuery
	media   css.Media
	clock   animationClock
}

// A MediaQuery is what matchMedia returns.
//
// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
type MediaQuery struct {
	dom.EventTarget
	Media css.MediaList

	styles  *style.Engine
	matched bool
}

// Matches evaluates the query now.
func (q *MediaQuery) Matches() bool { return q.Media.Matches(q.styles.Media()) }

// MatchMedia makes a query that reports its changes in the rendering steps.
func (w *Window) MatchMedia(text string) *MediaQuery {
	q := &MediaQuery{Media: css.ParseMedia(text), styles: w.Renderer.Styles}
	q.matched = q.Matches()
	w.styling.remember(q)
	return q
}

// recentQueries is how many queries without listeners are kept, since script may still add one.
const recentQueries = 1024

func (s *styling) remember(q *MediaQuery) {
	if n := len(s.queries); n >= 2*recentQueries && n == cap(s.queries) {
		kept := s.queries[:0]
		for i, old := range s.queries {
			if i >= n-recentQueries || old.HasListeners("change") {
				kept = append(kept, old)
			}
		}
		clear(s.queries[len(kept):])
		s.queries = kept
	}
	s.queries = append(s.queries, q)
}

// https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes
func (w *Window) evaluateMediaQueries() {
	media := w.Renderer.Styles.Media()
	if media == w.styling.media {
		return
	}
	w.styling.media = media
	var changed []*MediaQuery
	for _, q := range w.styling.queries {
		if q.Matches() != q.matched {
			q.matched, changed = !q.matched, append(changed, q)
		}
	}
	for _, q := range changed {
		event := dom.NewEvent("change", 0).As("MediaQueryListEvent", dom.Fields{"media": q.Media.String(), "matches": q.matched})
		w.Agent.Dispatch(&q.EventTarget, event)
	}
}

// matchesMedia evaluates a media query list. An empty one matches.
func (w *Window) matchesMedia(query string) bool {
	return css.ParseMedia(query).Matches(w.Renderer.Styles.Media())
}
