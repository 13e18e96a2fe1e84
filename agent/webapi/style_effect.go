package webapi

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"miniagent/agent/script"
	"miniagent/dom"
	"miniagent/render/style"
)

// An effectState is what script adds to an effect: its wrapper, and which timings it left at "auto".
type effectState struct {
	object                 *script.Object
	autoDuration, autoFill bool
}

func stateOf(effect *style.Effect) *effectState {
	if effect.Script == nil {
		effect.Script = new(effectState)
	}
	return effect.Script.(*effectState)
}

func (g *Global) wrapEffect(effect *style.Effect) *script.Object {
	return wrapOnce(g, &stateOf(effect).object, "KeyframeEffect", effect)
}

// newEffect reads keyframes from argument i, and options from the next.
func (g *Global) newEffect(target *dom.Node, c script.Call, i int) *style.Effect {
	effect := &style.Effect{Target: target, Timing: style.Timing{Iterations: 1}, Script: &effectState{autoDuration: true, autoFill: true}}
	if _, ok := c.Arg(i + 1).(*script.Object); ok {
		options := c.Dictionary(i + 1)
		updateTiming(c, effect, options)
		if v := options.Get("pseudoElement"); !script.IsNullish(v) {
			var known bool
			if effect.Pseudo, known = style.PseudoNamed(strings.TrimLeft(script.ToString(v), ":")); !known {
				c.Throw("SyntaxError", "A valid pseudo-selector must be null or start with ::.")
			}
		}
		if options.String("composite", "replace") != "replace" {
			g.Scope.Unsupported("animations that add to the underlying value")
		}
	} else if c.Has(i + 1) {
		updateTiming(c, effect, c.ToDictionary(g.Realm.NewObject(script.Field{Name: "duration", Value: c.Arg(i + 1)})))
	}
	g.styles().SetKeyframes(effect, readKeyframes(c, c.Arg(i)))
	return effect
}

// https://drafts.csswg.org/web-animations-1/#update-the-timing-properties-of-an-animation-effect
func updateTiming(c script.Call, effect *style.Effect, options script.Dictionary) {
	t, state := effect.Timing, *stateOf(effect)
	t.Delay, t.EndDelay = options.Float("delay", t.Delay), options.Float("endDelay", t.EndDelay)
	t.IterationStart, t.Iterations = options.Float("iterationStart", t.IterationStart), options.Float("iterations", t.Iterations)
	if v := options.Get("duration"); v != nil {
		if t.Duration, state.autoDuration = v.ToFloat(), v.String() == "auto"; state.autoDuration {
			t.Duration = 0
		}
	}
	if options.Has("direction") {
		names := []string{"normal", "reverse", "alternate", "alternate-reverse"}
		t.Direction = style.PlaybackDirection(slices.Index(names, options.Enum("direction", "PlaybackDirection", names...)))
	}
	if options.Has("fill") {
		names := []string{"none", "forwards", "backwards", "both", "auto"}
		i := slices.Index(names, options.Enum("fill", "FillMode", names...))
		t.Fill, state.autoFill = style.FillMode(i%4), i == 4
	}
	if options.Has("easing") {
		t.Easing = toEasing(c, options.Get("easing"))
	}
	switch sum := t.Delay + t.EndDelay + t.IterationStart; {
	case math.IsNaN(sum) || math.IsInf(sum, 0):
		c.ThrowTypeError("The provided double value is non-finite.")
	case t.IterationStart < 0 || t.Iterations < 0 || math.IsNaN(t.Iterations):
		c.ThrowTypeError("iterationCount must be non-negative.")
	case t.Duration < 0 || math.IsNaN(t.Duration):
		c.ThrowTypeError("duration must be non-negative or auto.")
	}
	effect.Timing, *stateOf(effect) = t, state
}

func toEasing(c script.Call, v script.Value) style.Easing {
	easing, ok := style.ParseEasing(script.ToString(v))
	if !ok {
		c.ThrowTypeError("'" + script.ToString(v) + "' is not a valid value for easing")
	}
	return easing
}

// https://drafts.csswg.org/web-animations-1/#process-a-keyframes-argument
func readKeyframes(c script.Call, v script.Value) []style.Keyframe {
	frames, last := []style.Keyframe{}, 0.0
	if object := c.ToDictionary(v).Object; object != nil && !script.IsIterable(object) {
		frames = readIndexedKeyframes(c, object)
	} else if object != nil {
		for _, item := range c.Realm.Sequence(object) {
			frames = append(frames, readKeyframe(c, c.ToDictionary(item)))
		}
	}
	for _, frame := range frames {
		switch {
		case frame.Offset < 0 || frame.Offset > 1:
			c.ThrowTypeError("Offsets must be null or in the range [0,1].")
		case frame.Offset < last:
			c.ThrowTypeError("Offsets must be monotonically non-decreasing.")
		case !math.IsNaN(frame.Offset):
			last = frame.Offset
		}
	}
	return frames
}

func toOffset(v script.Value) float64 {
	if script.IsNullish(v) {
		return style.Unresolved
	}
	return v.ToFloat()
}

// animatedKeys yields the keys of a keyframe that name properties, with those names, shorthands first.
func animatedKeys(object *script.Object, yield func(key, name string)) {
	keys := object.Keys()
	slices.Sort(keys)
	for _, key := range keys {
		name := propertyNamed(key)
		if key == "cssFloat" {
			name = "float"
		}
		if strings.HasPrefix(key, "--") || !strings.Contains(key, "-") && style.IsProperty(name) {
			yield(key, name)
		}
	}
}

