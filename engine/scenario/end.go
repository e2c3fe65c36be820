package scenario

import (
	"slices"

	"conclave/engine"
)

// DefaultEnd is where a run with nobody to stop it ends, if load or polls would keep it going for ever.
const DefaultEnd = 100_000 * engine.Second

// WithEnd returns a setup that is sure to end, and whether that took DefaultEnd.
func WithEnd(setup *engine.Setup) (ending *engine.Setup, added bool) {
	startsLoad := func(a engine.Action) bool {
		return a.Verb == engine.DoSet && setup.Settings.With(a.Setting, a.Value).Endless()
	}
	if setup.Until != engine.Never || !setup.Settings.Endless() && !slices.ContainsFunc(setup.Script, startsLoad) {
		return setup, false
	}
	bounded := *setup
	bounded.Until = DefaultEnd
	return &bounded, true
}
