package script

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"miniagent/agent/network"
)

// An importMap holds a specifier map for each scope. The top-level one has the
// empty scope. An empty address blocks its specifier.
//
// https://html.spec.whatwg.org/multipage/webappapis.html#import-maps
type importMap map[string]map[string]string

// AddImportMap merges an import map into the realm's, whose earlier rules win.
// Bad JSON is reported as an uncaught exception.
func (r *Realm) AddImportMap(s Source) {
	var parsed struct {
		Imports map[string]json.RawMessage
		Scopes  map[string]map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(s.Text), &parsed); err != nil {
		r.Enter(Entry{}, func() {
			r.throwSyntaxError(&syntaxError{"Failed to parse import map: " + err.Error(), s.entry("").At})
		})
		return
	}
	if r.modules.imports == nil {
		r.modules.imports = importMap{}
	}
	r.modules.imports.merge("", parsed.Imports, s.URL)
	for _, scope := range slices.Sorted(maps.Keys(parsed.Scopes)) {
		if prefix, err := network.Resolve(scope, s.URL); err == nil {
			r.modules.imports.merge(prefix, parsed.Scopes[scope], s.URL)
		}
	}
}

func (m importMap) merge(scope string, rules map[string]json.RawMessage, base string) {
	if m[scope] == nil {
		m[scope] = map[string]string{}
	}
	for _, key := range slices.Sorted(maps.Keys(rules)) {
		var address string
		_ = json.Unmarshal(rules[key], &address) // anything but a string blocks
		if url := resolveURLLike(key, base); url != "" {
			key = url
		}
		if _, taken := m[scope][key]; !taken && key != "" {
			m[scope][key] = resolveURLLike(address, base)
		}
	}
}

// resolveURLLike returns "" for a bare specifier.
func resolveURLLike(specifier, base string) string {
	if !strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "./") && !strings.HasPrefix(specifier, "../") {
		base = ""
	}
	url, err := network.Resolve(specifier, base)
	if err != nil {
		return ""
	}
	return url
}

// matchingKeys returns the keys that equal s or are a folder above it, longest first.
func matchingKeys[V any](m map[string]V, s string) (keys []string) {
	for key := range m {
		if key == s || key == "" || strings.HasSuffix(key, "/") && strings.HasPrefix(s, key) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys, func(a, b string) int { return len(b) - len(a) })
	return keys
}

// https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier
func (r *Realm) resolveSpecifier(specifier, base string) (string, error) {
	if r.ResolveModule != nil {
		return r.ResolveModule(specifier, base)
	}
	url, key := resolveURLLike(specifier, base), specifier
	if url != "" {
		key = url
	}
	for _, scope := range matchingKeys(r.modules.imports, base) {
		rules := r.modules.imports[scope]
		if matches := matchingKeys(rules, key); len(matches) > 0 {
			address := rules[matches[0]]
			if address == "" {
				return "", fmt.Errorf("%s %q: the import map blocks it", unresolved, specifier)
			}
			return network.Resolve(address+key[len(matches[0]):], "")
		}
	}
	if url == "" {
		return "", fmt.Errorf(`%s %q. Relative references must start with either "/", "./", or "../"`, unresolved, specifier)
	}
	return url, nil
}

const unresolved = "Failed to resolve module specifier"
