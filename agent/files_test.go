package agent_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"miniagent/agent/report"
)

func printed(result *report.Report) string { return strings.Join(logged(result), "\n") }

func TestOrdinaryFiles(t *testing.T) {
	t.Parallel()
	const (
		inline   = `<p id=p>café</p><script>console.log(p.textContent)</script>`
		external = `console.log('café')`
	)
	in := func(e encoding.Encoding, text string) string {
		encoded, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	utf16LE, utf16BE := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	// Each entry lists names and contents in turn, and starts with the page.
	for name, files := range map[string][]string{
		"BOM":                 {"a.html", "\ufeff<!doctype html>" + inline},
		"UTF-16LE":            {"a.html", in(utf16LE, inline)},
		"UTF-16BE":            {"a.html", in(utf16BE, "<meta charset=utf-8>"+inline)},
		"declared Latin-1":    {"a.html", in(charmap.Windows1252, "<meta charset=iso-8859-1>"+inline)},
		"declared by header":  {"a.html", in(charmap.Windows1252, `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=windows-1252">`+inline)},
		"declared Shift JIS":  {"a.html", in(japanese.ShiftJIS, `<meta charset=shift_jis><script>console.log('あ' === '\u3042' && 'caf\xe9')</script>`)},
		"late UTF-8":          {"a.html", "<!--" + strings.Repeat(" ", 5000) + "-->" + inline},
		"CRLF":                {"a.html", "<pre id=p>\r\ncafé</pre>\r\n<script>\r\n// note\r\nconsole.log(p.textContent)\r\n</script>\r\n"},
		"upper case":          {"A.HTM", `<!DOCTYPE HTML><BODY ONLOAD="console.log(p.title)"><P ID=p TITLE=café></BODY>`},
		"script with a BOM":   {"a.html", "<script src=a.js></script>", "a.js", "\ufeff" + external},
		"UTF-16 script":       {"a.html", "<script src=a.js></script>", "a.js", in(utf16LE, external)},
		"Latin-1 script":      {"a.html", "<meta charset=latin1><script src=a.js></script>", "a.js", in(charmap.Windows1252, external)},
		"sheet with a BOM":    {"a.html", "<link rel=stylesheet href=a.css><p id=p><script>console.log(getComputedStyle(p).getPropertyValue('--a'))</script>", "a.css", "\ufeffp{--a:café}"},
		"spaces and accents":  {"mon été/page #1 100%.html", `<script src="mes scripts/été.js"></script>`, "mon été/mes scripts/été.js", external},
		"script above":        {"pages/a.html", "<script src=../lib/a.js></script>", "lib/a.js", external},
		"module above":        {"pages/a.html", "<script type=module src=../lib/a.js></script>", "lib/a.js", "import './b.js'", "lib/b.js", external},
		"bundler's folder":    {"dist/index.html", `<script type=module crossorigin src="/assets/a-1.js?v=2"></script>`, "dist/assets/a-1.js", "import('/assets/b-2.js')", "dist/assets/b-2.js", external},
		"script file as page": {"a.js", "\ufeff#!/usr/bin/env node\r\n" + external},
		"module file as page": {"a.js", "import './b.js'", "b.js", external},
	} {
		t.Run(name, func(t *testing.T) {
			if got := printed(mustRun(t, filepath.Join(site(t, files...), files[0]))); got != "café" {
				t.Errorf("the page logged %q", got)
			}
		})
	}
}

func TestCompressedPageBehindRedirects(t *testing.T) {
	t.Parallel()
	compressed := func(mediaType, text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mediaType)
			w.Header().Set("Content-Encoding", "gzip")
			zip := gzip.NewWriter(w)
			_, _ = io.WriteString(zip, text)
			_ = zip.Close()
		}
	}
	routes := http.NewServeMux()
	routes.Handle("/{$}", http.RedirectHandler("/app/", http.StatusMovedPermanently))
	routes.Handle("/app/{$}", compressed("text/html; charset=latin1", "<title>caf\xe9</title><script src=old.js></script>"))
	routes.Handle("/app/old.js", http.RedirectHandler("new.js", http.StatusTemporaryRedirect))
	routes.Handle("/app/new.js", compressed("text/javascript", "console.log(document.title, location.pathname)"))
	server := httptest.NewServer(routes)
	defer server.Close()
	if got := printed(mustRun(t, server.URL)); got != "café /app/" {
		t.Errorf("the page logged %q", got)
	}
}
