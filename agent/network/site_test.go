package network

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// folder writes files, and links for contents that start with "-> ".
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir, err := realPath(t.TempDir())
	must(t, err)
	for name, content := range files {
		file := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			must(t, os.Symlink(target, file))
		} else {
			must(t, os.WriteFile(file, []byte(content), 0o644))
		}
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOpen(t *testing.T) {
	dir := folder(t, map[string]string{
		"site/index.html": "<p>", "site/my café #1.html": "<p>", "site/app.js": "1", "site/a.css": "p{}",
		"site/sub/page.html": "<p>", "empty/x.txt": "", "site/image": "\x89PNG\r\n\x1a\n\x00\x00",
	})
	t.Chdir(dir)
	for _, c := range []struct{ page, root, want string }{
		{"site", "", LocalOrigin + "/index.html"},
		{"site/my café #1.html", "", LocalOrigin + "/my%20caf%C3%A9%20%231.html"},
		{"site/sub/page.html", "site", LocalOrigin + "/sub/page.html"},
		{"site/app.js", "", LocalOrigin + "/app.js.html"},
		{"file://" + filepath.ToSlash(dir) + "/site", "", LocalOrigin + "/index.html"},
		{"HTTP://Example.test", "", "http://example.test/"},
		{"missing.html", "", "cannot open missing.html: no such file or directory"},
		{"empty", "", "cannot open empty: the folder has no index.html"},
		{"site/a.css", "", "cannot open site/a.css: it is text/css, not HTML or a script"},
		{"site/image", "", "cannot open site/image: it is a binary file, not HTML or a script"},
		{"site", "empty", "the page site is not inside the root empty"},
		{"ftp://example.test/", "", "cannot open ftp://example.test/: only http and https URLs are supported"},
		{"http://", "", `"http://" is not a valid URL`},
	} {
		var got string
		if site, err := Open(c.page, c.root); err != nil {
			got = err.Error()
		} else {
			got = site.Start
		}
		if got != c.want {
			t.Errorf("Open(%q, %q) = %s, want %s", c.page, c.root, got, c.want)
		}
	}
}

func TestScriptFileIsWrapped(t *testing.T) {
	files := fstest.MapFS{"a.js": {Data: []byte("log(1)")}, "b.js": {Data: []byte("import './a.js'")}}
	for name, want := range map[string]string{"a.js": `<script src=`, "b.js": `<script type="module" src=`} {
		site, err := OpenFS(files, name)
		must(t, err)
		if got := newRun(site, Config{}).get(site.Start, Request{URL: site.Start}); !strings.Contains(got, want+`"`+site.Script) {
			t.Errorf("%s is wrapped in %s", name, got)
		}
	}
}

func TestLocalReach(t *testing.T) {
	dir := folder(t, map[string]string{
		"site/index.html": "home", "site/é a.txt": "accent", "site/sub/index.html": "sub", "site/inside": "-> é a.txt",
		"site/link.js": "-> ../lib/a.js", "site/fake.js": "-> ../secret", "site/out": "-> ..",
		"lib/a.js": "library", "secret": "secret",
	})
	site, err := Open(filepath.Join(dir, "site"), "")
	must(t, err)
	outside := errOutside.Error()
	for _, c := range []struct {
		ref    string
		markup bool
		want   string
	}{
		{"é a.txt?v=1#top", false, "200 accent"},
		{"inside", false, "200 accent"},
		{"/", false, "200 home"},
		{"sub", false, "200 sub"},
		{"missing", false, "404 Not Found"},
		{"index.html/x", false, "404 Not Found"},
		{"%00", false, "404 Not Found"},
		{"../lib/a.js", false, "404 Not Found"},
		{"..%2fsecret", false, "404 Not Found"},
		{"/@parent/lib/a.js", false, outside},
		{"link.js", false, outside},
		{"out/secret", false, outside},
		{"file://" + filepath.ToSlash(dir) + "/secret", false, "a page may not read file: URLs"},
		{"../lib/a.js", true, "200 library"},
		{"sub/../../lib/a.js", true, "200 library"},
		{"link.js", true, "200 library"},
		{"../lib/missing.js", true, "404 Not Found"},
		{"../secret", true, outside},
		{"fake.js", true, outside},
	} {
		resolve := Resolve
		if c.markup {
			resolve = site.ResolveMarkup
		}
		url, err := resolve(c.ref, site.Start)
		must(t, err)
		if got := newRun(site, Config{}).get(site.Start, Request{URL: url, Destination: Script, Markup: c.markup}); got != c.want {
			t.Errorf("%s (markup %t) gave %q, want %q", c.ref, c.markup, got, c.want)
		}
	}
	if got := newRun(site, Config{}).get("https://elsewhere.test/", Request{URL: site.Start}); !strings.Contains(got, "may not read local files") {
		t.Errorf("a remote page read %q", got)
	}
}

