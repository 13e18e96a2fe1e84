package nodeapi

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/network"
	"miniagent/agent/script"
)

// lib holds the built-in modules that are plainer in JavaScript, since they are
// classes to extend, or their promise jobs must fall as Node's do.
//
//go:embed lib
var lib embed.FS

var builtinNames = []string{
	"buffer", "crypto", "events", "fs", "fs/promises", "path", "perf_hooks", "process", "timers", "timers/promises", "url", "util",
}

const (
	builtinScheme = "node:"
	// entryHook is the module through which the host learns that an ES module entry has ended.
	entryHook = builtinScheme + "internal/entry"
)

// builtin returns the exports of a built-in module.
func (h *host) builtin(name string) *script.Object {
	if name == "process" {
		return h.processObject()
	}
	if h.modules[name] == nil {
		h.modules[name] = h.newBuiltin(name)
	}
	return h.modules[name]
}

func (h *host) newBuiltin(name string) *script.Object {
	r := h.realm
	var exports *script.Object
	if text, err := lib.ReadFile("lib/" + strings.ReplaceAll(name, "/", "_") + ".js"); err == nil {
		body := r.CompileFunction(script.Source{Text: string(text)}, name, []string{"native"})
		exports = body.Invoke(nil, r.InterfaceObject("native")).ToObject(r.VM)
	} else {
		exports = r.InterfaceObject(name)
	}
	if script.KindOf(exports) == script.FunctionKind {
		return exports
	}
	return h.namingWhatIsMissing(name, exports)
}

// namingWhatIsMissing records each member that a module is asked for and lacks:
// every one here is only part of Node's.
func (h *host) namingWhatIsMissing(name string, exports *script.Object) *script.Object {
	r := h.realm
	return r.VM.ToValue(r.VM.NewProxy(exports, &goja.ProxyTrapConfig{
		Get: func(target *script.Object, key string, _ script.Value) script.Value {
			if value := target.Get(key); value != nil {
				return value
			}
			if !slices.Contains([]string{"then", "default", "__esModule", "toJSON", "exitCode", "browser"}, key) {
				h.scope.Unsupported(name + "." + key)
			}
			return script.Undefined()
		},
	})).(*script.Object)
}

// resolve gives the URL of a built-in module or of a file, or refuses.
func (h *host) resolve(specifier, base string) (string, error) {
	switch name := strings.TrimPrefix(specifier, builtinScheme); {
	case slices.Contains(builtinNames, name) || specifier == entryHook:
		return builtinScheme + name, nil
	case strings.HasPrefix(specifier, "."):
		return network.Resolve(specifier, base)
	case filepath.IsAbs(specifier) || strings.HasPrefix(specifier, "/"):
		return h.urlOf(specifier), nil
	case strings.HasPrefix(specifier, network.LocalOrigin+"/"):
		return specifier, nil
	}
	h.scope.Unsupported("Node module '" + specifier + "'")
	return "", fmt.Errorf("the module '%s' is not supported; the node host has only local files and %s", specifier, strings.Join(builtinNames, ", "))
}

func (h *host) fetchImport(request script.ModuleRequest, done func(script.Module, error)) {
	module := script.Module{URL: request.URL}
	var content []byte
	var err error
	if name, ok := strings.CutPrefix(request.URL, builtinScheme); ok {
		h.realm.Enter(script.Entry{}, func() { module.Exports = h.builtin(name) })
	} else if content, err = h.read(request.URL, network.Script); err != nil {
		err = fmt.Errorf("cannot find module '%s'", h.pathOf(request.URL))
	} else if h.isESModule(request.URL) || path.Ext(request.URL) == ".json" {
		module.Text = network.Decode(content, "")
	} else {
		h.realm.Enter(script.Entry{}, func() { module.Exports = h.load(request.URL).ToObject(h.realm.VM) })
	}
	done(module, err)
}

