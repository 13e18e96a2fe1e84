package dom

import (
	"slices"
	"strings"
)

// Tokens is a DOMTokenList: an attribute seen as a set of words.
type Tokens struct {
	Element   *Node
	Attribute string
}

// List has each token once, in order. The caller may change it.
func (t Tokens) List() []string {
	var list []string
	for _, token := range t.all() {
		if !slices.Contains(list, token) {
			list = append(list, token)
		}
	}
	return list
}

func (t Tokens) all() []string {
	if t.Attribute == "class" {
		return t.Element.Classes()
	}
	return SplitTokens(t.Element.Attr(t.Attribute))
}

// Contains reports whether the token is there.
func (t Tokens) Contains(token string) bool { return slices.Contains(t.all(), token) }

func checkTokens(tokens ...string) error {
	if slices.Contains(tokens, "") {
		return &Exception{"SyntaxError", "The token provided must not be empty."}
	}
	for _, token := range tokens {
		if strings.ContainsAny(token, whitespace) {
			return &Exception{"InvalidCharacterError", "The token provided ('" + token + "') contains HTML space characters, which are not valid in tokens."}
		}
	}
	return nil
}

func (t Tokens) write(list []string) {
	if len(list) > 0 || t.Element.HasAttr(t.Attribute) {
		t.Element.SetAttr(t.Attribute, strings.Join(list, " "))
	}
}

// Add appends the tokens that are not there yet.
func (t Tokens) Add(tokens ...string) error {
	if err := checkTokens(tokens...); err != nil {
		return err
	}
	list := t.List()
	for _, token := range tokens {
		if !slices.Contains(list, token) {
			list = append(list, token)
		}
	}
	t.write(list)
	return nil
}

// Remove takes tokens out.
func (t Tokens) Remove(tokens ...string) error {
	if err := checkTokens(tokens...); err != nil {
		return err
	}
	t.write(slices.DeleteFunc(t.List(), func(token string) bool { return slices.Contains(tokens, token) }))
	return nil
}

// Toggle adds or removes a token, and writes nothing if it is as wanted already.
func (t Tokens) Toggle(token string, on bool) error {
	switch {
	case t.Contains(token) == on:
		return checkTokens(token)
	case on:
		return t.Add(token)
	}
	return t.Remove(token)
}

// Replace puts one token in the place of another, and reports whether that was there.
func (t Tokens) Replace(old, token string) (bool, error) {
	if err := checkTokens(old, token); err != nil || !t.Contains(old) {
		return false, err
	}
	either := func(other string) bool { return other == old || other == token }
	list := t.List()
	first := slices.IndexFunc(list, either)
	t.write(slices.Insert(slices.DeleteFunc(list, either), first, token))
	return true, nil
}
