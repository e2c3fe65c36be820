// Package sweep repeats runs over targets, settings and seeds, on all cores, and sums them up.
package sweep

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/suggest"
)

// The limits of a sweep.
const (
	MaxRows    = 2000
	MaxRuns    = 200_000
	MaxWorkers = 1024
)

// Spec is a sweep as it was asked for.
type Spec struct {
	Targets []Target
	// Flags applies to every run; its seed is the first. A setting's value may be a formula of the nodes and the axes.
	Flags  scenario.Overrides
	Axes   []Axis
	Seeds  int
	Slices int  // with one seed, take the intervals from this many equal parts of the run
	Rounds bool // measure the rounds too
}

// Target is an algorithm or a file, with the word that names it on a command line.
type Target struct {
	Name   string
	Source scenario.Source
}

// Plan is a sweep in which every run is known to be valid.
type Plan struct {
	Notes []string // what was chosen for the user

	spec   Spec
	points []*point
}

// Runs returns how many runs the plan makes.
func (p *Plan) Runs() int { return len(p.points) * p.spec.Seeds }

// planner holds what is known of the targets while their points are made.
type planner struct {
	*Plan
	catalogue engine.Catalogue
	bare      []*scenario.Scenario // each target before any setting or action is added
}

// NewPlan checks a sweep and prepares its runs.
func NewPlan(catalogue engine.Catalogue, spec Spec) (*Plan, error) {
	spec.Axes, spec.Flags.Blank = slices.Clone(spec.Axes), true
	p := planner{Plan: &Plan{spec: spec}, catalogue: catalogue}
	for _, step := range []func() error{p.readTargets, p.checkAxes, p.checkSettings, p.checkSize} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	p.agreeOnNodes()
	byTarget := make([][]*point, len(spec.Targets))
	for i := range spec.Targets {
		var err error
		if byTarget[i], err = p.pointsOf(i, nil); err != nil {
			return nil, err
		}
	}
	if err := p.supplyLoads(byTarget); err != nil {
		return nil, err
	}
	p.points = slices.Concat(byTarget...)
	if err := p.endRuns(); err != nil {
		return nil, err
	}
	return p.Plan, nil
}

func (p *planner) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

func (p *planner) readTargets() error {
	nodes := p.spec.Flags.Nodes
	if i := p.axis(NodesAxis); i >= 0 {
		if nodes != "" {
			return errors.New("nodes is both varied and set: leave --nodes out")
		}
		if err := checkValues(&p.spec.Axes[i], canonicalNodes); err != nil {
			return err
		}
		nodes = p.spec.Axes[i].Values[0]
	}
	for i, target := range p.spec.Targets {
		if slices.ContainsFunc(p.spec.Targets[:i], func(t Target) bool { return t.Name == target.Name }) {
			return fmt.Errorf("%s is named twice", scenario.Clean(target.Name))
		}
		bare, err := target.Source.Build(p.catalogue, scenario.Overrides{Nodes: nodes, Blank: true})
		if err != nil {
			return err
		}
		p.bare, p.Notes = append(p.bare, bare), append(p.Notes, bare.Notes...)
	}
	return nil
}

func canonicalNodes(text string) (string, error) {
	nodes, err := scenario.ParseNodes(text)
	if err == nil && !slices.Equal(nodes, engine.Numbered(len(nodes))) {
		err = fmt.Errorf("%.20q is not a number of nodes", text)
	}
	if err != nil && strings.LastIndexAny(text, ".-") > 0 {
		err = fmt.Errorf("%w: a range is FROM:TO or FROM:TO:STEP", err)
	}
	return fmt.Sprint(len(nodes)), err
}

func (p *planner) axis(name string) int {
	return slices.IndexFunc(p.spec.Axes, func(a Axis) bool { return a.Name == name })
}

