package process

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"miniagent/agent/fixture"
	"miniagent/scheduler/timeline"
)

func TestMain(m *testing.M) { fixture.RunSeeded(m, 200) }

func TestRecordsCrossUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var encoder recordEncoder
		var decoder recordDecoder
		// Records are repeated, so that strings and stacks go by their numbers too.
		records := rapid.SliceOfN(rapid.Make[timeline.Record](), 1, 4).Draw(t, "records")
		for _, want := range append(records, records...) {
			for _, stack := range []*timeline.Stack{&want.Stack, &want.Write} {
				if len(*stack) == 0 {
					*stack = nil
				}
			}
			encoder.buffer = nil
			encoder.encode(&want)
			var got timeline.Record
			err := decoder.decode(encoder.buffer, timeline.SinkFunc(func(r *timeline.Record) { got = *r }))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v, %v; want %+v", got, err, want)
			}
		}
	})
}

func TestCutRecordIsRefused(t *testing.T) {
	var encoder recordEncoder
	encoder.encode(&timeline.Record{Kind: timeline.Error, Text: "message", Stack: timeline.Stack{{URL: "app.js", Line: 3}}})
	for length := 1; length < len(encoder.buffer); length++ {
		sink := timeline.SinkFunc(func(r *timeline.Record) { t.Errorf("%d bytes give %+v", length, r) })
		if new(recordDecoder).decode(encoder.buffer[:length], sink) == nil {
			t.Errorf("%d bytes are accepted", length)
		}
	}
}
