package style

import (
	"cmp"
	"math"
	"slices"

	"miniagent/dom"
)

// A Keyframe gives properties their values at one point of an effect.
type Keyframe struct {
	// Offset is Unresolved where it was left out. At is where the keyframe falls.
	Offset, At float64
	// Easing applies as far as the next keyframe.
	Easing Easing
	// Values are names of properties with their texts, as script gave them.
	Values [][2]string

	declarations *Declarations
}

// An Effect is keyframes, their timing and their target.
//
// https://drafts.csswg.org/web-animations-1/#keyframe-effects
type Effect struct {
	Timing
	// Target may be nil.
	Target *dom.Node
	Pseudo Pseudo
	// Script is the effect's wrapper.
	Script any

	keyframes []Keyframe
	animation *Animation
	// tracks are the keyframes by property, as computed for the style resolvedFor.
	tracks      []track
	resolvedFor *Style
}

// A track is the values of one longhand, in the order of their offsets.
type track struct {
	property *property
	stops    []stop
}

// A stop has a nil value where it stands for the underlying one.
type stop struct {
	at     float64
	easing Easing
	value  value
}

// SetKeyframes gives an effect keyframes from script.
func (e *Engine) SetKeyframes(effect *Effect, frames []Keyframe) {
	offsets := make([]float64, len(frames))
	for i, frame := range frames {
		offsets[i] = frame.Offset
	}
	spread(offsets)
	// Lists of values by property come with their places, unless offsets were given too.
	placed := slices.ContainsFunc(frames, func(f Keyframe) bool { return f.At > 0 }) &&
		!slices.ContainsFunc(frames, func(f Keyframe) bool { return isResolved(f.Offset) })
	for i := range frames {
		frame := &frames[i]
		if frame.declarations = (&Declarations{source: e.attributeSource()}); !placed {
			frame.At = offsets[i]
		}
		frame.Values = slices.DeleteFunc(frame.Values, func(v [2]string) bool { return !Supports(v[0], v[1]) })
		for _, v := range frame.Values {
			frame.declarations.Set(v[0], v[1], false)
		}
	}
	effect.keyframes, effect.resolvedFor = frames, nil
	effect.Changed()
}

// Keyframes is getKeyframes.
func (f *Effect) Keyframes() []Keyframe {
	if f.keyframes == nil && f.resolvedFor != nil {
		return f.transitionKeyframes()
	}
	frames := slices.Clone(f.keyframes)
	for i := range frames {
		if frame := &frames[i]; frame.Values == nil {
			for _, name := range frame.declarations.Names() {
				if name != "animation-timing-function" {
					frame.Values = append(frame.Values, [2]string{name, frame.declarations.Value(name)})
				}
			}
		}
	}
	return frames
}

func (f *Effect) transitionKeyframes() (frames []Keyframe) {
	t := f.tracks[0]
	for _, s := range t.stops {
		b := derive(f.resolvedFor)
		b.set(t.property, s.value)
		frames = append(frames, Keyframe{Offset: s.at, At: s.at, Values: [][2]string{{t.property.name, t.property.format(b.style)}}})
	}
	return frames
}

// Changed follows a change to the timing or the keyframes.
func (f *Effect) Changed() {
	if a := f.animation; a != nil {
		a.shown.Value = math.Inf(1)
		a.changed(false)
	}
}

// Progress gives the effect's local time, and where it stands then.
func (f *Effect) Progress() (localTime float64, p Progress) {
	if f.animation == nil {
		return Unresolved, f.at(Unresolved, false)
	}
	return f.animation.CurrentTime(), f.animation.progress()
}

// keyframesOf reads an @keyframes rule. Easing is for the keyframes that name none.
func keyframesOf(rule *Rule, easing Easing) []Keyframe {
	frames, timingFunction := []Keyframe{}, "animation-timing-function"
	for _, r := range rule.Rules {
		own, ok := ParseEasing(r.Style.Value(timingFunction))
		if !ok {
			own = easing
		}
		for _, offset := range r.offsets {
			frames = append(frames, Keyframe{Offset: offset, At: offset, Easing: own, declarations: r.Style})
		}
	}
	slices.SortStableFunc(frames, func(a, b Keyframe) int { return cmp.Compare(a.At, b.At) })
	return frames
}

// resolve computes the keyframes against the target's style without animations.
func (f *Effect) resolve(e *Engine, base, parent *Style, implicitEasing Easing) {
	f.tracks, f.resolvedFor = nil, base
	for _, frame := range f.keyframes {
		b := derive(base)
		b.parent, b.engine, b.element, b.pseudo = parent, e, f.Target, f.Pseudo
		list := frame.declarations.parsed()
		for i := range list {
			d := &list[i]
			if d.property == nil || d.important || d.property.group == motionGroup {
				continue
			}
			p := d.property.in(base.Direction)
			b.declare(p, d)
			if p == properties().fontSize {
				b.finishFont()
			}
			f.addStop(p, stop{frame.At, frame.Easing, p.get(b.style)})
		}
	}
	for i := range f.tracks {
		t := &f.tracks[i]
		if t.stops[0].at > 0 {
			t.stops = slices.Insert(t.stops, 0, stop{easing: implicitEasing})
		}
		if t.stops[len(t.stops)-1].at < 1 {
			t.stops = append(t.stops, stop{at: 1})
		}
	}
}

func (f *Effect) addStop(p *property, s stop) {
	i := slices.IndexFunc(f.tracks, func(t track) bool { return t.property == p })
	if i < 0 {
		i, f.tracks = len(f.tracks), append(f.tracks, track{property: p})
	}
	t := &f.tracks[i]
	// In @keyframes, the last of several at one offset wins.
	if last := len(t.stops) - 1; last >= 0 && t.stops[last].at == s.at && f.animation.Kind == CSSAnimation {
		t.stops = t.stops[:last]
	}
	t.stops = append(t.stops, s)
}

// sample gives the track's value at some progress, over the values in s.
func (t *track) sample(progress float64, s *Style) value {
	next := 1
	for next < len(t.stops)-1 && t.stops[next].at <= progress {
		next++
	}
	from, to := t.stops[next-1], t.stops[next]
	if from.value == nil {
		from.value = t.property.get(s)
	}
	if to.value == nil {
		to.value = t.property.get(s)
	}
	at := 1.0
	if to.at > from.at {
		at = from.easing.at((progress-from.at)/(to.at-from.at), false)
	} else if progress < from.at {
		at = 0
	}
	if v, ok := t.property.blend(from.value, to.value, at, s); ok && at != 0 && at != 1 {
		return v
	}
	// An element that comes or goes is shown for the whole of the way.
	if at > 0 && at < 1 && from.value == DisplayNone {
		return to.value
	}
	if at < 0.5 || at < 1 && to.value == DisplayNone {
		return from.value
	}
	return to.value
}
