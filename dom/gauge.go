package dom

import "golang.org/x/net/html/atom"

// A Gauge has the numbers of a meter or progress element, each within its bounds.
type Gauge struct{ Min, Max, Value, Low, High, Optimum float64 }

// Gauge reads the attributes of a meter or progress element.
func (n *Node) Gauge() Gauge {
	g := Gauge{Max: n.FloatAttr("max", 1)}
	if n.Tag == atom.Meter {
		g.Min = n.FloatAttr("min", 0)
		g.Max = max(g.Min, g.Max)
	} else if g.Max <= 0 {
		g.Max = 1
	}
	within := func(name string, fallback, least float64) float64 {
		return max(least, min(g.Max, n.FloatAttr(name, fallback)))
	}
	g.Value, g.Low, g.Optimum = within("value", 0, g.Min), within("low", g.Min, g.Min), within("optimum", (g.Min+g.Max)/2, g.Min)
	g.High = within("high", g.Max, g.Low)
	return g
}

// RangeFraction is how far along a slider, meter or progress bar is, from 0 to
// 1. It is -1 for an indeterminate progress bar.
func (n *Node) RangeFraction() float64 {
	g := n.Gauge()
	if n.Tag == atom.Input {
		g.Min, g.Max = n.ValueRange()
		g.Value = n.ValueAsNumber()
	}
	switch {
	case n.IsIndeterminate():
		return -1
	case g.Max <= g.Min:
		return 0
	}
	return (g.Value - g.Min) / (g.Max - g.Min)
}

// MeterRegion is how many regions a meter's value is from its optimum: 0, 1 or 2.
func (n *Node) MeterRegion() int {
	g := n.Gauge()
	region := func(value float64) int {
		if value < g.Low {
			return 0
		} else if value > g.High {
			return 2
		}
		return 1
	}
	distance := region(g.Value) - region(g.Optimum)
	return max(distance, -distance)
}
