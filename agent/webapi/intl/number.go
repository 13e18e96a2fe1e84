// Package intl formats numbers, dates, lists and relative times as ECMA-402
// does for en-US, the one locale that pages are given.
package intl

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/currency"
)

// A Part is a piece of formatted text, as formatToParts gives it.
type Part struct {
	Type, Value string
}

// Join gives the text of parts.
func Join(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Value)
	}
	return text.String()
}

func literal(text string) Part { return Part{"literal", text} }

// Unset marks a count of digits that the caller left open.
const Unset = -1

// A NumberFormat holds the options of Intl.NumberFormat, by their names there.
// Call Resolve before Format.
type NumberFormat struct {
	Style, Notation, CompactDisplay         string
	Currency, CurrencyDisplay, CurrencySign string
	Unit, UnitDisplay                       string
	SignDisplay, RoundingMode               string
	TrailingZeroDisplay                     string
	UseGrouping                             bool
	// GroupsLate leaves numbers of four digits ungrouped.
	GroupsLate bool

	MinimumIntegerDigits                               int
	MinimumFractionDigits, MaximumFractionDigits       int
	MinimumSignificantDigits, MaximumSignificantDigits int

	compactRounding bool
}

// DefaultNumberFormat has the options of a formatter that was given none.
func DefaultNumberFormat() NumberFormat {
	return NumberFormat{
		UseGrouping: true, MinimumIntegerDigits: 1, MinimumFractionDigits: Unset, MaximumFractionDigits: Unset,
		MinimumSignificantDigits: Unset, MaximumSignificantDigits: Unset,
	}
}

// Resolve fills in the counts of digits that are unset.
//
// https://tc39.es/ecma402/#sec-setnfdigitoptions
func (f *NumberFormat) Resolve() error {
	if f.MinimumSignificantDigits != Unset || f.MaximumSignificantDigits != Unset {
		f.MinimumSignificantDigits = max(f.MinimumSignificantDigits, 1)
		if f.MaximumSignificantDigits == Unset {
			f.MaximumSignificantDigits = 21
		}
	}
	least, most := 0, 3
	switch {
	case f.Style == "currency" && f.Notation != "compact":
		least, most = 2, 2
		if unit, err := currency.ParseISO(f.Currency); err == nil {
			least, _ = currency.Standard.Rounding(unit)
			most = least
		}
	case f.Style == "percent":
		most = 0
	}
	switch {
	case f.MinimumFractionDigits == Unset && f.MaximumFractionDigits == Unset:
		f.MinimumFractionDigits, f.MaximumFractionDigits = least, most
		f.compactRounding = f.Notation == "compact"
	case f.MinimumFractionDigits == Unset:
		f.MinimumFractionDigits = min(least, f.MaximumFractionDigits)
	case f.MaximumFractionDigits == Unset:
		f.MaximumFractionDigits = max(most, f.MinimumFractionDigits)
	case f.MinimumFractionDigits > f.MaximumFractionDigits:
		return errors.New("maximumFractionDigits value is out of range")
	}
	return nil
}

// A Decimal is the exact number 0.digits × 10^point, or NaN or an infinity.
type Decimal struct {
	negative bool
	digits   string // without leading or trailing zeros; empty for zero
	point    int
	special  Part
}

// FromFloat gives the shortest decimal that reads back as x, from which ICU rounds too.
func FromFloat(x float64) Decimal {
	switch {
	case math.IsNaN(x):
		return Decimal{special: Part{"nan", "NaN"}}
	case math.IsInf(x, 0):
		return Decimal{negative: x < 0, special: Part{"infinity", "∞"}}
	}
	return FromDigits(strconv.FormatFloat(x, 'f', -1, 64))
}