func TestFilesAndSources(t *testing.T) {
	dir := folder(t, map[string]string{"index.html": "home", "a.js": "script"})
	site, err := Open(dir, "")
	must(t, err)
	run := newRun(site, Config{})
	for _, name := range []string{"/a.js", "/later.js"} {
		run.get(site.Start, Request{URL: LocalOrigin + name, Destination: Script})
	}
	if want := []string{filepath.Join(dir, "a.js"), filepath.Join(dir, "later.js")}; !slices.Equal(run.Files(), want) {
		t.Errorf("files are %q, want %q", run.Files(), want)
	}
	if text, _ := run.Source(LocalOrigin + "/a.js"); text != "script" {
		t.Errorf("source is %q", text)
	}
}

func TestDisplayName(t *testing.T) {
	site := &Site{Start: LocalOrigin + "/app/index.html"}
	for url, want := range map[string]string{
		LocalOrigin + "/app/index.html#x":    "index.html",
		LocalOrigin + "/app/js/caf%C3%A9.js": "js/café.js",
		LocalOrigin + "/lib.js?v=2":          "../lib.js?v=2",
		LocalOrigin + "/@parent/x.js":        "../../x.js",
		"https://cdn.test/x.js":              "https://cdn.test/x.js",
		"data:text/javascript,alert(1)":      "data:text/javascript,…",
	} {
		if got := site.DisplayName(url); got != want {
			t.Errorf("%s is shown as %s, want %s", url, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	padding := strings.Repeat(" ", 5000)
	for _, c := range []struct{ name, content, contentType, want string }{
		{"empty", "", "", ""},
		{"byte order mark", "\xef\xbb\xbfé", "text/html; charset=windows-1252", "é"},
		{"UTF-16LE", "\xff\xfe<\x00p\x00>\x00\xe9\x00", "", "<p>é"},
		{"UTF-16BE", "\xfe\xff\x00<\x00p\x00>\x00\xe9", "", "<p>é"},
		{"header", "\xe9", "text/css; charset=latin1", "é"},
		{"meta", "<!doctype html><meta charset=shift_jis>\x82\xa0", "text/html", "あ"},
		{"late UTF-8 in HTML", "<!doctype html>" + padding + "é", "text/html", "é"},
		{"late UTF-8 in script", "x()" + padding + "'é'", "text/javascript", "'é'"},
		{"late UTF-8 beside a control", "'\x01'" + padding + "'é'", "text/javascript", "'é'"},
	} {
		if got := Decode([]byte(c.content), c.contentType); !strings.HasSuffix(got, c.want) || strings.HasPrefix(got, "\ufeff") {
			t.Errorf("%s: got %q, want it to end with %q", c.name, strings.ReplaceAll(got, padding, " "), c.want)
		}
	}
}

func FuzzLocalRequestStaysInside(f *testing.F) {
	for _, ref := range []string{"../secret", "%2e%2e/secret", "/@parent/secret", "..\\secret", "data:;base64,QQ", "a?delay=1e99"} {
		f.Add(ref)
	}
	dir := f.TempDir()
	for name, content := range map[string]string{"secret": "classified", "site/index.html": "home"} {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o644)); err != nil {
			f.Fatal(err)
		}
	}
	site, err := Open(filepath.Join(dir, "site"), "")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, ref string) {
		url, err := site.ResolveMarkup(ref, site.Start)
		if err != nil {
			return
		}
		got := newRun(site, Config{}).get(site.Start, Request{URL: url, Destination: Script, Markup: true})
		if got == "200 classified" && isLocal(url) {
			t.Errorf("%q read a file outside the folder", ref)
		}
	})
}
