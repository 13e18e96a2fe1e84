package style

import (
	"hash/maphash"

	"miniagent/dom"
	"miniagent/dom/selector"
	"miniagent/render/css"
)

// Options tie an Engine to its surroundings. The functions may be nil.
type Options struct {
	Width, Height, DeviceScale float64

	FontMetrics func(Font) FontMetrics
	// OnInvalidate hears of each change that makes the engine Dirty.
	OnInvalidate func(mayAffectLayout bool)
	// ContainerSize gives the content box of a query container, as last laid out.
	ContainerSize func(*dom.Node) (width, height float64, ok bool)
}

// Counts are the work that Chromium would do in a recalculation, whatever shortcuts were taken here.
type Counts struct {
	Elements     int // elements and pseudo-elements restyled
	Rules        int // selectors tried
	Declarations int // declarations applied
	Bytes        int // of style attributes parsed
}

// An Engine styles one document. It is told of changes as a dom.Observer is.
type Engine struct {
	// OnImport asks for the sheet of an @import rule.
	OnImport func(*Import)
	// OnUnsupported hears once of each missing feature that bears on geometry. Line is 0 if unknown.
	OnUnsupported func(feature, url string, line int)
	// Clock gives the time by which animations run, in milliseconds.
	Clock func() float64
	// OnAnimate hears that animations need a frame.
	OnAnimate func()

	doc     *dom.Document
	options Options
	media   css.Media

	document    scope
	staleScopes []*scope
	// hasShadowSheets says that some shadow tree has had a sheet.
	hasShadowSheets bool
	features        features
	registered      map[string]Registration
	reported        map[string]bool

	// dirty lists the elements to restyle, and pending the searches that will find more.
	dirty      []*dom.Node
	pending    []search
	pendingSet map[search]bool
	// changed says that something was invalidated that OnInvalidate has not heard of.
	changed bool

	rootStyle         *Style
	usesViewportUnits bool
	containers        []*dom.Node

	timeline timeline

	// These serve one recalculation.
	recalculating bool
	counts        Counts
	onChange      func(el *dom.Node, old *Style, damage Damage)
	matcher       selector.Matcher
	ancestors     []ancestor
	found         []*entry
	blocks        []matchedBlock
	cascade       cascade

	seed          maphash.Seed
	matchSets     cache[uint64, *matchSet]
	results       cache[resultKey, *result]
	substitutions cache[substitution, []declaration]
	inlineStyles  cache[string, *Declarations]
	hints         cache[string, *Declarations]
	sheetTexts    cache[string, *ruleList]
	ruleSets      cache[string, *ruleSet]
	inlineSource  *source
}

// NewEngine makes the engine of doc. The caller passes the document's changes on to it.
func NewEngine(doc *dom.Document, options Options) *Engine {
	e := &Engine{
		doc: doc, options: options, media: css.Media{Width: options.Width, Height: options.Height, Scale: options.DeviceScale},
		registered: map[string]Registration{}, reported: map[string]bool{}, pendingSet: map[search]bool{}, seed: maphash.MakeSeed(),
		matchSets: cache[uint64, *matchSet]{}, results: cache[resultKey, *result]{}, substitutions: cache[substitution, []declaration]{},
		inlineStyles: cache[string, *Declarations]{}, hints: cache[string, *Declarations]{},
		sheetTexts: cache[string, *ruleList]{}, ruleSets: cache[string, *ruleSet]{},
	}
	e.document = scope{root: &doc.Node, rules: &ruleSet{}}
	e.matcher.Note = noteMarks
	if root := doc.DocumentElement(); root != nil {
		e.Inserted(root)
	}
	return e
}

// Dirty reports whether Recalc has anything to do.
func (e *Engine) Dirty() bool { return len(e.dirty)+len(e.pending)+len(e.staleScopes) > 0 }

// Media is what media queries are evaluated against.
func (e *Engine) Media() css.Media { return e.media }

// SetViewport changes what media queries and viewport units refer to.
func (e *Engine) SetViewport(width, height, scale float64) {
	media := css.Media{Width: width, Height: height, Scale: scale}
	if media == e.media {
		return
	}
	e.media = media
	e.rulesChanged()
	if e.usesViewportUnits {
		e.restyleAll()
	}
}

func (e *Engine) invalidated(mayAffectLayout bool) {
	if e.options.OnInvalidate != nil {
		e.options.OnInvalidate(mayAffectLayout)
	}
}

func (e *Engine) report(feature, url string, line int) {
	if e.OnUnsupported != nil && !e.reported[feature] {
		e.reported[feature] = true
		e.OnUnsupported(feature, url, line)
	}
}

func (e *Engine) reportDeclaration(d *declaration, el *dom.Node) {
	line := d.source.lineAt(int(d.offset))
	if d.source == e.inlineSource {
		line = el.AttributeLine("style")
	}
	e.report("CSS "+d.name, d.source.url, line)
}
