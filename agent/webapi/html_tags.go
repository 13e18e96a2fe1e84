package webapi

import (
	"strings"
	"sync"

	"miniagent/agent/script"
	"miniagent/dom"
)

// An htmlTag says which interface some HTML elements have.
type htmlTag struct {
	tags string
	// class is the interface's name between "HTML" and "Element".
	class string
	// strings and bools name the properties that simply reflect an attribute.
	strings, bools string
	members        func() []script.Member
}

// https://html.spec.whatwg.org/multipage/indices.html#element-interfaces
func htmlTags() []htmlTag {
	return []htmlTag{
		{"a", "Anchor", "target download ping rel hreflang type coords charset name rev shape", "", anchorMembers},
		{"area", "Area", "alt coords download shape target ping rel", "noHref", hyperlinkMembers},
		{"audio", "Audio", "", "", nil},
		{"base", "Base", "target", "", hrefMembers},
		{"blockquote q", "Quote", "", "", citeMembers},
		{"body", "Body", "text link vLink aLink bgColor background", "", nil},
		{"br", "BR", "clear", "", nil},
		{"button", "Button", "name value command", "disabled", buttonMembers},
		{"canvas", "Canvas", "", "", canvasMembers},
		{"caption", "TableCaption", "align", "", nil},
		{"col colgroup", "TableCol", "align vAlign width", "", columnMembers},
		{"data", "Data", "value", "", nil},
		{"datalist", "DataList", "", "", dataListMembers},
		{"del ins", "Mod", "dateTime", "", citeMembers},
		{"details", "Details", "name", "open", nil},
		{"dialog", "Dialog", "", "open", dialogElementMembers},
		{"dir", "Directory", "", "compact", nil},
		{"div", "Div", "align", "", nil},
		{"dl", "DList", "", "compact", nil},
		{"embed", "Embed", "type width height align name", "", srcMembers},
		{"fieldset", "FieldSet", "name", "disabled", fieldSetMembers},
		{"font", "Font", "color face size", "", nil},
		{"form", "Form", "name target rel", "noValidate", formMembers},
		{"frame", "Frame", "name scrolling frameBorder marginHeight marginWidth", "noResize", frameMembers},
		{"frameset", "FrameSet", "cols rows", "", nil},
		{"h1 h2 h3 h4 h5 h6", "Heading", "align", "", nil},
		{"head", "Head", "", "", nil},
		{"hr", "HR", "align color size width", "noShade", nil},
		{"html", "Html", "version", "", nil},
		{"iframe", "IFrame", "srcdoc name allow width height align scrolling frameBorder marginHeight marginWidth", "allowFullscreen", frameMembers},
		{"img", "Image", "alt srcset sizes useMap name align border", "isMap", imageElementMembers},
		{"input", "Input", "accept alt autocomplete dirName max min name pattern placeholder step align useMap", "disabled multiple readOnly required", inputMembers},
		{"label", "Label", "", "", labelMembers},
		{"legend", "Legend", "align", "", legendMembers},
		{"li", "LI", "type", "", listItemMembers},
		{"link", "Link", "rel media hreflang type as integrity imageSrcset imageSizes charset rev target", "disabled", linkMembers},
		{"map", "Map", "name", "", mapMembers},
		{"marquee", "Marquee", "behavior bgColor direction height width", "trueSpeed", nil},
		{"menu", "Menu", "", "compact", nil},
		{"meta", "Meta", "name content media scheme", "", metaMembers},
		{"meter", "Meter", "", "", meterMembers},
		{"object", "Object", "type name useMap width height", "", objectMembers},
		{"ol", "OList", "type", "reversed compact", orderedListMembers},
		{"optgroup", "OptGroup", "label", "disabled", nil},
		{"option", "Option", "", "disabled", optionMembers},
		{"output", "Output", "name", "", outputMembers},
		{"p", "Paragraph", "align", "", nil},
		{"param", "Param", "name value type valueType", "", nil},
		{"picture", "Picture", "", "", nil},
		{"pre listing xmp", "Pre", "", "", nil},
		{"progress", "Progress", "", "", progressMembers},
		{"script", "Script", "type charset integrity event", "defer noModule", scriptElementMembers},
		{"select", "Select", "autocomplete name", "disabled multiple required", selectMembers},
		{"slot", "Slot", "name", "", slotMembers},
		{"source", "Source", "type srcset sizes media", "", srcMembers},
		{"span", "Span", "", "", nil},
		{"style", "Style", "media type", "", nil},
		{"table", "Table", "align border frame rules summary width bgColor cellPadding cellSpacing", "", tableMembers},
		{"tbody thead tfoot", "TableSection", "align vAlign", "", tableSectionMembers},
		{"td th", "TableCell", "headers abbr scope align axis height width vAlign bgColor", "noWrap", tableCellMembers},
		{"template", "Template", "", "shadowRootDelegatesFocus shadowRootClonable shadowRootSerializable", templateMembers},
		{"textarea", "TextArea", "autocomplete dirName name placeholder wrap", "disabled readOnly required", textAreaMembers},
		{"time", "Time", "dateTime", "", nil},
		{"title", "Title", "", "", childTextMembers},
		{"tr", "TableRow", "align vAlign bgColor", "", tableRowMembers},
		{"track", "Track", "kind srclang label", "default", srcMembers},
		{"ul", "UList", "type", "compact", nil},
		{"video", "Video", "", "playsInline", videoMembers},
	}
}

// plainHTMLTags have no interface of their own.
const plainHTMLTags = "abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption figure footer " +
	"header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search section small strike " +
	"strong sub summary sup tt u var wbr"

func (t *htmlTag) name() string { return "HTML" + t.class + "Element" }

func htmlTagInterfaces() []script.Interface {
	list := []script.Interface{mediaElementInterface()}
	for _, t := range htmlTags() {
		parent := "HTMLElement"
		if t.class == "Audio" || t.class == "Video" {
			parent = "HTMLMediaElement"
		}
		var members []script.Member
		if t.members != nil {
			members = t.members()
		}
		list = append(list, htmlInterface(t.name(), parent, reflectStrings(t.strings), reflectBools(t.bools), members))
	}
	return list
}

var htmlClasses struct {
	sync.Once
	byTag map[string]string
}

func interfaceOfHTMLElement(local string) string {
	htmlClasses.Do(func() {
		htmlClasses.byTag = make(map[string]string, 150)
		for _, t := range append(htmlTags(), htmlTag{tags: plainHTMLTags}) {
			name := t.name()
			for tag := range strings.FieldsSeq(t.tags) {
				htmlClasses.byTag[tag] = name
			}
		}
	})
	if name, known := htmlClasses.byTag[local]; known {
		return name
	} else if dom.IsCustomElementName(local) {
		return "HTMLElement"
	}
	return "HTMLUnknownElement"
}
