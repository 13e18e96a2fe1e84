package webapi

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"miniagent/agent/script"
	"miniagent/agent/webapi/intl"
)

func dateTimeFormatInterface() script.Interface {
	read := func(o *intlOptions) *intl.DateFormat {
		return readDateFormat(o, intl.DateFields|intl.TimeFields, intl.DateFields)
	}
	return serviceInterface("DateTimeFormat", read, formatMembers(func(g *Global, f *intl.DateFormat, c goja.FunctionCall) []intl.Part {
		if goja.IsUndefined(c.Argument(0)) {
			return f.Format(g.Realm.Epoch.Add(g.Realm.ReadClock()))
		}
		const latest = 8.64e15
		ms := c.Argument(0).ToFloat()
		if !(math.Abs(ms) <= latest) {
			g.Realm.Throw("RangeError", "Invalid time value")
		}
		return f.Format(time.UnixMilli(int64(ms)))
	})...)
}

func readDateFormat(o *intlOptions, required, defaults intl.Fields) *intl.DateFormat {
	digits := func(name string) string { return o.choice(name, "", "numeric", "2-digit") }
	length := func(name string) string { return o.choice(name, "", "full", "long", "medium", "short") }
	f := &intl.DateFormat{
		Weekday: o.choice("weekday", "", "long", "short", "narrow"),
		Year:    digits("year"), Month: o.choice("month", "", "numeric", "2-digit", "long", "short", "narrow"), Day: digits("day"),
		Hour: digits("hour"), Minute: digits("minute"), Second: digits("second"),
		FractionalSecondDigits: o.count("fractionalSecondDigits", 1, 3, 0),
		TimeZoneName:           o.choice("timeZoneName", "", "short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"),
		DateStyle:              length("dateStyle"), TimeStyle: length("timeStyle"),
		HourCycle: o.choice("hourCycle", "", "h11", "h12", "h23", "h24"),
	}
	if o.given.Bool("hour12") {
		f.HourCycle = "h12"
	} else if o.given.Has("hour12") {
		f.HourCycle = "h23"
	}
	if f.DateStyle+f.TimeStyle != "" && f.Weekday+f.Year+f.Month+f.Day+f.Hour+f.Minute+f.Second+f.TimeZoneName != "" {
		o.g.Realm.ThrowTypeError("dateStyle and timeStyle cannot be used with the options of single fields")
	}
	zone := o.given.String("timeZone", "UTC")
	if f.Zone = intl.ZoneNamed(zone); f.Zone == nil {
		o.g.Realm.Throw("RangeError", "Invalid time zone specified: "+zone)
	}
	f.Resolve(required, defaults)
	o.ignores("era", "dayPeriod")
	o.note("calendar", "gregory")
	o.note("numberingSystem", "latn")
	o.note("timeZone", f.Zone.String())
	if f.DateStyle == "" {
		o.note("year", f.Year)
		o.note("month", f.Month)
		o.note("day", f.Day)
	}
	if f.Hour != "" {
		o.note("hourCycle", f.HourCycle)
		o.note("hour12", f.HourCycle < "h23")
	}
	return f
}
