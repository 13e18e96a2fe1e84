package intl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that named zones work on a machine without any
)

// A DateFormat holds the options of Intl.DateTimeFormat, by their names there.
// Call Resolve before Format.
type DateFormat struct {
	Weekday, Year, Month, Day string
	Hour, Minute, Second      string
	FractionalSecondDigits    int
	TimeZoneName              string
	DateStyle, TimeStyle      string
	HourCycle                 string
	Zone                      *time.Location
}

// ZoneNamed finds a time zone by its name or offset, or returns nil.
func ZoneNamed(name string) *time.Location {
	if strings.EqualFold(name, "UTC") {
		return time.UTC
	}
	if at, err := time.Parse("-07:00", name); err == nil {
		_, offset := at.Zone()
		return time.FixedZone(name, offset)
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil
	}
	return zone
}

// Fields names the halves of a date and time.
type Fields uint8

// The halves.
const (
	DateFields Fields = 1 << iota
	TimeFields
)

// Resolve expands the styles. If no field of the required halves was asked for,
// it shows the default halves.
//
// https://tc39.es/ecma402/#sec-createdatetimeformat
func (f *DateFormat) Resolve(required, defaults Fields) {
	f.HourCycle = cmp.Or(f.HourCycle, "h12")
	if f.DateStyle != "" {
		f.Year, f.Month, f.Day = "numeric", "long", "numeric"
	}
	switch f.DateStyle {
	case "full":
		f.Weekday = "long"
	case "medium":
		f.Month = "short"
	case "short":
		f.Year, f.Month = "2-digit", "numeric"
	}
	if f.TimeStyle != "" {
		f.Hour, f.Minute, f.Second = "numeric", "2-digit", "2-digit"
	}
	switch f.TimeStyle {
	case "full":
		f.TimeZoneName = "long"
	case "long":
		f.TimeZoneName = "short"
	case "short":
		f.Second = ""
	}
	if required&DateFields != 0 && f.Weekday+f.Year+f.Month+f.Day != "" ||
		required&TimeFields != 0 && f.Hour+f.Minute+f.Second != "" {
		return
	}
	if defaults&DateFields != 0 {
		f.Year, f.Month, f.Day = "numeric", "numeric", "numeric"
	}
	if defaults&TimeFields != 0 {
		f.Hour, f.Minute, f.Second = "numeric", "2-digit", "2-digit"
	}
}

// Format gives the parts of a moment.
func (f *DateFormat) Format(t time.Time) []Part {
	t = t.In(f.Zone)
	date, clock := f.date(t), f.clock(t)
	between := ", "
	switch {
	case f.Month == "long":
		between = " at "
	case f.Year+f.Month+f.Day == "" && f.Hour != "":
		between = " "
	}
	return joined(between, date, joined(" ", clock, f.zone(t)))
}

// joined puts a separator between the groups that are not empty.
func joined(separator string, groups ...[]Part) []Part {
	var parts []Part
	for _, group := range groups {
		if len(parts) > 0 && len(group) > 0 {
			parts = append(parts, literal(separator))
		}
		parts = append(parts, group...)
	}
	return parts
}

func numberField(kind, style string, n int) []Part {
	switch style {
	case "":
		return nil
	case "2-digit":
		return []Part{{kind, fmt.Sprintf("%02d", n%100)}}
	}
	return []Part{{kind, strconv.Itoa(n)}}
}

func nameField(kind, style, name string) []Part {
	switch style {
	case "":
		return nil
	case "short":
		name = name[:3]
	case "narrow":
		name = name[:1]
	}
	return []Part{{kind, name}}
}

func (f *DateFormat) date(t time.Time) []Part {
	weekday := nameField("weekday", f.Weekday, t.Weekday().String())
	year, day := numberField("year", f.Year, t.Year()), numberField("day", f.Day, t.Day())
	month := nameField("month", f.Month, t.Month().String())
	switch {
	case f.Month == "":
		return joined(" ", year, day, weekday)
	case f.Month == "numeric" || f.Month == "2-digit":
		return joined(", ", weekday, joined("/", numberField("month", f.Month, int(t.Month())), day, year))
	case f.Day == "":
		return joined(" ", month, year, weekday)
	}
	return joined(", ", weekday, joined(" ", month, day), year)
}

func (f *DateFormat) clock(t time.Time) []Part {
	hour, hourStyle, minuteStyle, secondStyle := t.Hour(), f.Hour, f.Minute, f.Second
	var period []Part
	switch {
	case f.Hour == "":
	case f.HourCycle == "h23":
		hourStyle = "2-digit"
	case f.HourCycle == "h24":
		hour, hourStyle = cmp.Or(hour, 24), "2-digit"
	case f.HourCycle == "h11":
		hour, period = hour%12, []Part{{"dayPeriod", t.Format("PM")}}
	default:
		hour, period = cmp.Or(hour%12, 12), []Part{{"dayPeriod", t.Format("PM")}}
	}
	// Alone, minutes and seconds are never padded; together, always.
	if f.Minute != "" {
		minuteStyle = "numeric"
		if f.Hour+f.Second != "" {
			minuteStyle = "2-digit"
		}
	}
	if f.Second != "" {
		secondStyle = cmp.Or(minuteStyle, "numeric")
	}
	parts := joined(":", numberField("hour", hourStyle, hour),
		numberField("minute", minuteStyle, t.Minute()), numberField("second", secondStyle, t.Second()))
	if digits := f.FractionalSecondDigits; digits > 0 {
		parts = joined(".", parts, []Part{{"fractionalSecond", t.Format(".000")[1 : 1+digits]}})
	}
	return joined(" ", parts, period)
}

// zone knows the names of the zones in the United States, and gives others as offsets.
func (f *DateFormat) zone(t time.Time) []Part {
	if f.TimeZoneName == "" {
		return nil
	}
	abbreviation, offset := t.Zone()
	name := "GMT" + t.Format("-07:00")
	american := strings.HasPrefix(f.Zone.String(), "America/") && len(abbreviation) == 3 && abbreviation[2] == 'T'
	region := slices.IndexFunc(americanZones[:], func(name string) bool { return american && name[0] == abbreviation[0] })
	switch {
	case f.TimeZoneName == "short" && (region >= 0 || abbreviation == "UTC"):
		name = abbreviation
	case f.TimeZoneName == "long" && abbreviation == "UTC":
		name = "Coordinated Universal Time"
	case f.TimeZoneName == "long" && region >= 0 && t.IsDST():
		name = americanZones[region] + " Daylight Time"
	case f.TimeZoneName == "long" && region >= 0:
		name = americanZones[region] + " Standard Time"
	case offset == 0:
		name = "GMT"
	case strings.HasPrefix(f.TimeZoneName, "short"):
		name = strings.TrimSuffix(name[:4]+strings.TrimPrefix(name[4:], "0"), ":00")
	}
	return []Part{{"timeZoneName", name}}
}

var americanZones = [...]string{"Atlantic", "Eastern", "Central", "Mountain", "Pacific"}
