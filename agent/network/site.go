package network

import (
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// LocalOrigin is the made-up origin under which a local page is served. No
// request for it leaves the process.
const LocalOrigin = "http://page.localhost"

// A Site is where a page comes from. It never changes, so runs may share one.
type Site struct {
	// Start is the URL of the first document.
	Start string
	// Script is the URL of the script if the page is a script file, for which
	// Start is an empty document that loads it.
	Script string
	// Dir is the folder on disk that is served, if there is one.
	Dir string

	files   fs.FS // nil for a remote site or a folder on disk
	wrapper []byte
}

// Open finds the site of a page: an HTML file, a folder with index.html, a
// script file or an http(s) URL. A local page is served from root or, if that
// is empty, from its own folder.
func Open(page, root string) (*Site, error) {
	if scheme, _, ok := strings.Cut(page, "://"); ok {
		return openURL(page, strings.ToLower(scheme), root)
	}
	file, err := findPage(page)
	if err != nil {
		return nil, err
	}
	dir := filepath.Dir(file)
	if root != "" {
		if dir, err = realPath(root); err != nil {
			return nil, fmt.Errorf("cannot serve the root %s: %w", root, cause(err))
		}
	}
	name, err := filepath.Rel(dir, file)
	if err != nil || !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the page %s is not inside the root %s", page, root)
	}
	site := &Site{Dir: dir}
	if err := site.startAt(filepath.ToSlash(name)); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", page, cause(err))
	}
	return site, nil
}

// OpenFS serves files, and starts at the HTML file, script or folder called name.
func OpenFS(files fs.FS, name string) (*Site, error) {
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		name = path.Join(name, indexFile)
	}
	site := &Site{files: files}
	if err := site.startAt(name); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", name, cause(err))
	}
	return site, nil
}

func openURL(page, scheme, root string) (*Site, error) {
	u, err := ParseURL(page, "")
	switch {
	case err != nil:
		return nil, err
	case scheme == "file":
		file := PercentDecode(u.Pathname())
		if filepath.VolumeName(file[1:]) != "" {
			file = file[1:]
		}
		return Open(filepath.FromSlash(file), root)
	case scheme != "http" && scheme != "https":
		return nil, fmt.Errorf("cannot open %s: only http and https URLs are supported", page)
	case root != "":
		return nil, fmt.Errorf("a root folder applies only to a local page, and %s is a URL", page)
	}
	return &Site{Start: u.Href(false)}, nil
}

// findPage gives the real path of the file that page names.
func findPage(page string) (string, error) {
	info, err := os.Stat(page)
	if err != nil {
		return "", fmt.Errorf("cannot open %s: %w", page, cause(err))
	}
	if info.IsDir() {
		index := filepath.Join(page, indexFile)
		if _, err := os.Stat(index); err != nil {
			return "", fmt.Errorf("cannot open %s: the folder has no %s", page, indexFile)
		}
		page = index
	}
	return realPath(page)
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

// cause strips the operation and path from a file error, since our messages
// name the file as the user spelled it.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (s *Site) startAt(name string) error {
	content, _, err := s.readInside(name)
	if err != nil {
		return err
	}
	s.Start = LocalOrigin + (&url.URL{Path: "/" + name}).EscapedPath()
	switch kind := typeByExtension(name); kind {
	case htmlType, binaryType:
		if !isText(content) {
			return errors.New("it is a binary file, not HTML or a script")
		}
	case scriptType:
		s.wrapScript(content)
	default:
		return fmt.Errorf("it is %s, not HTML or a script", kind)
	}
	return nil
}

func (s *Site) wrapScript(source []byte) {
	attributes := ""
	if strings.HasSuffix(s.Start, ".mjs") || HasModuleSyntax(source) {
		attributes = ` type="module"`
	}
	s.Script = s.Start
	s.Start += ".html"
	s.wrapper = fmt.Appendf(nil, "<!doctype html><body><script%s src=\"%s\"></script>", attributes, html.EscapeString(s.Script))
}

// HasModuleSyntax reports whether a line of a script starts as only a module's can.
func HasModuleSyntax(source []byte) bool {
	return regexp.MustCompile(`(?m)^(import[\s{*"']|export[\s{*]|await\s|(const|let|var)\s[^=\n]+=\s*await\s)`).Match(source)
}

// Local reports whether the site is served in process.
func (s *Site) Local() bool { return s.Dir != "" || s.files != nil }

// DisplayName shortens a URL for a report: relative to the page if it has the
// page's origin, as a path on disk would be for a local page.
func (s *Site) DisplayName(url string) string {
	if header, _, ok := strings.Cut(url, ","); ok && strings.HasPrefix(url, "data:") {
		return header + ",…"
	}
	origin := Origin(s.Start)
	target, ok := strings.CutPrefix(WithoutFragment(url), origin+"/")
	if !ok {
		return url
	}
	target, query, _ := strings.Cut(target, "?")
	if query != "" {
		query = "?" + query
	}
	page, _, _ := strings.Cut(strings.TrimPrefix(WithoutFragment(s.Start), origin+"/"), "?")
	from, to := strings.Split(page, "/"), strings.Split(target, "/")
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	name := strings.Repeat("../", len(from)-1) + strings.Join(to, "/")
	if name == "" {
		name = "./"
	}
	return PercentDecode(strings.ReplaceAll(name, parentSegment+"/", "../")) + query
}

// ResolveMarkup is Resolve for a URL in the document's own markup, or in a
// style sheet that it links. Where a browser would drop the ".." that climbs
// above the served folder, the result keeps it, for a Request marked Markup.
func (s *Site) ResolveMarkup(ref, base string) (string, error) {
	resolved, err := Resolve(ref, base)
	if err != nil || s.Dir == "" || !isLocal(base) || !isLocal(resolved) || !strings.Contains(ref, "..") {
		return resolved, err
	}
	// Resolve again from a base so deep that no ".." is dropped, and see how
	// much of the padding was used up.
	const padding = "/@padding"
	depth := strings.Count(ref, "..")
	above, inside := splitParents(strings.TrimPrefix(base, LocalOrigin))
	deep, err := Resolve(ref, LocalOrigin+strings.Repeat(padding, depth+1)+inside)
	if err != nil {
		return "", err
	}
	rest, left := strings.TrimPrefix(deep, LocalOrigin), 0
	for ; strings.HasPrefix(rest, padding+"/"); left++ {
		rest = rest[len(padding):]
	}
	if left == 0 {
		return resolved, nil
	}
	return LocalOrigin + strings.Repeat("/"+parentSegment, above+depth+1-left) + rest, nil
}