func readKeyframe(c script.Call, d script.Dictionary) style.Keyframe {
	frame := style.Keyframe{Offset: toOffset(d.Get("offset"))}
	if d.Has("easing") {
		frame.Easing = toEasing(c, d.Get("easing"))
	}
	if d.Object != nil {
		animatedKeys(d.Object, func(key, name string) { frame.Values = append(frame.Values, [2]string{name, d.String(key, "")}) })
	}
	return frame
}

// readIndexedKeyframes reads the form that gives a list of values for each property.
func readIndexedKeyframes(c script.Call, object *script.Object) []style.Keyframe {
	list := func(key string) []script.Value {
		v := c.ToDictionary(object).Get(key)
		if items, ok := v.(*script.Object); ok && script.IsIterable(items) {
			return c.Realm.Sequence(items)
		} else if v == nil {
			return nil
		}
		return []script.Value{v}
	}
	frames := []style.Keyframe{}
	animatedKeys(object, func(key, name string) {
		values := list(key)
		for i, v := range values {
			at := 1.0
			if len(values) > 1 {
				at = float64(i) / float64(len(values)-1)
			}
			place, found := slices.BinarySearchFunc(frames, at, func(f style.Keyframe, at float64) int { return cmp.Compare(f.At, at) })
			if !found {
				frames = slices.Insert(frames, place, style.Keyframe{Offset: style.Unresolved, At: at})
			}
			frames[place].Values = append(frames[place].Values, [2]string{name, script.ToString(v)})
		}
	})
	offsets, easings := list("offset"), list("easing")
	for i := range frames {
		if i < len(offsets) {
			frames[i].Offset = toOffset(offsets[i])
		}
		if len(easings) > 0 {
			frames[i].Easing = toEasing(c, easings[i%len(easings)])
		}
	}
	return frames
}

func (g *Global) timingObject(effect *style.Effect, computed bool) *script.Object {
	duration, fill := g.Realm.Float(effect.Duration), g.Realm.String(effect.Fill.String())
	if stateOf(effect).autoDuration && !computed {
		duration = g.Realm.String("auto")
	}
	if stateOf(effect).autoFill && !computed {
		fill = g.Realm.String("auto")
	}
	fields := []script.Field{
		{Name: "delay", Value: effect.Delay}, {Name: "direction", Value: effect.Direction.String()}, {Name: "duration", Value: duration},
		{Name: "easing", Value: effect.Easing.String()}, {Name: "endDelay", Value: effect.EndDelay}, {Name: "fill", Value: fill},
		{Name: "iterationStart", Value: effect.IterationStart}, {Name: "iterations", Value: effect.Iterations},
	}
	if localTime, progress := effect.Progress(); computed {
		fields = append(fields,
			script.Field{Name: "activeDuration", Value: effect.ActiveDuration()}, script.Field{Name: "currentIteration", Value: g.timeValue(progress.Iteration)},
			script.Field{Name: "endTime", Value: effect.EndTime()}, script.Field{Name: "localTime", Value: g.timeValue(localTime)},
			script.Field{Name: "progress", Value: g.timeValue(progress.Value)})
	}
	return g.Realm.NewObject(fields...)
}

func (g *Global) keyframeObject(frame style.Keyframe) *script.Object {
	fields := []script.Field{{Name: "offset", Value: g.timeValue(frame.Offset)}, {Name: "easing", Value: frame.Easing.String()}, {Name: "composite", Value: "auto"}}
	for _, v := range frame.Values {
		fields = append(fields, script.Field{Name: attributeNamed(v[0]), Value: v[1]})
	}
	return g.Realm.NewObject(append(fields, script.Field{Name: "computedOffset", Value: frame.At})...)
}

func effectInterfaces() []script.Interface {
	return []script.Interface{
		{Name: "AnimationEffect", Members: []script.Member{
			script.Method("getTiming", 0, func(g *Global, e *style.Effect, _ script.Call) *script.Object { return g.timingObject(e, false) }),
			script.Method("getComputedTiming", 0, func(g *Global, e *style.Effect, _ script.Call) *script.Object { return g.timingObject(e, true) }),
			script.Action("updateTiming", 0, func(_ *Global, e *style.Effect, c script.Call) {
				updateTiming(c, e, c.Dictionary(0))
				e.Changed()
			}),
		}},
		{Name: "KeyframeEffect", Parent: "AnimationEffect", Members: []script.Member{
			script.Constructor(2, func(g *Global, c script.Call) *style.Effect {
				effect := g.newEffect(script.NullableArg[*dom.Node](c, 0, "Element"), c, 1)
				stateOf(effect).object = c.Object()
				return effect
			}),
			script.Getter("target", func(g *Global, e *style.Effect) *script.Object { return g.wrapNode(e.Target) }),
			script.Getter("pseudoElement", func(_ *Global, e *style.Effect) *string { return nullIfEmpty(e.Pseudo.String()) }),
			script.Getter("composite", func(*Global, *style.Effect) string { return "replace" }),
			script.Method("getKeyframes", 0, func(g *Global, e *style.Effect, _ script.Call) *script.Object {
				return script.ArrayOf(g.Realm, e.Keyframes(), g.keyframeObject)
			}),
			script.Action("setKeyframes", 1, func(g *Global, e *style.Effect, c script.Call) {
				g.styles().SetKeyframes(e, readKeyframes(c, c.Arg(0)))
			}),
		}},
	}
}
