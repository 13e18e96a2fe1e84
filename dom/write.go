package dom

import "slices"

// An inputStream is what script has written to a document that it opened.
type inputStream struct {
	// pending is markup that is not yet whole.
	pending string
}

// AwaitsScript reports whether the document's Parser has stopped for a script.
func (d *Document) AwaitsScript(script *Node) bool {
	return d.parser != nil && d.parser.current == script
}

// Open is document.open: it empties the document, unless that is still being parsed.
func (d *Document) Open() error {
	if d.XML {
		return &Exception{"InvalidStateError", "Only HTML documents can be written to."}
	}
	if d.parser == nil {
		d.ReplaceAll(nil)
		d.stream = new(inputStream)
	}
	return nil
}

// Write is document.write. The markup goes in once it closes all that it opens:
// after the script that the Parser is waiting for, or else into a document that
// has been opened afresh.
func (d *Document) Write(source string) error {
	if p := d.parser; p != nil {
		if p.written += source; !isBalanced(p.written) {
			return nil
		}
		return p.flushWritten()
	}
	if d.stream == nil {
		if err := d.Open(); err != nil {
			return err
		}
	}
	if d.stream.pending += source; !isBalanced(d.stream.pending) {
		return nil
	}
	return d.flushStream()
}

// Close is document.close.
func (d *Document) Close() error {
	if d.stream == nil || d.parser != nil {
		return nil
	}
	err := d.flushStream()
	d.stream = nil
	return err
}

func (d *Document) flushStream() error {
	source := d.stream.pending
	d.stream.pending = ""
	if body := d.Body(); body != nil {
		fragment, err := body.ParseFragment(source, FragmentOptions{RunScripts: true, ShadowRoots: true})
		if err == nil {
			body.Append(fragment)
		}
		return err
	}
	d.ReplaceAll(nil)
	p, err := NewParser(d, source)
	if err != nil {
		return err
	}
	for script := p.Next(); script != nil; script = p.Next() {
		p.runWritten(script)
	}
	return nil
}

func (p *Parser) runWritten(script *Node) {
	if script.ScriptFlags().ParserInserted = false; p.doc.Host != nil {
		p.doc.Host.ElementConnected(script)
	}
}

func (p *Parser) flushWritten() error {
	source, depth := p.written, len(p.stack)
	p.written = ""
	if depth == 0 {
		return nil
	}
	if p.blocked != nil {
		depth = p.blockedDepth
	}
	parent := p.stack[depth-1].parent
	m := fragmentMarkup(parent, source)
	nodes, err := m.parse()
	if err != nil {
		return err
	}
	p.doc.Agent.Work.Parsed += len(source)
	if p.blocked != nil {
		// It follows what earlier writes left behind the blocking script.
		later := Parser{}
		later.push(parent, m, nodes)
		p.stack = slices.Insert(p.stack, depth, later.stack...)
		return nil
	}
	p.push(parent, m, nodes)
	for p.blocked == nil {
		script := p.reveal(depth)
		switch {
		case script == nil:
			return nil
		case script.HasAttr("src"):
			p.blocked, p.blockedDepth = script, depth
		default:
			p.runWritten(script)
		}
	}
	return nil
}
