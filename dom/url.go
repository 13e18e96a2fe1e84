package dom

import (
	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/html/atom"
)

// baseURL caches the document's base URL. It holds while the document's URL is from.
type baseURL struct {
	from   string
	parsed *url.Url
}

func (d *Document) parsedBase() *url.Url {
	if d.base == nil || d.base.from != d.URL {
		base, _ := url.Parse(d.URL) // nil if there is nothing to be relative to
		for e := range d.Elements() {
			if e.Tag == atom.Base && e.HasAttr("href") {
				if parsed := parseURL(base, e.Attr("href")); parsed != nil {
					base = parsed
				}
				break
			}
		}
		d.base = &baseURL{d.URL, base}
	}
	return d.base.parsed
}

func parseURL(base *url.Url, ref string) *url.Url {
	parse := url.Parse
	if base != nil {
		parse = base.Parse
	}
	parsed, err := parse(ref)
	if err != nil {
		return nil
	}
	return parsed
}

// BaseURL is what relative URLs in the document are relative to.
func (d *Document) BaseURL() string {
	if base := d.parsedBase(); base != nil {
		return base.Href(false)
	}
	return d.URL
}

// ParseURL parses ref against the base URL. It returns nil if ref is not valid.
func (d *Document) ParseURL(ref string) *url.Url { return parseURL(d.parsedBase(), ref) }

// ResolveURL makes ref absolute, or returns it as it is if it is not valid.
func (d *Document) ResolveURL(ref string) string {
	if parsed := d.ParseURL(ref); parsed != nil {
		return parsed.Href(false)
	}
	return ref
}

// IsLink is :any-link.
func (n *Node) IsLink() bool {
	_, ok := n.linkHref()
	return ok
}

func (n *Node) linkHref() (string, bool) {
	if n.Tag == atom.A || n.Tag == atom.Area {
		return n.LookupAttr("href")
	}
	if n.Local != "a" || !n.IsSVG() {
		return "", false
	}
	if href, ok := n.LookupAttr("href"); ok {
		return href, true
	}
	return n.LookupAttrNS(XLinkNamespace, "href")
}

// Title is document.title.
func (d *Document) Title() string {
	if title := d.titleElement(); title != nil {
		return collapseSpace(title.ChildText())
	}
	return ""
}

// SetTitle is the setter of document.title.
func (d *Document) SetTitle(text string) {
	title := d.titleElement()
	if title == nil {
		head := d.Head()
		if head == nil {
			return
		}
		title = d.CreateElement("title")
		head.Append(title)
	}
	title.SetTextContent(text)
}

func (d *Document) titleElement() *Node {
	root := d.DocumentElement()
	for e := range d.Elements() {
		if e.Tag == atom.Title || e.Local == "title" && e.Parent == root && root.IsSVG() {
			return e
		}
	}
	return nil
}
