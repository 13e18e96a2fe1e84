package page

type resizeObservers struct{}

func (w *Window) layOutAndNotifyResizeObservers() { w.Flush() }
