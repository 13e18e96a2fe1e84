package style

import (
	"slices"
	"strconv"
	"strings"

	"miniagent/dom/csstoken"
	"miniagent/render/css"
)

// MaxGridTracks bounds the tracks of a list, and the numbers of grid lines.
const MaxGridTracks = 10000

func readTrackBreadth(r *reader) (Length, bool) {
	if fr, ok := r.typed(css.Flex, 0); ok {
		return Length{Kind: LengthFlex, Px: fr}, true
	}
	return length(percents, LengthAuto, LengthMinContent, LengthMaxContent).parse(r)
}

func readTrackSize(r *reader) (TrackSize, bool) {
	auto := Length{Kind: LengthAuto}
	switch t := r.peek(); {
	case t.Kind == csstoken.Function && t.Text == "minmax":
		return inside(r, func(r *reader) (TrackSize, bool) {
			bounds, ok := arguments(r, 2, 2, readTrackBreadth)
			if !ok || bounds[0].Kind == LengthFlex {
				return TrackSize{}, false
			}
			return TrackSize{Min: bounds[0], Max: bounds[1]}, true
		})
	case t.Kind == csstoken.Function && t.Text == "fit-content":
		limit, ok := inside(r, readPositiveLength)
		return TrackSize{Min: auto, Max: limit, FitContent: true}, ok
	}
	l, ok := readTrackBreadth(r)
	if l.Kind == LengthFlex {
		return TrackSize{Min: auto, Max: l}, ok
	}
	return TrackSize{Min: l, Max: l}, ok
}

func (t TrackSize) String() string {
	switch {
	case t.FitContent:
		return "fit-content(" + t.Max.String() + ")"
	case t.Min.equal(t.Max), t.Min.IsAuto() && t.Max.Kind == LengthFlex:
		return t.Max.String()
	}
	return "minmax(" + t.Min.String() + ", " + t.Max.String() + ")"
}

func trackSizes() codec[[]TrackSize] {
	return spaceList(codec[TrackSize]{parse: readTrackSize, format: plain(TrackSize.String), equal: func(a, b TrackSize) bool {
		return a.Min.equal(b.Min) && a.Max.equal(b.Max) && a.FitContent == b.FitContent
	}})
}

func trackList() codec[TrackList] {
	return orKeyword(codec[TrackList]{
		parse: func(r *reader) (TrackList, bool) {
			subgrid := r.keyword("subgrid")
			list, ok := readTracks(r, true)
			if subgrid {
				return TrackList{Subgrid: true, text: words("subgrid", list.text)}, ok
			}
			if !slices.ContainsFunc(list.Names, func(names []string) bool { return names != nil }) {
				list.Names = nil
			}
			return list, ok && len(list.Tracks)+len(list.RepeatTracks) > 0
		},
		format: plain(func(l TrackList) string { return l.text }),
		equal:  func(a, b TrackList) bool { return a.text == b.text },
	}, "none", TrackList{})
}

// nameLine adds names to the last line so far.
func (l *TrackList) nameLine(names []string) {
	line := &l.Names[len(l.Tracks)]
	if l.Repeat != NoAutoRepeat && l.RepeatAt == len(l.Tracks) {
		line = &l.NamesAfterRepeat
	}
	*line = append(*line, names...)
}

func (l *TrackList) add(track TrackSize) {
	if len(l.Tracks) < MaxGridTracks {
		l.Tracks, l.Names = append(l.Tracks, track), append(l.Names, nil)
	}
}

func readTracks(r *reader, mayRepeat bool) (TrackList, bool) {
	list := TrackList{Names: make([][]string, 1)}
	var texts []string
	for !r.done() && !r.peek().IsDelim("/") {
		var text string
		var ok bool
		switch t := r.peek(); {
		case t.Kind == csstoken.Brackets:
			var names []string
			names, ok = inside(r, func(r *reader) ([]string, bool) {
				names, _ := several(r, (*reader).customIdent)
				return names, true
			})
			list.nameLine(names)
			text = t.String()
		case t.Kind == csstoken.Function && t.Text == "repeat" && mayRepeat:
			text, ok = inside(r, list.readRepeat)
		default:
			var track TrackSize
			track, ok = readTrackSize(r)
			list.add(track)
			text = track.String()
		}
		if !ok {
			return list, false
		}
		texts = append(texts, text)
	}
	list.text = strings.Join(texts, " ")
	return list, true
}

