package intl

import (
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// CollatorOptions holds the options of Intl.Collator, by their names there.
type CollatorOptions struct {
	Sensitivity       string
	Numeric           bool
	IgnorePunctuation bool
}

// NewCollator makes a collator for English. It is not safe for concurrent use.
func NewCollator(o CollatorOptions) *collate.Collator {
	tag := "en"
	if o.IgnorePunctuation {
		tag = "en-u-ka-shifted"
	}
	var options []collate.Option
	switch o.Sensitivity {
	case "base":
		options = append(options, collate.Loose)
	case "accent":
		options = append(options, collate.IgnoreCase)
	case "case":
		options = append(options, collate.IgnoreDiacritics)
	}
	if o.Numeric {
		options = append(options, collate.Numeric)
	}
	return collate.New(language.Make(tag), options...)
}
