// Package paper holds the two papers' tables and figures as sweeps, and judges their claims by what is measured.
package paper

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/suggest"
	"conclave/engine/sweep"
)

//go:embed experiments/*.yaml
var files embed.FS

// Experiment is one table or figure.
type Experiment struct {
	Name   string
	Title  string
	Source string // where it is in the papers
	Caveat string // what a slide must say of the method
	Method string // what is simulated, and why so

	Targets      []string
	Nodes, Until string
	Set          []string
	Vary         []sweep.Axis
	Seeds        int
	Slices       int
	Rounds       bool

	Published []Figure
	Claims    []Claim
	Questions []Question

	Split  string // the axis that has a table for each value
	Across string // the axis whose values are the table's columns; without one, the metrics are
	Charts []Chart
}

// Where picks rows by their values on axes, or by "algorithm".
type Where map[string][]string

// Chart is one plot of an experiment: bars, or with an axis Along, lines.
type Chart struct {
	Y     sweep.Metric
	X     sweep.Metric // what goes across, if not the values of Along
	Along string
	Where Where
	Title string // follows the metric's name
	Log   bool
	Paper string // the algorithm whose published formula is drawn too
}

// All returns the experiments, in the order of their files.
var All = sync.OnceValue(func() (all []*Experiment) {
	entries, _ := files.ReadDir("experiments") // embedded, so it is there
	for _, entry := range entries {
		data, _ := files.ReadFile("experiments/" + entry.Name())
		e := &Experiment{}
		if err := yaml.UnmarshalWithOptions(data, e, yaml.Strict()); err != nil {
			panic(fmt.Sprintf("%s: %v", entry.Name(), err))
		}
		all = append(all, e)
	}
	return all
})

// Names returns the experiments' names.
func Names() (names []string) {
	for _, e := range All() {
		names = append(names, e.Name)
	}
	return names
}

// Find returns the experiment with a name.
func Find(name string) (*Experiment, error) {
	i, err := suggest.Find("experiment", name, Names())
	if err != nil {
		return nil, err
	}
	return All()[i], nil
}

// Plan prepares the experiment's runs.
func (e *Experiment) Plan(catalogue engine.Catalogue) (*sweep.Plan, error) {
	spec := sweep.Spec{
		Flags: scenario.Overrides{Nodes: e.Nodes, Until: e.Until, Set: e.Set},
		Axes:  e.Vary, Seeds: e.Seeds, Slices: e.Slices, Rounds: e.Rounds,
	}
	for _, name := range e.Targets {
		spec.Targets = append(spec.Targets, sweep.Target{Name: name, Source: scenario.Named(name)})
	}
	return sweep.NewPlan(catalogue, spec)
}

// Expected reports whether a failure is the very flaw that a row's variant keeps for study.
func Expected(row *sweep.Row, failure sweep.Failure) bool {
	return failure.Property != "" && failure.Property == row.Setup.Algorithm.Flaw
}

// Figure is a value that a paper gives: a number, or a formula of N, the quorum size K and the group size G.
type Figure struct {
	Algorithm string
	Metric    sweep.Metric
	From, To  string // To is empty unless it is a range
}

// String returns the figure as the paper writes it.
func (f Figure) String() string {
	return strings.ReplaceAll(strings.TrimSuffix(f.From+" to "+f.To, " to "), "*", "")
}

// Range is a figure worked out for one row.
type Range struct{ Low, High float64 }

func (r Range) String() string {
	text := fmt.Sprintf("%.6g", r.Low)
	if r.High != r.Low {
		text += fmt.Sprintf(" to %.6g", r.High)
	}
	return text
}

// FigureFor returns what the paper gives for an algorithm's metric, or nil.
func (e *Experiment) FigureFor(algorithm string, metric sweep.Metric) *Figure {
	if i := slices.IndexFunc(e.Published, func(f Figure) bool { return f.Algorithm == algorithm && f.Metric == metric }); i >= 0 {
		return &e.Published[i]
	}
	return nil
}

// Value works out what the paper gives for a row's metric, if it gives anything.
func (e *Experiment) Value(row *sweep.Row, metric sweep.Metric) (r Range, published bool) {
	figure := e.FigureFor(row.Target, metric)
	if figure == nil {
		return Range{}, false
	}
	setup := row.Setup
	size, _ := setup.Settings.Group()
	names := map[string]float64{"N": float64(len(setup.Nodes)), "K": float64(setup.Quorums[setup.Nodes[0]].Len()), "G": float64(size)}
	low, err := sweep.Evaluate(figure.From, names)
	high := low
	if err == nil && figure.To != "" {
		high, err = sweep.Evaluate(figure.To, names)
	}
	return Range{low, high}, err == nil
}

// Record returns a row as it is written out, with the published values after the measured ones.
func (e *Experiment) Record(results *sweep.Results, row *sweep.Row) sweep.Record {
	record := results.Record(row)
	for _, metric := range sweep.Metrics {
		if r, published := e.Value(row, metric); published {
			record = append(record, sweep.Field{Key: string(metric) + "_paper", Value: r.Low})
			if r.High != r.Low {
				record = append(record, sweep.Field{Key: string(metric) + "_paper_high", Value: r.High})
			}
		}
	}
	return record
}
