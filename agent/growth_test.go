package agent_test

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"miniagent/agent"
)

var steadyFor = flag.Duration("steady-for", 2*time.Minute, "the page time for which TestMemoryStaysSteady runs")

// A job is a page whose work is in proportion to n.
type job struct {
	name  string
	usual int
	page  func(n int) string
}

func jobs() []job {
	repeated := func(before, each string) func(int) string {
		return func(n int) string {
			var markup strings.Builder
			for i := range n {
				markup.WriteString(strings.ReplaceAll(each, "#", fmt.Sprint(i)))
			}
			return before + markup.String()
		}
	}
	loop := func(before, each string) func(int) string {
		return func(n int) string {
			return fmt.Sprintf("<body><script>%s; for (let i = 0; i < %d; i++) { %s }</script>", before, n, each)
		}
	}
	return []job{
		{"paragraphs", 500, repeated("", "<p class=c#>Some <b>words</b> in line #</p>")},
		{"table rows", 200, repeated("<table>", "<tr><td>#<td>name<td><button>edit</button>")},
		{"words", 2000, repeated("<p>", "word# ")},
		{"rules", 300, repeated("", "<style>.c# { width: #px }</style><div class=c#></div>")},
		{"inline scripts", 100, repeated("", "<p><script>var v# = #</script>")},
		{"appended nodes", 1000, loop("", "document.body.appendChild(document.createElement('div')).textContent = i")},
		{"listeners", 1000, loop("", "addEventListener('click', () => i)")},
		{"timers", 1000, loop("", "setTimeout(() => {}, i % 1000)")},
		{"messages", 1000, loop("const { port1, port2 } = new MessageChannel(); port2.onmessage = () => {}", "port1.postMessage({ i })")},
		{"requests", 100, loop("", "fetch('data:,' + i).then((response) => response.text())")},
		{"console lines", 1000, loop("", "console.log(i, { i })")},
		{"stored items", 500, loop("", "localStorage.setItem(i, i); localStorage.key(0)")},
		{"search parameters", 500, loop("const query = new URLSearchParams()", "query.append(i, i)")},
		{"marks", 500, loop("", "performance.mark(i); performance.measure('m', String(i))")},
	}
}

// Allocation stands in for time, which a test cannot measure. BenchmarkGrowth does.
func TestAllocationGrowsInStepWithTheJob(t *testing.T) {
	allocated := func(markup string) float64 {
		var before, after runtime.MemStats
		dir := site(t, "index.html", markup)
		runtime.ReadMemStats(&before)
		mustRun(t, dir)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for _, j := range jobs() {
		allocated(j.page(1))
		if usual, tenfold := allocated(j.page(j.usual)), allocated(j.page(10*j.usual)); tenfold > 15*usual {
			t.Errorf("ten times the %s allocate %.1f times as much", j.name, tenfold/usual)
		}
	}
}

func BenchmarkGrowth(b *testing.B) {
	for _, j := range jobs() {
		for _, n := range []int{j.usual, 10 * j.usual, 100 * j.usual} {
			b.Run(fmt.Sprint(j.name, "/", n), func(b *testing.B) {
				dir := site(b, "index.html", j.page(n))
				b.ReportAllocs()
				for b.Loop() {
					mustRun(b, dir)
				}
			})
		}
	}
}

const churn = `<!doctype html>
<style>
@keyframes spin { to { transform: rotate(1turn) } }
#spinner { width: 20px; height: 20px; background: teal; animation: spin 1s infinite }
li { transition: opacity 50ms } li:first-child { opacity: 0.5 }
</style>
<div id=spinner></div><ul id=list></ul>
<script>
let n = 0;
new MutationObserver(() => {}).observe(list, { childList: true });
new PerformanceObserver(() => {}).observe({ entryTypes: ['measure', 'resource'] });
const sizes = new ResizeObserver(() => {}), { port1, port2 } = new MessageChannel(), { signal } = new AbortController();
port2.onmessage = () => {};
requestAnimationFrame(function frame() {
  const item = document.createElement('li');
  item.innerHTML = '<b id=b' + ++n + ' class=c' + n + '>item ' + n + '</b>';
  item.style.width = 100 + n / 1000 + 'px';
  item.addEventListener('click', () => item.remove());
  list.append(item);
  sizes.observe(item);
  if (list.children.length > 10) {
    sizes.unobserve(list.firstChild);
    list.firstChild.remove();
  }
  port1.postMessage(item.offsetWidth);
  requestAnimationFrame(frame);
});
setInterval(async () => {
  await (await fetch('index.html?' + n, { signal })).text();
  history.replaceState(n, '', '#' + n);
  performance.measure('poll');
  performance.clearMeasures();
}, 100);
</script>`

func TestMemoryStaysSteady(t *testing.T) {
	plan, err := agent.Prepare(site(t, "index.html", churn), agent.Options{For: *steadyFor})
	if err != nil {
		t.Fatal(err)
	}
	session := plan.Start(agent.Hooks{})
	liveAt := func(moment time.Duration) float64 {
		for session.Loop.Clock.Now() < moment && session.Turn() {
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	half, end := liveAt(*steadyFor/2), liveAt(*steadyFor)
	result, err := session.Finish()
	if err != nil || result.Err(false) != nil || session.Loop.Clock.Now() < *steadyFor {
		t.Fatal(err, result.Err(false), session.Loop.Clock.Now())
	}
	t.Logf("%.1f MB live halfway, and %.1f MB after %v", half, end, *steadyFor)
	if end > half+1 {
		t.Error("the second half kept more than 1 MB")
	}
}
