package report

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Metric is a figure that can be compared and given a budget.
type Metric struct {
	Name   string // as a budget spells it
	Label  string
	IsTime bool
	// Of reads the figure, unless the run did not measure it.
	Of func(*Report) (value float64, measured bool)
}

// Metrics lists the metrics, the most important first.
func Metrics() []Metric {
	return []Metric{
		{"inp", "INP", true, func(r *Report) (float64, bool) {
			if r.INP == nil {
				return 0, false
			}
			return float64(r.INP.Value), true
		}},
		{"long-tasks", "Long tasks", false, func(r *Report) (float64, bool) { return float64(r.LongTaskCount), true }},
		{"tbt", "Blocking time", true, func(r *Report) (float64, bool) { return float64(r.TotalBlockingTime), true }},
		{"forced-layouts", "Forced layouts", false, func(r *Report) (float64, bool) { return float64(r.ForcedLayouts.Count), true }},
		{"dropped-frames", "Dropped frames", false, func(r *Report) (float64, bool) { return float64(r.Frames.Dropped), true }},
	}
}

func metricNamed(name string) (Metric, error) {
	for _, metric := range Metrics() {
		if strings.EqualFold(name, metric.Name) {
			return metric, nil
		}
	}
	names := convert(Metrics(), func(m Metric) string { return m.Name })
	return Metric{}, fmt.Errorf("unknown budget %q; choose from %s", name, strings.Join(names, ", "))
}

func (m Metric) format(value float64) string {
	if m.IsTime {
		return Millis(value).String()
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// A Limit is the most that a metric may be. Times are in milliseconds.
type Limit struct {
	Metric string  `json:"name"`
	Max    float64 `json:"limit"`
}

// A Budget is a list of limits.
type Budget []Limit

// ParseBudget reads a list such as "inp=200,long-tasks=0". Of two limits on
// one metric, the later counts.
func ParseBudget(text string) (Budget, error) {
	var budget Budget
	for item := range strings.SplitSeq(text, ",") {
		name, figure, ok := strings.Cut(item, "=")
		if !ok {
			return nil, fmt.Errorf("the budget %q is not NAME=LIMIT, such as inp=200", strings.TrimSpace(item))
		}
		metric, err := metricNamed(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		figure = strings.TrimSpace(figure)
		if metric.IsTime {
			figure = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(figure), "ms"))
		}
		limit, err := strconv.ParseFloat(figure, 64)
		if err != nil || !(limit >= 0) || math.IsInf(limit, 0) {
			return nil, fmt.Errorf("the limit in %q is not a number from 0 up; times are in milliseconds", strings.TrimSpace(item))
		}
		budget = slices.DeleteFunc(budget, func(l Limit) bool { return l.Metric == metric.Name })
		budget = append(budget, Limit{metric.Name, limit})
	}
	return budget, nil
}

// A Verdict is how a run did against one limit.
type Verdict struct {
	Limit
	// Value is nil if the metric was not measured, which fails.
	Value  *float64 `json:"value"`
	Passed bool     `json:"passed"`
	// Close is true if the model's error could change the verdict.
	Close bool `json:"close,omitempty"`
}

// Judge holds the report against a budget, and keeps the verdicts in Budgets.
// A run that was cut short passes nothing, as its figures are too low.
func (r *Report) Judge(budget Budget) { r.judge(budget, r.Figures()) }

func (r *Report) judge(budget Budget, figures Figures) {
	r.Budgets = convert(budget, func(limit Limit) Verdict {
		verdict := Verdict{Limit: limit}
		metric, err := metricNamed(limit.Metric)
		if err != nil {
			return verdict
		}
		if value, measured := figures[metric.Name]; measured && (!r.Partial || value > limit.Max) {
			low, high := r.band(limit.Metric, value)
			verdict.Value, verdict.Passed = &value, value <= limit.Max
			verdict.Close = metric.IsTime && value > 0 && float64(low) <= limit.Max && limit.Max < float64(high)
		}
		return verdict
	})
}

func (r *Report) band(metric string, value float64) (low, high Millis) {
	if metric == "inp" {
		return r.INP.Low, r.INP.High
	}
	return r.Profile.band(Millis(value), 0)
}

func (r *Report) explain(v Verdict) string {
	metric, err := metricNamed(v.Metric)
	if err != nil {
		return err.Error()
	}
	limit := metric.format(v.Max)
	switch {
	case v.Value == nil && r.Partial:
		return fmt.Sprintf("%s could not be measured against its budget of %s: the run was cut short", v.Metric, limit)
	case v.Value == nil:
		return fmt.Sprintf("%s could not be measured against its budget of %s: there was no interaction", v.Metric, limit)
	}
	side := "over"
	if v.Passed {
		side = "within"
	}
	text := fmt.Sprintf("%s is %s, %s its budget of %s", v.Metric, metric.format(*v.Value), side, limit)
	if v.Close {
		low, high := r.band(v.Metric, *v.Value)
		text += fmt.Sprintf(", but the model's band of %s–%s crosses that budget", low.figure(), high)
	}
	return text
}

// Status is the outcome of a run, numbered as the command's exit status.
type Status int

// The statuses. Of several, the greatest counts.
const (
	Passed     Status = 0
	OverBudget Status = 1 // or a budget could not be measured
	BadUsage   Status = 2 // nothing ran
	PageFailed Status = 3
)

// Status judges the run as a whole. With allowErrors, uncaught errors and failed
// loads do not count against it; a failed step or a limit always does.
func (r *Report) Status(allowErrors bool) Status {
	switch {
	case r.Partial, !allowErrors && len(r.Errors)+len(r.LoadFailures) > 0:
		return PageFailed
	case slices.ContainsFunc(r.Budgets, func(v Verdict) bool { return !v.Passed }):
		return OverBudget
	}
	return Passed
}

// Err says why Status is not Passed, one reason a line, or is nil.
func (r *Report) Err(allowErrors bool) error {
	reasons := r.faults(allowErrors)
	for _, verdict := range r.Budgets {
		if !verdict.Passed {
			reasons = append(reasons, r.explain(verdict))
		}
	}
	if reasons == nil {
		return nil
	}
	return errors.New(strings.Join(reasons, "\n"))
}

// faults lists what went wrong with the page itself.
func (r *Report) faults(allowErrors bool) []string {
	var faults []string
	if r.Failure != nil {
		faults = append(faults, r.Failure.Error())
	}
	if allowErrors {
		return faults
	}
	if len(r.LoadFailures) > 0 {
		faults = append(faults, r.LoadFailures[0].String()+andMore(len(r.LoadFailures)-1))
	}
	if len(r.Errors) > 0 {
		faults = append(faults, r.Errors[0].String()+andMore(len(r.Errors)-1))
	}
	return faults
}

func (f LoadFailure) String() string {
	return fmt.Sprintf("the %s %s did not load: %s", f.Type, f.URL, f.Reason)
}

func (e PageError) String() string {
	headline, _, _ := strings.Cut(strings.TrimPrefix(e.Message, "Uncaught "), "\n")
	return withPlace("uncaught "+shorten(headline, 300), e.Location)
}

func andMore(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(", and %d more", n)
}
