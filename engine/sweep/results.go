package sweep

import (
	"slices"
	"strings"

	"conclave/engine"
)

// Results is what a sweep has measured so far.
type Results struct {
	Targets        []string
	Axes           []Axis
	Planned        []*Row // by target, then by each axis in turn
	Rows           []*Row // those of them that have a finished run
	Seeds, Slices  int
	Finished, Runs int
}

// Row sums up the runs of one target at one value of each axis.
type Row struct {
	Target     string
	Setup      *engine.Setup // of the first run
	At         []string      // a value for each axis; empty where the target has no such setting
	Derived    []Assignment  // the settings that follow from a formula or a named value
	Runs       int
	Estimates  map[Metric]Estimate // of the metrics that apply, even if no run could measure them
	MostRounds int
	Overloaded bool // in most runs the queues grew without end, so the wait depends on the run's length
	Failures   []Failure
}

// Assignment gives a setting its value.
type Assignment struct{ Name, Value string }

func (a Assignment) String() string { return a.Name + "=" + a.Value }

func (p *Plan) summarise(outcomes [][]*outcome) *Results {
	r := &Results{Axes: p.spec.Axes, Seeds: p.spec.Seeds, Slices: p.spec.Slices, Runs: p.Runs()}
	for _, target := range p.spec.Targets {
		r.Targets = append(r.Targets, target.Name)
	}
	for i, finished := range outcomes {
		r.Planned = append(r.Planned, p.rowOf(p.points[i], finished))
		if len(finished) > 0 {
			r.Rows, r.Finished = append(r.Rows, r.Planned[i]), r.Finished+len(finished)
		}
	}
	return r
}

func (p *Plan) rowOf(at *point, outcomes []*outcome) *Row {
	row := &Row{Target: at.target, Setup: at.setup, At: at.values, Derived: at.derived, Runs: len(outcomes), Estimates: map[Metric]Estimate{}}
	var wholes, parts []sample
	overloaded := 0
	for _, o := range outcomes {
		wholes, parts = append(wholes, o.whole), append(parts, o.slices...)
		row.Failures, row.MostRounds = append(row.Failures, o.failures...), max(row.MostRounds, o.mostRounds)
		if o.overloaded {
			overloaded++
		}
	}
	row.Overloaded = 2*overloaded > len(outcomes)
	for _, metric := range p.metricsOf(at.setup.Algorithm) {
		e := estimate(metric, wholes)
		if sliced := estimate(metric, parts); len(outcomes) == 1 && sliced.Samples > 1 {
			if e.CI95, e.Samples = sliced.CI95, sliced.Samples; metric.IsCount() {
				e.CI95 *= float64(sliced.Samples)
			}
		}
		row.Estimates[metric] = e.rounded()
	}
	return row
}

func (p *Plan) metricsOf(a *engine.Algorithm) []Metric {
	switch {
	case a.Family() == engine.Election:
		return []Metric{Elections, ElectionTime, ElectionMessages}
	case p.spec.Rounds:
		return []Metric{Entries, MessagesPerEntry, Rounds, MeanWait}
	default:
		return []Metric{Entries, MessagesPerEntry, MeanWait}
	}
}

// Complete reports whether every run is finished.
func (r *Results) Complete() bool { return r.Finished == r.Runs }

// Metrics returns those that apply to some row.
func (r *Results) Metrics() []Metric {
	return slices.DeleteFunc(slices.Clone(Metrics), func(metric Metric) bool {
		return !slices.ContainsFunc(r.Planned, func(row *Row) bool {
			_, applies := row.Estimates[metric]
			return applies
		})
	})
}

// Axis returns the position of the axis with a name, or -1.
func (r *Results) Axis(name string) int {
	return slices.IndexFunc(r.Axes, func(a Axis) bool { return a.Name == name })
}

// Where returns the results cut down to the given values of some axes. The name "algorithm" picks targets.
func (r *Results) Where(values map[string][]string) *Results {
	picked := *r
	picked.Axes = slices.Clone(r.Axes)
	for i, axis := range r.Axes {
		if wanted, limited := values[axis.Name]; limited {
			picked.Axes[i].Values = wanted
		}
	}
	unwanted := func(row *Row) bool {
		for name, wanted := range values {
			value := row.Target
			if i := r.Axis(name); i >= 0 {
				value = row.At[i]
			}
			if !slices.Contains(wanted, value) {
				return true
			}
		}
		return false
	}
	picked.Planned, picked.Rows = slices.DeleteFunc(slices.Clone(r.Planned), unwanted), slices.DeleteFunc(slices.Clone(r.Rows), unwanted)
	return &picked
}

// Constant returns the positions of the axes that have one value.
func (r *Results) Constant() (axes []int) {
	for i, axis := range r.Axes {
		if len(axis.Values) == 1 {
			axes = append(axes, i)
		}
	}
	return axes
}

// Place writes where a row is on each axis but those left out: "nodes=7, g=3".
func (r *Results) Place(row *Row, without ...int) string {
	var words []string
	for i, axis := range r.Axes {
		switch {
		case slices.Contains(without, i) || row.At[i] == "":
		case axis.Means != nil:
			words = append(words, row.At[i]+" "+axis.Name)
		default:
			words = append(words, Assignment{axis.Name, row.At[i]}.String())
		}
	}
	return strings.Join(words, ", ")
}

// Value returns a metric's estimate, unless nothing was measured or it is a wait that grows with the run.
func (row *Row) Value(metric Metric) (e Estimate, meaningful bool) {
	e = row.Estimates[metric]
	return e, e.Samples > 0 && (metric != MeanWait || !row.Overloaded)
}

// FailedRuns returns how many of the row's runs had a failure.
func (row *Row) FailedRuns() int {
	return len(slices.CompactFunc(slices.Clone(row.Failures), func(a, b Failure) bool { return a.Seed == b.Seed }))
}
