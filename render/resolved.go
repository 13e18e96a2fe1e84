package render

import (
	"strings"

	"miniagent/dom"
	"miniagent/render/layout"
	"miniagent/render/style"
)

// What getComputedStyle gives: computed values, except where the standard asks for what layout made of them.
//
// https://drafts.csswg.org/cssom/#resolved-values

// boxOfPseudo gives the box of an element or of its ::before or ::after, or nil.
func boxOfPseudo(el *dom.Node, pseudo style.Pseudo) *layout.Box {
	b := layout.BoxOf(el)
	if b == nil || pseudo == style.NoPseudo {
		return b
	}
	if pseudo > style.After {
		return nil
	}
	return childInRole(b, layout.Before+layout.Role(pseudo-style.Before))
}

func childInRole(b *layout.Box, role layout.Role) *layout.Box {
	for _, child := range b.Children {
		if child.Role == layout.Anonymous {
			child = childInRole(child, role)
		}
		if child != nil && child.Role == role {
			return child
		}
	}
	return nil
}

// sideIn gives the side that a name such as margin-top ends with, if it has the prefix.
func sideIn(name, prefix string) (int, bool) {
	rest, ok := strings.CutPrefix(name, prefix)
	for side, sideName := range [...]string{"top", "right", "bottom", "left"} {
		if rest == sideName {
			return side, ok
		}
	}
	return 0, false
}

// ValueNeedsLayout reports whether Chromium brings layout up to date to read a property. Style must be.
func (r *Renderer) ValueNeedsLayout(el *dom.Node, pseudo style.Pseudo, property string) (needed bool) {
	if r.Styles.DependsOnLayout(el) {
		return true
	}
	if b := boxOfPseudo(el, pseudo); b != nil && !b.IsFragmented() {
		style.PhysicalLonghands(b.Style, property, func(name string) { needed = needed || dependsOnLayout(b, name) })
	}
	return needed
}

func dependsOnLayout(b *layout.Box, name string) bool {
	switch name {
	case "width", "height", "top", "right", "bottom", "left", "transform", "transform-origin", "perspective-origin", "translate":
		return true
	case "grid-template-columns", "grid-template-rows":
		return b.Kind == layout.Grid
	}
	if side, ok := sideIn(name, "margin-"); ok {
		return !b.Style.Margin[side].IsFixed()
	}
	side, ok := sideIn(name, "padding-")
	return ok && !b.Style.Padding[side].IsFixed()
}

// Value reads a property as getComputedStyle does. It is "" for an element outside the flat tree.
func (r *Renderer) Value(el *dom.Node, pseudo style.Pseudo, property string) string {
	s := r.Styles.Computed(el, pseudo)
	if s == nil {
		return ""
	}
	b := boxOfPseudo(el, pseudo)
	return r.Styles.Value(s, property, func(name string) (string, bool) {
		switch {
		case name == "min-width" && s.MinWidth.IsAuto(), name == "min-height" && s.MinHeight.IsAuto():
			return "0px", b == nil || !style.IsItem(el) && s.AspectRatio == style.Initial().AspectRatio
		case name == "content" && (pseudo == style.Before || pseudo == style.After):
			return "none", s.Content.Items == nil
		case b == nil:
			return "none", name == "transform" && SVGRoot(el) == nil
		case b.IsFragmented():
			return "0px 0px", name == "transform-origin" && s.TransformOrigin == style.Initial().TransformOrigin
		}
		return usedValue(b, name)
	})
}

func formatUnit(u layout.Unit) string { return style.FormatPixels(u.Px()) }

func formatEdge(edges layout.Edges, side int) string {
	return formatUnit([...]layout.Unit{edges.Top, edges.Right, edges.Bottom, edges.Left}[side])
}

func usedValue(b *layout.Box, name string) (string, bool) {
	if !dependsOnLayout(b, name) {
		return "", false
	}
	s, size := b.Style, b.ContentBox()
	if s.BoxSizing == style.BoxSizingBorderBox {
		size = b.BorderBox()
	}
	width, height := b.Size.W.Px(), b.Size.H.Px()
	switch name {
	case "width":
		return formatUnit(size.W), true
	case "height":
		return formatUnit(size.H), true
	case "transform":
		return s.FormatTransform(width, height), true
	case "transform-origin":
		return style.FormatPixels(s.TransformOrigin.X.Resolve(width)) + " " + style.FormatPixels(s.TransformOrigin.Y.Resolve(height)), true
	case "grid-template-columns", "grid-template-rows":
		return b.GridTemplate(name == "grid-template-rows")
	}
	if side, ok := sideIn(name, "margin-"); ok {
		return formatEdge(b.UsedMargins(), side), true
	}
	if side, ok := sideIn(name, "padding-"); ok {
		return formatEdge(b.Padding, side), true
	}
	if side, ok := sideIn(name, ""); ok {
		return usedInset(b, side)
	}
	return "", false
}

func usedInset(b *layout.Box, side int) (string, bool) {
	switch inset := b.Style.Inset[side]; {
	case b.Style.Position == style.PositionStatic, inset.IsFixed(), b.Style.Position == style.PositionSticky && inset.IsAuto():
		return "", false
	case inset.IsAuto():
		return formatEdge(b.UsedInsets(), side), true
	case side == style.Top || side == style.Bottom:
		return style.FormatPixels(inset.Resolve(b.ContainingBlock().H.Px())), true
	default:
		return style.FormatPixels(inset.Resolve(b.ContainingBlock().W.Px())), true
	}
}
