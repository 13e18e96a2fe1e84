package page

// styling is the window's share of media queries and animations.
type styling struct{}

func (w *Window) evaluateMediaQueries() {}

// matchesMedia evaluates a media query list. An empty one matches.
func (w *Window) matchesMedia(query string) bool { return query == "" }
