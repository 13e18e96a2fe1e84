package webapi

import (
	"strings"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

func numberFormatInterface() script.Interface {
	return serviceInterface("NumberFormat", readNumberFormat, formatMembers(func(_ *Global, f *intl.NumberFormat, c goja.FunctionCall) []intl.Part {
		return f.Format(toDecimal(c.Argument(0)))
	})...)
}

func toDecimal(v script.Value) intl.Decimal {
	if goja.IsBigInt(v) || goja.IsString(v) && intl.IsPlainDecimal(v.String()) {
		return intl.FromDigits(v.String())
	}
	return intl.FromFloat(v.ToFloat())
}

func readNumberFormat(o *intlOptions) *intl.NumberFormat {
	f := &intl.NumberFormat{
		Style:    o.choice("style", "decimal", "percent", "currency", "unit"),
		Currency: strings.ToUpper(o.given.String("currency", "")), Unit: o.given.String("unit", ""),
		CurrencyDisplay: o.choice("currencyDisplay", "symbol", "narrowSymbol", "code", "name"),
		CurrencySign:    o.choice("currencySign", "standard", "accounting"),
		UnitDisplay:     o.choice("unitDisplay", "short", "narrow", "long"),
		Notation:        o.choice("notation", "standard", "scientific", "engineering", "compact"),
		CompactDisplay:  o.choice("compactDisplay", "short", "long"),
		SignDisplay:     o.choice("signDisplay", "auto", "never", "always", "exceptZero", "negative"),
		RoundingMode: o.choice("roundingMode",
			"halfExpand", "halfEven", "halfCeil", "halfFloor", "halfTrunc", "ceil", "floor", "expand", "trunc"),
		TrailingZeroDisplay:      o.choice("trailingZeroDisplay", "auto", "stripIfInteger"),
		UseGrouping:              !o.given.Has("useGrouping") || o.given.Bool("useGrouping"),
		GroupsLate:               o.given.String("useGrouping", "") == "min2",
		MinimumIntegerDigits:     o.count("minimumIntegerDigits", 1, 21, 1),
		MinimumFractionDigits:    o.count("minimumFractionDigits", 0, 100, intl.Unset),
		MaximumFractionDigits:    o.count("maximumFractionDigits", 0, 100, intl.Unset),
		MinimumSignificantDigits: o.count("minimumSignificantDigits", 1, 21, intl.Unset),
		MaximumSignificantDigits: o.count("maximumSignificantDigits", 1, 21, intl.Unset),
	}
	switch {
	case f.Style == "currency" && f.Currency == "":
		o.g.Realm.ThrowTypeError("Currency code is required with currency style.")
	case f.Style == "unit" && f.Unit == "":
		o.g.Realm.ThrowTypeError("Unit is required with unit style.")
	case f.Currency != "" && len(f.Currency) != 3:
		o.g.Realm.Throw("RangeError", "Invalid currency code : "+f.Currency)
	}
	if err := f.Resolve(); err != nil {
		o.g.Realm.Throw("RangeError", err.Error())
	}
	o.ignores("roundingIncrement", "roundingPriority")
	o.note("numberingSystem", "latn")
	o.note("currency", f.Currency)
	o.note("unit", f.Unit)
	o.note("minimumIntegerDigits", f.MinimumIntegerDigits)
	o.note("minimumFractionDigits", f.MinimumFractionDigits)
	o.note("maximumFractionDigits", f.MaximumFractionDigits)
	o.note("minimumSignificantDigits", f.MinimumSignificantDigits)
	o.note("maximumSignificantDigits", f.MaximumSignificantDigits)
	return f
}
