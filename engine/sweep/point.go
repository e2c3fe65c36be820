package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"conclave/engine"
	"conclave/engine/scenario"
)

// point is one target at one value of each axis that it has.
type point struct {
	target  string
	values  []string
	derived []Assignment
	flags   scenario.Overrides // with no formula left in them
	setup   *engine.Setup
	cost    float64
}

// pointsOf returns a target's points, the last axis changing fastest.
func (p *planner) pointsOf(target int, load []string) ([]*point, error) {
	combinations := [][]string{nil}
	for _, axis := range p.spec.Axes {
		var longer [][]string
		for _, start := range combinations {
			for _, value := range p.valuesFor(target, axis) {
				longer = append(longer, append(slices.Clip(start), value))
			}
		}
		combinations = longer
	}
	points := make([]*point, len(combinations))
	for i, values := range combinations {
		at := &point{target: p.spec.Targets[target].Name, values: values}
		if err := p.fillFlags(at, p.bare[target], load); err != nil {
			return nil, err
		}
		built, err := p.spec.Targets[target].Source.Build(p.catalogue, at.flags)
		if err != nil {
			return nil, err
		}
		at.setup, points[i] = built.Setup, at
	}
	return points, nil
}

// fillFlags gives a point the flags with which "run" would play it.
func (p *planner) fillFlags(at *point, bare *scenario.Scenario, load []string) error {
	at.flags = p.spec.Flags
	if bare.File == "" {
		at.flags.Nodes = cmp.Or(at.flags.Nodes, fmt.Sprint(len(bare.Nodes)))
	}
	names := map[string]float64{NodesAxis: float64(len(bare.Nodes))}
	var varied []string
	fixed := slices.Concat(p.spec.Flags.Set, load)
	for i, axis := range p.spec.Axes {
		value := at.values[i]
		if n, numeric := number(value); numeric {
			names[axis.Name] = n
		}
		switch {
		case axis.Name == NodesAxis:
			at.flags.Nodes = value
		case axis.Means != nil:
			level := axis.Means[value]
			fixed, at.flags.Until = append(fixed, level.Set...), cmp.Or(level.Until, at.flags.Until)
		case value != "":
			varied = append(varied, Assignment{axis.Name, value}.String())
		}
	}
	at.flags.Set = varied
	for _, flag := range fixed {
		a := assignmentOf(flag)
		if !bare.Algorithm.HasSetting(a.Name) {
			continue
		}
		if isFormula(a.Value, p.spec.Axes) {
			n, err := Evaluate(a.Value, names)
			if err != nil {
				return fmt.Errorf("--set %.40s: %w", scenario.Clean(flag), err)
			}
			a.Value = decimal(n)
			at.derived = append(at.derived, a)
		}
		at.flags.Set = append(at.flags.Set, a.String())
	}
	return nil
}
