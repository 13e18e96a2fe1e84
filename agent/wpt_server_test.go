package agent_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"miniagent/agent/fixture"
	"miniagent/agent/page"
)

const harnessScripts = `<script src="/resources/testharness.js"></script><script src="/resources/testharnessreport.js"></script>`

// metadata lists the values of a test script's "// META: key=value" lines.
func metadata(source []byte, key string) []string {
	var values []string
	for _, match := range regexp.MustCompile(`(?m)^// *META: *`+key+`=(.*)$`).FindAllSubmatch(source, -1) {
		values = append(values, strings.TrimSpace(string(match[1])))
	}
	return values
}

// wptPages lists the URL paths of the testharness.js tests in a folder of a checkout.
func wptPages(checkout fs.FS, group string) (pages []string, err error) {
	err = fs.WalkDir(checkout, group, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(name, "/resources/") || strings.Contains(name, "/support/") {
			return err
		}
		source, err := fs.ReadFile(checkout, name)
		pages = append(pages, pagesOfFile(name, source)...)
		return err
	})
	return pages, err
}

func pagesOfFile(name string, source []byte) []string {
	stem := strings.TrimSuffix(name, ".js")
	switch globals := strings.FieldsFunc(strings.Join(metadata(source, "global"), ","), func(r rune) bool { return r == ',' || r == ' ' }); {
	case strings.HasSuffix(name, ".any.js"):
		var pages []string
		if len(globals) == 0 || slices.Contains(globals, "window") {
			pages = append(pages, stem+".html")
		}
		if len(globals) == 0 || slices.Contains(globals, "worker") || slices.Contains(globals, "dedicatedworker") {
			pages = append(pages, stem+".worker.html")
		}
		return pages
	case strings.HasSuffix(name, ".window.js"), strings.HasSuffix(name, ".worker.js"):
		return []string{stem + ".html"}
	case strings.HasSuffix(name, ".js"), strings.Contains(name, "-manual."), !strings.Contains(string(source), "/resources/testharnessreport.js"):
		return nil
	}
	return []string{name}
}

// wrapper makes the page or worker that wptserve generates around a test script.
func wrapper(checkout fs.FS, name string) (content string, ok bool) {
	if stem, ok := strings.CutSuffix(name, ".worker.html"); ok {
		return fmt.Sprintf(`<!doctype html>%s<script>fetch_tests_from_worker(new Worker("/%s.worker.js"))</script>`, harnessScripts, stem), true
	}
	stem, inWorker := strings.CutSuffix(strings.TrimSuffix(name, ".html"), ".worker.js")
	source, err := fs.ReadFile(checkout, stem+".js")
	if err != nil || path.Ext(stem) != ".any" && path.Ext(stem) != ".window" {
		return "", false
	}
	scripts := append(metadata(source, "script"), "/"+stem+".js")
	global := fmt.Sprintf("self.GLOBAL = {isWindow: () => %t, isWorker: () => %t, isShadowRealm: () => false};", !inWorker, inWorker)
	if inWorker {
		return fmt.Sprintf(`%s importScripts("/resources/testharness.js", "%s"); done();`, global, strings.Join(scripts, `", "`)), true
	}
	return fmt.Sprintf(`<!doctype html><meta charset=utf-8><meta name=timeout content="%s"><script>%s</script>%s<div id=log></div><script src="%s"></script>`,
		strings.Join(metadata(source, "timeout"), ""), global, harnessScripts, strings.Join(scripts, `"></script><script src="`)), true
}

// serveWPT serves a checkout on loopback, with the two files that a browser's makers supply.
func serveWPT(checkout fs.FS) *httptest.Server {
	own := os.DirFS(fixture.Path("testdata", "wpt"))
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		content, generated := wrapper(checkout, name)
		switch {
		case generated:
			http.ServeContent(w, r, name, page.Epoch, strings.NewReader(content))
		case name == "resources/testharnessreport.js", name == "resources/testdriver-vendor.js":
			http.ServeFileFS(w, r, own, path.Base(name))
		case name == "resources/WebIDLParser.js":
			http.ServeFileFS(w, r, checkout, "resources/webidl2/lib/webidl2.js")
		default:
			http.ServeFileFS(w, r, checkout, name)
		}
	}))
}
