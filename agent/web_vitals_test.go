package agent_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"miniagent/agent/fixture"
)

const vitalsPage = `<!doctype html>
<button id=slow>Slow</button> <button id=quick>Quick</button> <button id=blocks>Blocks</button>
<button id=paints>Paints</button> <button id=thrashes>Thrashes</button> <button id=vanishes>Vanishes</button> <input id=field>
<div id=rows></div>
<script src=vitals.js></script>
<script>
const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
rows.innerHTML = '<p>row</p>'.repeat(300);
slow.onclick = function work() { busy(230); slow.textContent += '!'; };
quick.onclick = () => { busy(45); quick.textContent += '!'; };
blocks.onclick = () => setTimeout(() => busy(400), 50);
paints.onclick = () => requestAnimationFrame(() => { busy(150); paints.textContent += '!'; });
thrashes.onclick = () => { for (const row of rows.children) row.style.width = row.offsetWidth - 1 + 'px'; };
vanishes.onclick = () => { busy(120); vanishes.remove(); };
field.onkeydown = () => busy(160);
webVitals.onINP(({ value, rating, attribution }) => console.log(JSON.stringify({
  value, rating, ...attribution, processedEventEntries: null, longAnimationFrameEntries: null,
  longestScript: attribution.longestScript?.entry.sourceFunctionName,
})));
</script>`

func TestWebVitalsReportsTheSameINP(t *testing.T) {
	t.Parallel()
	installed, err := fixture.Install("web-vitals@6.2.3")
	fixture.Have(t, err)
	library, err := os.ReadFile(filepath.Join(installed, "node_modules", "web-vitals", "dist", "web-vitals.attribution.iife.js"))
	if err != nil {
		t.Fatal(err)
	}
	dir := site(t, "index.html", vitalsPage, "vitals.js", string(library))
	for name, steps := range map[string][]string{
		"processing":     {"click #slow"},
		"input delay":    {"click #blocks", "+150ms click #quick"},
		"presentation":   {"click #paints"},
		"thrashing":      {"click #thrashes"},
		"removed target": {"click #vanishes"},
		"queued keys":    {"click #field", "type abcd"},
		"one in fifty":   append(slices.Repeat([]string{"click #quick"}, 55), "click #slow"),
	} {
		t.Run(name, func(t *testing.T) {
			result := mustRun(t, dir, append(steps, "wait 1s", "hide")...)
			var theirs struct {
				Value, InputDelay, ProcessingDuration, PresentationDelay float64
				Rating, LongestScript                                    string
			}
			if err := json.Unmarshal([]byte(printed(result)), &theirs); err != nil {
				t.Fatal(err, printed(result))
			}
			if theirs.Value != float64(result.INP.Value) || theirs.Rating != result.INP.Rating {
				t.Errorf("web-vitals has %+v, and the report %+v", theirs, result.INP)
			}
			ours := result.Slowest()
			if name != "one in fifty" && max(math.Abs(theirs.InputDelay-float64(ours.InputDelay)), math.Abs(theirs.ProcessingDuration-float64(ours.ProcessingDuration)),
				math.Abs(theirs.PresentationDelay-float64(ours.PresentationDelay))) > 1 {
				t.Errorf("web-vitals has the phases %+v, and the report %+v", theirs, ours)
			}
			if name == "processing" && theirs.LongestScript != "work" {
				t.Errorf("the longest script is %q", theirs.LongestScript)
			}
		})
	}
}
