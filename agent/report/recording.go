package report

import (
	"bytes"
	"cmp"
	"fmt"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"time"

	"miniagent/render/paint/display"
	"miniagent/render/paint/raster"
	"miniagent/scheduler/timeline"
)

const (
	// MaxSpans bounds a Recording. Each time that it is full, it drops the
	// shortest spans, and keeps no more that are so short.
	MaxSpans = 250_000
	// maxPictures is how many frames a Recording holds, spread over the run.
	maxPictures = 240
	// filmstripLength is how many of them a filmstrip shows.
	filmstripLength = 24
	thumbnailSide   = 400
)

// A Picture is a frame that a page painted, and its viewport in CSS pixels.
type Picture struct {
	Time          time.Duration
	Width, Height int
	List          *display.List
}

// A Recording is a sink that keeps the spans and frames of a run, for a trace,
// an HTML report or a screenshot. The zero value is ready to use.
type Recording struct {
	// URL is that of the first document.
	URL string

	spans    []timeline.Record // finished spans, samples, and a few moments
	open     []timeline.Record
	now      time.Duration
	shortest time.Duration // of the spans that are kept
	pictures []Picture
	spacing  time.Duration // of the pictures that are kept
}

// Record implements timeline.Sink.
func (rec *Recording) Record(r *timeline.Record) {
	rec.now = max(rec.now, r.Time)
	switch {
	case r.Kind == timeline.Microtask:
	case r.Edge == timeline.Begin:
		rec.open = append(rec.open, *r)
	case r.Edge == timeline.End:
		rec.open = slices.DeleteFunc(rec.open, func(open timeline.Record) bool { return open.ID == r.ID })
		rec.keep(*r)
	case r.Kind == timeline.Sample:
		rec.sample(*r)
	case r.Kind == timeline.Navigation:
		rec.URL = cmp.Or(rec.URL, r.Text)
	case r.Kind == timeline.UserTiming, r.Kind == timeline.Step, r.Kind == timeline.Lifecycle, r.Kind == timeline.ThreadStarted:
		moment := *r
		moment.Start = r.Time
		rec.keep(moment)
	}
}

// sample makes a span of a sample, or lengthens the one before if it goes on from it.
func (rec *Recording) sample(r timeline.Record) {
	// A forced layout has its own stack, and its time is not the script's.
	if n := len(rec.open); n > 0 && (rec.open[n-1].Kind == timeline.Style || rec.open[n-1].Kind == timeline.Layout) {
		return
	}
	r.Start = r.Time - r.Delay
	if n := len(rec.spans); n > 0 {
		last := &rec.spans[n-1]
		if last.Kind == timeline.Sample && last.Parent == r.Parent && last.Time >= r.Start && slices.Equal(last.Stack, r.Stack) {
			last.Time = r.Time
			return
		}
	}
	rec.keep(r)
}

func (rec *Recording) keep(r timeline.Record) {
	for len(rec.spans) >= MaxSpans && rec.shortest <= rec.now {
		rec.shortest = max(2*rec.shortest, 10*time.Microsecond)
		rec.spans = slices.DeleteFunc(rec.spans, rec.tooShort)
	}
	if !rec.tooShort(r) && len(rec.spans) < MaxSpans {
		rec.spans = append(rec.spans, r)
	}
}

func (rec *Recording) tooShort(r timeline.Record) bool {
	return r.Duration() < rec.shortest && r.Kind != timeline.ThreadStarted && r.Kind != timeline.Step && r.Kind != timeline.Lifecycle
}

// finished lists the spans, outer before inner, with any that a run that was cut
// short has left open.
func (rec *Recording) finished() []timeline.Record {
	spans := slices.Clone(rec.spans)
	for _, open := range rec.open {
		open.Edge, open.Time = timeline.End, rec.now
		spans = append(spans, open)
	}
	slices.SortStableFunc(spans, func(a, b timeline.Record) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.Time, a.Time), cmp.Compare(a.ID-1, b.ID-1))
	})
	return spans
}

// AddPicture keeps a frame. The latest is always kept; when there are too many,
// the earlier ones are thinned out evenly.
func (rec *Recording) AddPicture(p Picture) {
	if n := len(rec.pictures); n >= 2 && rec.pictures[n-1].Time-rec.pictures[n-2].Time < rec.spacing {
		rec.pictures = rec.pictures[:n-1]
	}
	rec.pictures = append(rec.pictures, p)
	if len(rec.pictures) > maxPictures {
		rec.pictures = spread(rec.pictures, maxPictures/2)
		rec.spacing = (p.Time - rec.pictures[0].Time) / (maxPictures / 2)
	}
}

// spread picks n pictures evenly, with the first and the last.
func spread(pictures []Picture, n int) []Picture {
	if len(pictures) <= n {
		return pictures
	}
	picked := make([]Picture, n)
	for i := range picked {
		picked[i] = pictures[i*(len(pictures)-1)/(n-1)]
	}
	return picked
}

// WriteScreenshot writes the last frame as a PNG, which is blank if there was none.
func (rec *Recording) WriteScreenshot(w io.Writer, r *Report) error {
	var last Picture
	if n := len(rec.pictures); n > 0 {
		last = rec.pictures[n-1]
	} else if _, err := fmt.Sscanf(r.Profile.Viewport, "%dx%d", &last.Width, &last.Height); err != nil {
		return fmt.Errorf("the report has no viewport: %w", err)
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, raster.Draw(last.List, last.Width, last.Height, 1))
}

// A thumbnail is a small picture as a JPEG, the format that DevTools expects.
type thumbnail struct {
	Time time.Duration
	JPEG []byte
}

func (rec *Recording) filmstrip() ([]thumbnail, error) {
	var strip []thumbnail
	for _, p := range spread(rec.pictures, filmstripLength) {
		var encoded bytes.Buffer
		scale := min(1, thumbnailSide/float32(max(p.Width, p.Height)))
		if err := jpeg.Encode(&encoded, raster.Draw(p.List, p.Width, p.Height, scale), &jpeg.Options{Quality: 80}); err != nil {
			return nil, err
		}
		strip = append(strip, thumbnail{p.Time, encoded.Bytes()})
	}
	return strip, nil
}
