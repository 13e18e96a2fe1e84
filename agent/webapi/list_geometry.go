package webapi

import (
	"slices"

	"miniagent/agent/script"
)

// geometryInterfaces lists everything that reads layout or scrolls.
func geometryInterfaces() []script.Interface {
	return slices.Concat(
		domRectInterfaces(), domMatrixInterfaces(), elementGeometryInterfaces(), scrollingInterfaces(), viewportInterfaces(),
		svgGeometryInterfaces(), resizeObserverInterfaces(), intersectionObserverInterfaces(),
	)
}
