package agent_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"miniagent/agent"
	"miniagent/agent/network"
)

// The secret is a script, a module and a source map, so that every way of
// reading it would show it. Package network tests public against private addresses.
const (
	secret       = "hunter2"
	secretScript = `console.log("hunter2")`
	secretMap    = `{"version":3,"sources":["hunter2.js"],"sourcesContent":["hunter2"],"names":[],"mappings":"AAAA"}`
)

// reader is a page that tries every way to read the files at a URL, less their
// extension, and logs what it gets.
func reader(location string) string {
	return `<body><script>
const base = ` + strconv.Quote(location) + `, ignore = () => {};
fetch(base + '.js').then((response) => response.text()).then(console.log, ignore);
fetch(base + '.js', { mode: 'no-cors' }).then((response) => response.text()).then(console.log, ignore);
import(base + '.js').catch(ignore);
try { const xhr = new XMLHttpRequest(); xhr.open('GET', base + '.js', false); xhr.send(); console.log(xhr.responseText); } catch {}
try { new Worker(base + '.js'); } catch {}
console.log('tried');
</script><script>throw new Error('mapped')
//# sourceMappingURL=` + location + `.map
</script>`
}

// executor is a page that has the script at a URL run as a classic one.
func executor(location string) string {
	return `<body><script>
const src = new URL(` + strconv.Quote(location+".js") + `, location).href;
document.body.append(Object.assign(document.createElement('script'), { src }));
new Worker(URL.createObjectURL(new Blob(['importScripts(' + JSON.stringify(src) + ')'])));
console.log('tried');
</script>`
}

// reads reports whether the secret is anywhere in a page's report.
func reads(t *testing.T, page string, options agent.Options) bool {
	t.Helper()
	result, err := agent.Run(t.Context(), page, options)
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(result)
	if err != nil || !strings.Contains(printed(result), "tried") {
		t.Fatalf("the page did not run: %v\n%s", err, text)
	}
	return strings.Contains(string(text), secret)
}

func TestLocalScriptReadsOnlyInsideItsRoot(t *testing.T) {
	t.Parallel()
	dir := site(t, "secret.js", secretScript, "secret.map", secretMap, "app/own.js", secretScript, "app/own.map", secretMap)
	for link, target := range map[string]string{"app/link.js": "../secret.js", "app/link.map": "../secret.map", "app/folder": ".."} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	page := filepath.Join(dir, "app", "index.html")
	for _, c := range []struct {
		location, root string
		want           bool
	}{
		{"./own", "", true},
		{"../secret", dir, true},
		{"../secret", "", false},
		{"./%2e%2e/secret", "", false},
		{"./..%2fsecret", "", false},
		{"/@parent/secret", "", false},
		{"./link", "", false},
		{"./folder/secret", "", false},
		{"file://" + filepath.ToSlash(dir) + "/secret", "", false},
	} {
		for _, markup := range []string{reader(c.location), executor(c.location)} {
			if err := os.WriteFile(page, []byte(markup), 0o666); err != nil {
				t.Fatal(err)
			}
			if got := reads(t, page, agent.Options{Root: c.root}); got != c.want {
				t.Errorf("with the root %q, reading %s gave %t:\n%s", c.root, c.location, got, markup)
			}
		}
	}
}

// serveQuery answers with the markup in its query, and redirects /to/URL.
func serveQuery(t *testing.T) (origin string, pageWith func(markup string) string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if target, ok := strings.CutPrefix(r.URL.Path, "/to/"); ok {
			w.Header().Set("Location", target)
			w.WriteHeader(http.StatusFound)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, r.URL.Query().Get("markup"))
	}))
	t.Cleanup(server.Close)
	return server.URL, func(markup string) string { return server.URL + "/?markup=" + url.QueryEscape(markup) }
}

func TestWebPageNeverReadsALocalFile(t *testing.T) {
	t.Parallel()
	dir := site(t, "secret.js", secretScript, "secret.map", secretMap)
	origin, pageWith := serveQuery(t)
	for _, target := range []string{"file://" + filepath.ToSlash(dir) + "/secret", network.LocalOrigin + "/secret"} {
		for _, location := range []string{target, origin + "/to/" + url.PathEscape(target)} {
			for _, markup := range []string{reader(location), executor(location), fmt.Sprintf(`<script src="%s.js"></script><script>console.log('tried')</script>`, location)} {
				// The page is opened directly, and by way of a local page whose folder has the secret.
				local := filepath.Join(dir, "index.html")
				if err := os.WriteFile(local, fmt.Appendf(nil, "<script>location = %q</script>", pageWith(markup)), 0o666); err != nil {
					t.Fatal(err)
				}
				if reads(t, pageWith(markup), agent.Options{}) || reads(t, local, agent.Options{}) {
					t.Errorf("this read the file:\n%s", markup)
				}
			}
		}
	}
}

func TestReadsAcrossOriginsFollowCORS(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/open") {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, secretScript)
	}))
	defer other.Close()
	_, pageWith := serveQuery(t)
	for path, want := range map[string]bool{"/open": true, "/closed": false} {
		markup := reader(other.URL + path)
		for _, page := range []string{pageWith(markup), site(t, "index.html", markup)} {
			if got := reads(t, page, agent.Options{}); got != want {
				t.Errorf("reading %s from %.30s gave %t", path, page, got)
			}
		}
	}
}