// IsPlainDecimal reports whether FromDigits can read a text.
func IsPlainDecimal(text string) bool {
	digits := strings.Replace(strings.TrimPrefix(text, "-"), ".", "", 1)
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// FromDigits reads a plain decimal such as "-12.5".
func FromDigits(text string) Decimal {
	text, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	d := Decimal{negative: negative, digits: strings.TrimRight(digits, "0")}
	if d.digits != "" {
		d.point = len(digits) - len(fraction)
	}
	return d
}

func (d Decimal) scaled(exponent int) Decimal {
	if d.digits != "" {
		d.point += exponent
	}
	return d
}

// round keeps so many leading digits.
func (d Decimal) round(keep int, mode string) Decimal {
	if d.digits == "" || keep >= len(d.digits) {
		return d
	}
	kept, half := "", -1
	if keep >= 0 {
		kept, half = d.digits[:keep], strings.Compare(d.digits[keep:], "5")
	}
	direction, nearest := strings.CutPrefix(strings.ToLower(cmp.Or(mode, "halfExpand")), "half")
	up := direction == "expand" || direction == "ceil" && !d.negative || direction == "floor" && d.negative ||
		direction == "even" && kept != "" && kept[len(kept)-1]%2 == 1
	if nearest && half != 0 {
		up = half > 0
	}
	switch rest := strings.TrimRight(kept, "9"); {
	case !up:
		d.digits = strings.TrimRight(kept, "0")
	case rest == "":
		d.digits, d.point = "1", d.point-min(keep, 0)+1
	default:
		d.digits = rest[:len(rest)-1] + string(rest[len(rest)-1]+1)
	}
	if d.digits == "" {
		d.point = 0
	}
	return d
}

// split spells the digits on each side of the point.
func (d Decimal) split() (whole, fraction string) {
	switch {
	case d.point <= 0:
		return "", strings.Repeat("0", -d.point) + d.digits
	case d.point >= len(d.digits):
		return d.digits + strings.Repeat("0", d.point-len(d.digits)), ""
	}
	return d.digits[:d.point], d.digits[d.point:]
}

func (f *NumberFormat) round(d Decimal) Decimal {
	switch {
	case f.MaximumSignificantDigits != Unset:
		return d.round(f.MaximumSignificantDigits, f.RoundingMode)
	case f.compactRounding:
		return d.round(max(2, d.point), f.RoundingMode)
	}
	return d.round(d.point+f.MaximumFractionDigits, f.RoundingMode)
}

// exponent is the power of ten that the notation takes out of d.
func (f *NumberFormat) exponent(d Decimal) int {
	magnitude := d.point - 1
	switch {
	case d.digits == "":
		return 0
	case f.Notation == "scientific":
		return magnitude
	case f.Notation == "engineering":
		return int(math.Floor(float64(magnitude)/3)) * 3
	case f.Notation == "compact":
		return min(max(magnitude/3*3, 0), 12)
	}
	return 0
}

// Format gives the parts of a number.
//
// https://tc39.es/ecma402/#sec-partitionnumberpattern
func (f *NumberFormat) Format(d Decimal) []Part {
	if f.Style == "percent" {
		d = d.scaled(2)
	}
	// Rounding may carry the number into the next notation: 999,999 is 1M.
	exponent := f.exponent(d)
	exponent = f.exponent(f.round(d.scaled(-exponent)).scaled(exponent))
	d = f.round(d.scaled(-exponent))

	parts := []Part{d.special}
	if d.special.Type == "" {
		parts = append(f.digits(d), f.notation(exponent)...)
	}
	one := len(parts) == 1 && parts[0].Value == "1"
	switch f.Style {
	case "percent":
		parts = append(parts, Part{"percentSign", "%"})
	case "currency":
		parts = f.withCurrency(parts, one)
	case "unit":
		parts = append(parts, unitParts(f.Unit, f.UnitDisplay, one)...)
	}
	return f.withSign(parts, d)
}

func (f *NumberFormat) digits(d Decimal) []Part {
	whole, fraction := d.split()
	least := f.MinimumFractionDigits
	if f.MinimumSignificantDigits != Unset {
		least = f.MinimumSignificantDigits - d.point
		if d.digits == "" {
			least--
		}
	}
	if fraction != "" || f.TrailingZeroDisplay != "stripIfInteger" {
		fraction += strings.Repeat("0", max(0, least-len(fraction)))
	}
	whole = strings.Repeat("0", max(0, f.MinimumIntegerDigits-len(whole))) + whole
	var parts []Part
	grouped := f.UseGrouping && (f.Notation != "compact" && !f.GroupsLate || len(whole) > 4)
	for grouped && len(whole) > 3 {
		lead := (len(whole)-1)%3 + 1
		parts, whole = append(parts, Part{"integer", whole[:lead]}, Part{"group", ","}), whole[lead:]
	}
	parts = append(parts, Part{"integer", whole})
	if fraction != "" {
		parts = append(parts, Part{"decimal", "."}, Part{"fraction", fraction})
	}
	return parts
}

func (f *NumberFormat) notation(exponent int) []Part {
	switch {
	case f.Notation == "scientific" || f.Notation == "engineering":
		parts := []Part{{"exponentSeparator", "E"}}
		if exponent < 0 {
			parts = append(parts, Part{"exponentMinusSign", "-"})
		}
		return append(parts, Part{"exponentInteger", strconv.Itoa(max(exponent, -exponent))})
	case exponent == 0:
		return nil
	case f.CompactDisplay == "long":
		return []Part{literal(" "), {"compact", [...]string{"thousand", "million", "billion", "trillion"}[exponent/3-1]}}
	}
	return []Part{{"compact", [...]string{"K", "M", "B", "T"}[exponent/3-1]}}
}

func (f *NumberFormat) withCurrency(parts []Part, one bool) []Part {
	symbol := f.Currency
	unit, err := currency.ParseISO(f.Currency)
	switch {
	case f.CurrencyDisplay == "name":
		return append(parts, literal(" "), Part{"currency", currencyName(f.Currency, one)})
	case err != nil || f.CurrencyDisplay == "code":
	case f.CurrencyDisplay == "narrowSymbol":
		symbol = fmt.Sprint(currency.NarrowSymbol(unit))
	default:
		// The library's root locale tells these two from their namesakes.
		symbol = strings.NewReplacer("US$", "$", "JP¥", "¥").Replace(fmt.Sprint(currency.Symbol(unit)))
	}
	prefix := []Part{{"currency", symbol}}
	if symbol == f.Currency {
		prefix = append(prefix, literal("\u00a0"))
	}
	return append(prefix, parts...)
}

func currencyName(code string, one bool) string {
	switch code {
	case "USD":
		return plural("US dollar", one)
	case "EUR":
		return plural("euro", one)
	case "GBP":
		return plural("British pound", one)
	case "JPY":
		return "Japanese yen"
	}
	return code
}

func (f *NumberFormat) withSign(parts []Part, d Decimal) []Part {
	zero := d.digits == "" && d.special.Type != "infinity"
	switch {
	case f.SignDisplay == "never", zero && (f.SignDisplay == "exceptZero" || f.SignDisplay == "negative"):
	case d.negative && f.Style == "currency" && f.CurrencySign == "accounting":
		return append(append([]Part{literal("(")}, parts...), literal(")"))
	case d.negative:
		return append([]Part{{"minusSign", "-"}}, parts...)
	case f.SignDisplay == "always" || f.SignDisplay == "exceptZero":
		return append([]Part{{"plusSign", "+"}}, parts...)
	}
	return parts
}

// PluralCategory is the English plural form of x when it is shown with f's digits.
func (f *NumberFormat) PluralCategory(x float64, ordinal bool) string {
	x = math.Abs(x)
	if !ordinal {
		if Join(f.Format(FromFloat(x))) == "1" {
			return "one"
		}
		return "other"
	}
	if last := math.Mod(x, 10); math.Mod(x, 100)-last != 10 && (last == 1 || last == 2 || last == 3) {
		return [...]string{"one", "two", "few"}[int(last)-1]
	}
	return "other"
}
