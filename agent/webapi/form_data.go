package webapi

import (
	"slices"

	"miniagent/agent/script"
	"miniagent/dom"
)

func (g *Global) wrapFormData(data *dom.FormData) *script.Object {
	if data.Script == nil {
		data.Script = g.Realm.Wrap("FormData", data)
	}
	return data.Script.(*script.Object)
}

// A formFile is the File of an entry, with the object that script knows it by.
type formFile struct {
	*blob
	object *script.Object
}

func (g *Global) entryValue(entry *dom.Entry) script.Value {
	if !entry.IsFile {
		return g.Realm.String(entry.Value)
	}
	file, ok := entry.File.(formFile)
	if !ok {
		if file.blob, ok = entry.File.(*blob); !ok {
			file.blob = &blob{mediaType: "application/octet-stream", lastModified: g.dateNow()}
		}
		file.object = g.Realm.Wrap("File", file.blob)
		entry.File = file
	}
	return file.object
}

// newEntry makes an entry of a string or Blob. fileName may be undefined.
//
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
func (g *Global) newEntry(name string, value, fileName script.Value) dom.Entry {
	b, isBlob := script.Unwrap[*blob](g.Realm, value)
	isFile, renamed := g.Realm.Implements(value, "File"), fileName != script.Undefined()
	switch {
	case !isBlob:
		return dom.Entry{Name: name, Value: script.ToString(value)}
	case isFile && !renamed:
		return dom.Entry{Name: name, Value: b.name, IsFile: true, File: formFile{b, value.(*script.Object)}}
	}
	file := *b
	if !isFile {
		file.name, file.lastModified = "blob", g.dateNow()
	}
	if renamed {
		file.name = script.ToString(fileName)
	}
	return dom.Entry{Name: name, Value: file.name, IsFile: true, File: &file}
}

func entryArguments(g *Global, c script.Call) dom.Entry {
	if len(c.Args) > 2 {
		script.Arg[*blob](c, 1, "Blob")
	}
	return g.newEntry(c.String(0), c.Arg(1), c.Arg(2))
}

func entryNamed(name string) func(dom.Entry) bool {
	return func(entry dom.Entry) bool { return entry.Name == name }
}

func newFormData(g *Global, c script.Call) *dom.FormData {
	data := &dom.FormData{Script: c.Object()}
	if c.Has(0) {
		form, submitter := script.Arg[*dom.Node](c, 0, "HTMLFormElement"), script.NullableArg[*dom.Node](c, 1, "HTMLElement")
		c.Check(form.CheckSubmitter(submitter))
		var err error
		data.Entries, err = form.EntryList(submitter)
		c.Check(err)
	}
	return data
}

// https://xhr.spec.whatwg.org/#interface-formdata
func formDataInterface() script.Interface {
	return script.Interface{Name: "FormData", Members: []script.Member{
		script.Constructor(0, newFormData),
		script.Action("append", 2, func(g *Global, data *dom.FormData, c script.Call) {
			entry := entryArguments(g, c)
			data.Entries = append(data.Entries, entry)
		}),
		script.Action("set", 2, func(g *Global, data *dom.FormData, c script.Call) {
			entry := entryArguments(g, c)
			if i := slices.IndexFunc(data.Entries, entryNamed(entry.Name)); i >= 0 {
				data.Entries = slices.Insert(slices.DeleteFunc(data.Entries, entryNamed(entry.Name)), i, entry)
			} else {
				data.Entries = append(data.Entries, entry)
			}
		}),
		script.Action("delete", 1, func(_ *Global, data *dom.FormData, c script.Call) {
			name := c.String(0)
			data.Entries = slices.DeleteFunc(data.Entries, entryNamed(name))
		}),
		script.Method("has", 1, func(_ *Global, data *dom.FormData, c script.Call) bool {
			return slices.ContainsFunc(data.Entries, entryNamed(c.String(0)))
		}),
		script.Method("get", 1, func(g *Global, data *dom.FormData, c script.Call) script.Value {
			name := c.String(0)
			if i := slices.IndexFunc(data.Entries, entryNamed(name)); i >= 0 {
				return g.entryValue(&data.Entries[i])
			}
			return script.Null()
		}),
		script.Method("getAll", 1, func(g *Global, data *dom.FormData, c script.Call) (values []script.Value) {
			name := c.String(0)
			for i := range data.Entries {
				if data.Entries[i].Name == name {
					values = append(values, g.entryValue(&data.Entries[i]))
				}
			}
			return values
		}),
		script.PairIterable(func(g *Global, data *dom.FormData, i int) (key, value script.Value, ok bool) {
			if i >= len(data.Entries) {
				return nil, nil, false
			}
			return g.Realm.String(data.Entries[i].Name), g.entryValue(&data.Entries[i]), true
		}),
	}}
}