// isESModule goes by the extension, then by package.json, then by the entry's syntax.
func (h *host) isESModule(url string) bool {
	if extension := path.Ext(url); extension != ".js" {
		return extension == ".mjs"
	}
	for folder := strings.TrimPrefix(url, network.LocalOrigin); folder != "/"; {
		folder = path.Dir(folder)
		if content, err := h.read(network.LocalOrigin+path.Join(folder, "package.json"), network.Data); err == nil {
			var manifest struct{ Type string }
			if json.Unmarshal(content, &manifest) == nil && manifest.Type != "" {
				return manifest.Type == "module"
			}
			break
		}
	}
	content, _ := h.read(url, network.Script)
	return network.HasModuleSyntax(content)
}

func (h *host) require(specifier, base string) script.Value {
	url, err := h.resolve(specifier, base)
	if err != nil {
		panic(h.newError("Error", "MODULE_NOT_FOUND", err.Error()))
	}
	if name, ok := strings.CutPrefix(url, builtinScheme); ok {
		return h.builtin(name)
	}
	for _, suffix := range []string{"", ".js", ".json", "/index.js"} {
		if _, err := h.read(url+suffix, network.Script); err == nil {
			return h.load(url + suffix)
		}
	}
	panic(h.newError("Error", "MODULE_NOT_FOUND", "Cannot find module '"+specifier+"'"))
}

// load evaluates a CommonJS module once, and returns its exports.
func (h *host) load(url string) script.Value {
	r := h.realm
	if module := h.modules[url]; module != nil {
		return module.Get("exports")
	}
	if h.isESModule(url) {
		panic(h.newError("Error", "ERR_REQUIRE_ESM", "require() of ES Module "+h.pathOf(url)+" not supported."))
	}
	content, err := h.read(url, network.Script)
	r.Check(err)
	text, filename := network.Decode(content, ""), h.pathOf(url)
	exports := script.Value(r.NewObject())
	if path.Ext(url) == ".json" {
		exports, text = r.CallBuiltin("JSON", "parse", r.String(text)), ""
	} else if strings.HasPrefix(text, "#!") {
		text = "//" + text[2:]
	}
	module := r.NewObject(script.Field{Name: "exports", Value: exports}, script.Field{Name: "filename", Value: filename})
	if h.modules[url] = module; url == h.site.Script {
		h.main = module
	}
	require := r.NewFunction("require", 1, func(c goja.FunctionCall) script.Value { return h.require(script.ToString(c.Argument(0)), url) })
	r.Check(require.Set("main", h.main))
	body := r.CompileFunction(script.Source{URL: url, Text: text}, "", []string{"exports", "require", "module", "__filename", "__dirname"})
	body.Invoke(exports, exports, require, module, r.String(filename), r.String(path.Dir(filename)))
	return module.Get("exports")
}

// root is the served folder, which is all of the file system that a script sees.
func (h *host) root() string { return strings.TrimSuffix(filepath.ToSlash(h.site.Dir), "/") }

// workingDirectory is the main script's folder, wherever the run was started.
func (h *host) workingDirectory() string { return path.Dir(h.pathOf(h.site.Script)) }

func (h *host) pathOf(local string) string {
	name := strings.TrimPrefix(local, network.LocalOrigin)
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return h.root() + name
}

// urlOf gives "" for a path outside the root.
func (h *host) urlOf(name string) string {
	if name = filepath.ToSlash(name); !filepath.IsAbs(name) && !path.IsAbs(name) {
		name = h.workingDirectory() + "/" + name
	}
	inside, ok := strings.CutPrefix(path.Clean(name), h.root()+"/")
	if !ok {
		return ""
	}
	return network.LocalOrigin + (&url.URL{Path: "/" + inside}).EscapedPath()
}

func (h *host) read(url string, destination network.Destination) ([]byte, error) {
	if !strings.HasPrefix(url, network.LocalOrigin+"/") {
		return nil, fs.ErrNotExist
	}
	response, err := h.scope.Client.Peek(network.Request{URL: url, Destination: destination})
	if err != nil {
		return nil, err
	}
	if !response.OK() || response.Redirected {
		return nil, fs.ErrNotExist
	}
	return response.Body, nil
}
