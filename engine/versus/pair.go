// Package versus runs two algorithms of one family under the same script and faults, on one clock.
package versus

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"conclave/engine"
	"conclave/engine/scenario"
)

// Pair is two runs that differ in their algorithm, and in what only one of the two can understand.
type Pair struct {
	Setups [2]*engine.Setup
	Notes  []string // what applies to one side only
}

// Open reads a target for its own algorithm and a rival. A setting or an action that only one of them knows goes to
// that one. An algorithm that is named with no actions and no load gets a script that shows how the two differ.
func Open(source scenario.Source, cat engine.Catalogue, o scenario.Overrides, rivalName string) (*Pair, error) {
	rival, err := cat.Find(rivalName)
	if err != nil {
		return nil, err
	}
	lenient := make(engine.Catalogue, len(cat))
	for i, a := range cat {
		lenient[i] = union(a, rival)
	}
	built, err := source.Build(lenient, o)
	if err != nil {
		return nil, err
	}
	own := cat[slices.Index(lenient, built.Algorithm)]
	p, err := split(built.Setup, [2]*engine.Algorithm{own, rival}, built.Given)
	if err != nil {
		return nil, err
	}
	p.Notes = slices.Concat(built.Notes, p.Notes)
	if built.File == "" && len(o.Do) == 0 && !o.Blank && !built.Settings.Loaded() {
		err = p.demonstrate()
	}
	return p, err
}

// Against pairs a run with the same run of a rival. If the script is the first algorithm's own demonstration, it gives
// way to one that shows how the two differ.
func Against(setup *engine.Setup, rival *engine.Algorithm) (*Pair, error) {
	demonstration := isDemonstration(setup)
	if demonstration {
		setup = setup.WithScript(nil)
	}
	p, err := split(setup, [2]*engine.Algorithm{setup.Algorithm, rival}, nil)
	if err == nil && demonstration {
		err = p.demonstrate()
	}
	return p, err
}

// isDemonstration reports whether a setup plays its algorithm's demonstration, with none of the user's actions in it.
func isDemonstration(setup *engine.Setup) bool {
	typed := slices.ContainsFunc(setup.Script, func(a engine.Action) bool { return a.Source == "" })
	if typed || setup.Algorithm.Demo == nil {
		return false
	}
	demo := setup.Algorithm.Demo(setup)
	return demo.Title == setup.Title && len(demo.Script) == len(setup.Script)
}

// union returns an algorithm that is never run, and that accepts whatever a scenario may say to either of two.
func union(a, rival *engine.Algorithm) *engine.Algorithm {
	u := *a
	u.Demo, u.Tree, u.Restless = nil, a.Tree || rival.Tree, a.Restless || rival.Restless
	u.Settings = merged(a.Settings, rival.Settings, func(s *engine.Setting) string { return s.Name })
	u.Messages = merged(a.Messages, rival.Messages, func(t engine.MessageType) string { return t.Name })
	u.Timers = merged(a.Timers, rival.Timers, func(name string) string { return name })
	if u.Quorums == nil {
		u.Quorums = rival.Quorums
	}
	if u.Leader == nil {
		u.Leader = rival.Leader
	}
	if u.Grouping == nil {
		u.Grouping = rival.Grouping
	}
	return &u
}

func merged[T any](own, others []T, name func(T) string) []T {
	all := slices.Clone(own)
	for _, other := range others {
		if !slices.ContainsFunc(own, func(t T) bool { return name(t) == name(other) }) {
			all = append(all, other)
		}
	}
	return all
}

func split(from *engine.Setup, algorithms [2]*engine.Algorithm, given []*engine.Setting) (*Pair, error) {
	switch own, rival := algorithms[0], algorithms[1]; {
	case own == rival:
		return nil, fmt.Errorf("%s would run against itself: name another algorithm for %v", own.FullName(), own.Family())
	case own.Family() != rival.Family():
		return nil, fmt.Errorf("%s is for %v and %s for %v, so they cannot run one script", own.FullName(), own.Family(), rival.FullName(), rival.Family())
	}
	p := new(Pair)
	for side, a := range algorithms {
		p.Setups[side] = recast(from, a)
	}
	for side := range p.Setups {
		if err := p.carrySettings(from, side, given); err != nil {
			return nil, err
		}
	}
	p.share(from, 0)
	return p, nil
}

// recast returns the same nodes, tables and chance for another algorithm. What was left to its default still is.
func recast(from *engine.Setup, a *engine.Algorithm) *engine.Setup {
	to, plain := engine.NewSetup(a, from.Nodes), engine.NewSetup(from.Algorithm, from.Nodes)
	to.Seed, to.Until, to.Clocks, to.Resources = from.Seed, from.Until, from.Clocks, from.Resources
	sameSet := func(a, b engine.Set) bool { return slices.Equal(a.IDs(), b.IDs()) }
	if a.Quorums != nil && !maps.EqualFunc(from.Quorums, plain.Quorums, sameSet) {
		to.Quorums = from.Quorums
	}
	if a.Tree && from.Tree != nil {
		to.Tree = from.Tree
	}
	if from.Leader != plain.Leader && (a.Leader != nil || a.Family() == engine.Election) {
		to.Leader = from.Leader
	}
	return to
}

// carrySettings gives one side the settings that were given, or that differ from their defaults.
func (p *Pair) carrySettings(from *engine.Setup, side int, given []*engine.Setting) error {
	to, defaults := p.Setups[side], from.Algorithm.Defaults()
	for _, setting := range from.Settings.Declared() {
		value := from.Settings.Get(setting)
		switch {
		case value == defaults.Get(setting) && !slices.Contains(given, setting):
		case !declares(to.Algorithm, setting.Name):
			p.noteOneSided("the setting "+setting.Name, 1-side)
		default:
			settings, err := to.Settings.Set(setting.Name, value.Text)
			if err != nil {
				return err
			}
			to.Settings = settings
		}
	}
	return nil
}

func declares(a *engine.Algorithm, setting string) bool {
	return slices.ContainsFunc(a.AllSettings(), func(s *engine.Setting) bool { return s.Name == setting })
}

func (p *Pair) noteOneSided(what string, side int) {
	const most = 3
	if note := fmt.Sprintf("%s applies to %s only", what, Name(p.Setups[side].Algorithm)); len(p.Notes) < most && !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// Name returns what a side is called.
func Name(a *engine.Algorithm) string { return cmp.Or(a.Title, a.FullName()) }
