package page

import "time"

type intersectionObservers struct{}

func (w *Window) updateIntersectionObservations(time.Duration) {}