func (l *TrackList) readRepeat(r *reader) (text string, ok bool) {
	const autoRepeats = "auto-fill auto-fit"
	count, counted := r.integer(1)
	auto, isAuto := r.oneOf(autoRepeats)
	if counted == isAuto || !r.delim(",") || isAuto && l.Repeat != NoAutoRepeat {
		return "", false
	}
	inner, ok := readTracks(r, false)
	if !ok || len(inner.Tracks) == 0 {
		return "", false
	}
	if isAuto {
		l.Repeat, l.RepeatAt, l.RepeatTracks, l.RepeatNames = AutoFill+AutoRepeat(auto), len(l.Tracks), inner.Tracks, inner.Names
		hasFixedSize := func(t TrackSize) bool { return !t.FitContent && (t.Min.IsNumeric() || t.Max.IsNumeric()) }
		return "repeat(" + word(autoRepeats, auto) + ", " + inner.text + ")", slices.ContainsFunc(inner.Tracks, hasFixedSize)
	}
	for i := 0; i < count && len(l.Tracks) < MaxGridTracks; i++ {
		for j, track := range inner.Tracks {
			l.nameLine(inner.Names[j])
			l.add(track)
		}
		l.nameLine(inner.Names[len(inner.Tracks)])
	}
	return "repeat(" + strconv.Itoa(count) + ", " + inner.text + ")", true
}

func gridAreas() codec[*GridAreas] {
	return canonical(orKeyword(codec[*GridAreas]{
		parse:  readGridAreas,
		format: plain(func(a *GridAreas) string { return a.text }),
		equal:  func(a, b *GridAreas) bool { return a == b || a != nil && b != nil && a.text == b.text },
	}, "none", nil))
}

func readGridAreas(r *reader) (*GridAreas, bool) {
	grid := &GridAreas{}
	var rows []string
	index, cells := map[string]int{}, map[string]int{}
	for t, ok := r.take(csstoken.String); ok; t, ok = r.take(csstoken.String) {
		names := areaCells(t.Text)
		if len(names) == 0 || grid.Rows > 0 && len(names) != grid.Columns {
			return nil, false
		}
		for column, name := range names {
			if name == "." {
				continue
			}
			if cells[name]++; cells[name] == 1 {
				index[name] = len(grid.Areas)
				grid.Areas = append(grid.Areas, GridArea{Name: name, RowStart: grid.Rows, ColumnStart: column})
			}
			a := &grid.Areas[index[name]]
			a.RowEnd, a.ColumnStart, a.ColumnEnd = grid.Rows+1, min(a.ColumnStart, column), max(a.ColumnEnd, column+1)
		}
		grid.Rows, grid.Columns = grid.Rows+1, len(names)
		rows = append(rows, csstoken.Quote(strings.Join(names, " ")))
	}
	grid.text = strings.Join(rows, " ")
	return grid, grid.Rows > 0 && !slices.ContainsFunc(grid.Areas, func(a GridArea) bool {
		return cells[a.Name] != (a.RowEnd-a.RowStart)*(a.ColumnEnd-a.ColumnStart)
	})
}

// areaCells cuts a row into names, with "." for each run of dots.
func areaCells(row string) (cells []string) {
	for field := range strings.FieldsSeq(row) {
		for field != "" {
			if field[0] == '.' {
				cells, field = append(cells, "."), strings.TrimLeft(field, ".")
				continue
			}
			name, _, _ := strings.Cut(field, ".")
			cells, field = append(cells, name), field[len(name):]
		}
	}
	return cells
}

func gridAutoFlow() codec[GridAutoFlow] {
	return canonical(simple(func(r *reader) (GridAutoFlow, bool) {
		dense := r.keyword("dense")
		axis, hasAxis := r.oneOf("row column")
		dense = dense || hasAxis && r.keyword("dense")
		return GridAutoFlow{Column: axis == 1, Dense: dense}, dense || hasAxis
	}, func(f GridAutoFlow) string {
		return words(when(f.Column, "column"), when(f == GridAutoFlow{}, "row"), when(f.Dense, "dense"))
	}))
}

func gridLine() codec[GridLine] {
	return orKeyword(simple(func(r *reader) (l GridLine, ok bool) {
		for !r.done() && !r.peek().IsDelim("/") {
			if !l.Span && r.keyword("span") {
				l.Span = true
			} else if index, ok := r.integer(-unbounded); ok && l.Index == 0 && index != 0 {
				l.Index = max(-MaxGridTracks, min(index, MaxGridTracks))
			} else if name, named := r.customIdent(); named && !ok && l.Name == "" && name != "auto" && name != "span" {
				l.Name = name
			} else {
				return l, false
			}
		}
		ok = l.Index != 0 || l.Name != ""
		if l.Span && l.Index == 0 {
			l.Index = 1
		}
		return l, ok && (!l.Span || l.Index > 0)
	}, func(l GridLine) string {
		implied := l.Index == 0 || l.Span && l.Index == 1 && l.Name != ""
		return words(when(l.Span, "span"), when(!implied, strconv.Itoa(l.Index)), l.Name)
	}), "auto", GridLine{})
}
