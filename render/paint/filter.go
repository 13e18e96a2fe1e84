package paint

import (
	"math"

	"miniagent/render/paint/display"
	"miniagent/render/style"
)

// opacityOf includes the opacity filter.
func opacityOf(s *style.Style) float32 {
	opacity := s.Opacity
	for _, f := range s.Filter {
		if f.Name == "opacity" {
			opacity *= min(1, f.Amount)
		}
	}
	return float32(opacity)
}

// filterOf folds the filter property into one blur and one colour matrix.
// https://drafts.fxtf.org/filter-effects/#ShorthandEquivalents
func filterOf(s *style.Style) display.Filter {
	var filter display.Filter
	colors := linearColors(1, 0)
	for _, f := range s.Filter {
		if f.Name == "blur" {
			filter.Blur = float32(math.Hypot(float64(filter.Blur), f.Amount))
		} else if m, ok := colorMatrix(f.Name, float32(f.Amount)); ok {
			colors = compose(m, colors)
			filter.Colors = colors
			// All zeros would stand for no change, and this is as black.
			filter.Colors[0][3] += math.SmallestNonzeroFloat32
		}
	}
	return filter
}

func colorMatrix(name string, amount float32) (display.ColorMatrix, bool) {
	luminance := [4]float32{0.2126, 0.7152, 0.0722}
	same, gray := linearColors(1, 0), display.ColorMatrix{luminance, luminance, luminance}
	switch name {
	case "brightness":
		return linearColors(amount, 0), true
	case "contrast":
		return linearColors(amount, (1-amount)/2), true
	case "invert":
		return linearColors(1-2*min(1, amount), min(1, amount)), true
	case "grayscale":
		return between(same, gray, min(1, amount)), true
	case "saturate":
		return between(gray, same, amount), true
	case "sepia":
		sepia := display.ColorMatrix{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}
		return between(same, sepia, min(1, amount)), true
	case "hue-rotate":
		sin, cos := math.Sincos(float64(amount) * math.Pi / 180)
		m := between(gray, same, float32(cos))
		for i, k := range [9]float32{-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072} {
			m[i/3][i%3] += k * float32(sin)
		}
		return m, true
	}
	return same, false
}

func linearColors(slope, intercept float32) display.ColorMatrix {
	return display.ColorMatrix{{slope, 0, 0, intercept}, {0, slope, 0, intercept}, {0, 0, slope, intercept}}
}

func between(a, b display.ColorMatrix, t float32) display.ColorMatrix {
	for i := range a {
		for j := range a[i] {
			a[i][j] += (b[i][j] - a[i][j]) * t
		}
	}
	return a
}

// compose returns the matrix that applies b and then a.
func compose(a, b display.ColorMatrix) display.ColorMatrix {
	var m display.ColorMatrix
	for i := range m {
		for j := range m[i] {
			m[i][j] = a[i][0]*b[0][j] + a[i][1]*b[1][j] + a[i][2]*b[2][j]
		}
		m[i][3] += a[i][3]
	}
	return m
}
