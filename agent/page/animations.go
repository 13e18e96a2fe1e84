package page

import "time"

func (w *Window) updateAnimations(time.Duration) {}

func (w *Window) animationsNeedFrame() bool { return false }