// owner returns the first target's algorithm that has a setting. The others may lack it, and then run without it.
func (p *planner) owner(name string, others ...string) (*engine.Algorithm, error) {
	for _, bare := range p.bare {
		if bare.Algorithm.HasSetting(name) {
			return bare.Algorithm, nil
		}
		for _, setting := range bare.Algorithm.AllSettings() {
			if !slices.Contains(others, setting.Name) {
				others = append(others, setting.Name)
			}
		}
	}
	return nil, suggest.Unknown("setting", name, others)
}

func (p *planner) checkAxes() error {
	for i := range p.spec.Axes {
		axis := &p.spec.Axes[i]
		if p.axis(axis.Name) != i {
			return fmt.Errorf("%s is varied twice: list all its values in one --vary", axis.Name)
		}
		if axis.Name == NodesAxis || axis.Means != nil {
			continue
		}
		algorithm, err := p.owner(axis.Name, NodesAxis)
		if err != nil {
			return fmt.Errorf("--vary: %w", err)
		}
		if err := checkValues(axis, func(text string) (string, error) {
			_, value, err := algorithm.ParseSetting(axis.Name, text)
			return value.Text, err
		}); err != nil {
			return err
		}
	}
	return nil
}

// checkValues puts an axis's values in their usual spelling, each once.
func checkValues(axis *Axis, canonical func(string) (string, error)) error {
	var values []string
	for _, text := range axis.Values {
		value, err := canonical(text)
		if err != nil {
			return fmt.Errorf("--vary %s: %w", axis.Name, err)
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	axis.Values = values
	return nil
}

func assignmentOf(flag string) Assignment {
	name, value := scenario.CutSetting(flag)
	return Assignment{strings.ToLower(name), value}
}

func (p *planner) checkSettings() error {
	for _, flag := range p.spec.Flags.Set {
		name := assignmentOf(flag).Name
		if _, err := p.owner(name); err != nil {
			return fmt.Errorf("--set: %w", err)
		}
		if p.axis(name) >= 0 {
			return fmt.Errorf("%s is both varied and set: leave its --set out", name)
		}
	}
	return nil
}

// valuesFor returns the values that a target takes on an axis: one empty one if it has no such setting.
func (p *planner) valuesFor(target int, axis Axis) []string {
	lacks := func(flag string) bool { return !p.bare[target].Algorithm.HasSetting(assignmentOf(flag).Name) }
	if axis.Means == nil && axis.Name != NodesAxis && lacks(axis.Name) {
		return []string{""}
	}
	return slices.DeleteFunc(slices.Clone(axis.Values), func(value string) bool {
		return slices.ContainsFunc(axis.Means[value].Set, lacks)
	})
}

func (p *planner) checkSize() error {
	var rows float64
	for target := range p.bare {
		product := 1.0
		for _, axis := range p.spec.Axes {
			product *= float64(len(p.valuesFor(target, axis)))
		}
		rows += product
	}
	switch runs := rows * float64(p.spec.Seeds); {
	case p.spec.Seeds < 1:
		return fmt.Errorf("--seeds is how many runs each row gets, from 1, not %d", p.spec.Seeds)
	case rows > MaxRows:
		return fmt.Errorf("the sweep is too large: it has %.0f rows, and the limit is %d", rows, MaxRows)
	case runs > MaxRuns:
		return fmt.Errorf("the sweep is too large: it has %.0f runs, and the limit is %d", runs, MaxRuns)
	}
	return nil
}

// agreeOnNodes gives algorithms whose default sizes differ the largest, since only then do they meet the same load.
func (p *planner) agreeOnNodes() {
	var sizes []int
	for _, bare := range p.bare {
		if bare.File == "" && !bare.NodesGiven {
			sizes = append(sizes, len(bare.Nodes))
		}
	}
	if len(sizes) == 0 || slices.Min(sizes) == slices.Max(sizes) {
		return
	}
	p.note("the algorithms' default sizes differ, so each runs with --nodes %d", slices.Max(sizes))
	for _, bare := range p.bare {
		if bare.File == "" {
			bare.Setup, bare.NodesGiven = engine.NewSetup(bare.Algorithm, engine.Numbered(slices.Max(sizes))), true
		}
	}
}
