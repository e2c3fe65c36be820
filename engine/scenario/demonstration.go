package scenario

import (
	"maps"
	"slices"

	"conclave/engine"
)

// demonstrate adds the algorithm's demonstration. The user's settings win over its own, and if they make it another
// run, its captions go, because they may now be false.
func (b *builder) demonstrate() (err error) {
	demo, intended := b.Algorithm.Demo(b.Setup), b.Algorithm.Defaults()
	at := place{name: "the demonstration of " + b.Algorithm.FullName()}
	for _, name := range slices.Sorted(maps.Keys(demo.Set)) {
		if intended, err = intended.Set(name, demo.Set[name]); err != nil {
			return at.wrap(err)
		}
	}
	lines := make([]line, len(demo.Script))
	for i, text := range demo.Script {
		lines[i] = line{at, text}
	}
	script, err := parseScript(lines, b.Setup)
	if err != nil {
		return err
	}
	overruled := func(a engine.Action) bool { return a.Verb == engine.DoSet && slices.Contains(b.Given, a.Setting) }
	changed := b.Seed != 1 && dependsOnSeed(intended) || slices.ContainsFunc(script, overruled)
	chosen := b.Settings
	b.Settings = intended
	for _, setting := range b.Given {
		changed = changed || chosen.Get(setting) != intended.Get(setting)
		b.Settings = b.Settings.With(setting, chosen.Get(setting))
	}
	b.Title, b.Demonstration, b.Script = demo.Title, true, script
	if changed {
		b.Title, b.Script = "", engine.Without(script, func(a engine.Action) bool { return a.IsCaption() || overruled(a) })
	}
	return nil
}

func dependsOnSeed(s *engine.Settings) bool {
	delay := s.Get(engine.DelaySetting).Delay
	return s.Endless() || s.Get(engine.LossSetting).Chance > 0 || delay.Mean > 0 || delay.Low != delay.High
}
