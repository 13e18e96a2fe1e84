package agent_test

import (
	"testing"

	"miniagent/agent"
)

func TestBrokenPageNeverPasses(t *testing.T) {
	t.Parallel()
	const fails = `() => { throw new Error() }`
	for _, markup := range []string{
		`<script src=missing.js></script>`,
		`<script src=missing.js async onerror="event.preventDefault()"></script>`,
		`<script src="http://"></script>`,
		`<script src=""></script>`,
		`<script type=module src=missing.js></script>`,
		`<script type=module src=text.txt></script>`,
		`<script type=module>import './missing.js'</script>`,
		`<script type=module>import 'bare'</script>`,
		`<script type=module>import { missing } from './empty.js'</script>`,
		`<script type=module>await Promise.reject(new Error())</script>`,
		`<script type=importmap>{</script>`,
		`<script>import('./missing.js')</script>`,
		`<script>document.head.append(Object.assign(document.createElement('script'), { src: 'missing.js' }))</script>`,
		`<link rel=stylesheet href=missing.css>`,
		`<style>@import 'missing.css';</style>`,
		`<script>(</script>`,
		`<script>throw undefined</script>`,
		`<script>onerror = ` + fails + `; null.x</script>`,
		`<script>Promise.reject()</script>`,
		`<script>(function recurse() { recurse() })()</script>`,
		`<body onload="(">`,
		`<script>setTimeout(` + fails + `)</script>`,
		`<script>queueMicrotask(` + fails + `)</script>`,
		`<script>requestAnimationFrame(` + fails + `)</script>`,
		`<script>requestIdleCallback(` + fails + `)</script>`,
		`<script>scheduler.postTask(` + fails + `)</script>`,
		`<script>new ResizeObserver(` + fails + `).observe(document.documentElement)</script>`,
		`<script>new IntersectionObserver(` + fails + `).observe(document.documentElement)</script>`,
		`<script>new MutationObserver(` + fails + `).observe(document.head, { attributes: true }); document.head.id = 1</script>`,
		`<script>new PerformanceObserver(` + fails + `).observe({ type: 'mark' }); performance.mark('a')</script>`,
		`<script>customElements.define('a-b', class extends HTMLElement { connectedCallback() { null.x } })</script><a-b></a-b>`,
		`<script>new Worker('missing.js')</script>`,
		`<script>new Worker('throws.js')</script>`,
		`<script>new Worker('rejects.js')</script>`,
		`<script>new Worker('imports.js', { type: 'module' })</script>`,
		`<script>new Worker('starts.js')</script>`,
		`<script>location = 'throws.html'</script>`,
		`<script>onload = () => { location = 'fine.html'; null.x }</script>`,
	} {
		dir := site(t, "index.html", markup, "empty.js", "", "text.txt", "", "fine.html", "", "throws.html", "<script>null.x</script>",
			"throws.js", "null.x", "rejects.js", "Promise.reject()", "imports.js", "import './missing.js'", "starts.js", "new Worker('throws.js')")
		if result, err := agent.Run(t.Context(), dir, agent.Options{}); err != nil || result.Err(false) == nil {
			t.Errorf("%s passed, or did not run: %v", markup, err)
		}
	}
}

func TestWhatIsMissingIsNamedWithItsLine(t *testing.T) {
	t.Parallel()
	for _, use := range []string{
		`<iframe></iframe>`,
		`<video></video>`,
		`<script>document.createElement('canvas').getContext('2d')</script>`,
		`<script>window.WebAssembly</script>`,
		`<script>typeof WebSocket</script>`,
		`<script>'indexedDB' in self</script>`,
		`<script>navigator.serviceWorker</script>`,
		`<script>Intl.DisplayNames</script>`,
		`<script>(1).toLocaleString('de')</script>`,
		`<script>new PerformanceObserver(() => {}).observe({ type: 'layout-shift' })</script>`,
		`<style>p { writing-mode: vertical-rl }</style><p>a`,
	} {
		if named := mustRun(t, site(t, "index.html", "<!doctype html>\n"+use)).Unsupported; len(named) == 0 || named[0].Line != 2 {
			t.Errorf("%s gave %+v", use, named)
		}
	}
}
