package tui

import (
	"errors"
	"maps"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
)

// effect is what a command does. Keys, the menu, the help page and the footer all go by it.
type effect struct {
	do    func(m *Model)
	suits func(m *Model) bool  // whether it can ever work in this run; nil means yes
	ready func(m *Model) error // why it would do nothing now; nil means that it always works

	oneRun bool // it has no meaning side by side
}

type effects map[Command]effect

func allEffects() effects {
	all := effects{}
	for _, group := range []effects{
		playEffects(), travelEffects(), selectionEffects(), nodeEffects(), networkEffects(), paneEffects(), programEffects(),
		predictEffects(), lessonEffects(), versusEffects(),
	} {
		maps.Copy(all, group)
	}
	return all
}

func programEffects() effects {
	quit := effect{do: func(m *Model) { m.later(tea.Quit) }}
	return effects{
		Prompt:    {do: func(m *Model) { m.open(actionPrompt(m, "")) }},
		Tune:      {do: func(m *Model) { m.open(new(tuner)) }},
		Check:     checkEffect(),
		Save:      {do: (*Model).askToSave, suits: hasFiles},
		Export:    {do: func(m *Model) { m.open(formatList(m)) }, suits: hasFiles},
		NextTheme: {do: (*Model).nextTheme},
		Home:      {do: func(m *Model) { m.open(newStart(m)) }, suits: func(m *Model) bool { return len(m.options.Catalogue) > 0 }},
		Menu:      {do: func(m *Model) { m.open(newMenu(m)) }},
		Help:      {do: func(m *Model) { m.open(new(helpPage)) }},
		Quit:      quit,
		Interrupt: quit,
		Suspend:   {do: func(m *Model) { m.later(tea.Suspend) }, suits: func(m *Model) bool { return m.options.MaySuspend }},
	}
}

func hasFiles(m *Model) bool { return m.options.Files != nil }

func inFamily(family engine.Family) func(*Model) bool {
	return func(m *Model) bool { return m.algorithm().Family() == family }
}

// unless returns a reason as an error, unless a condition holds.
func unless(holds bool, reason string) error {
	if holds {
		return nil
	}
	return errors.New(reason)
}

func (m *Model) suits(command Command) bool {
	e, known := m.effects[command]
	return known && !m.needsOneRun(command) && (e.suits == nil || e.suits(m))
}

func (m *Model) needsOneRun(command Command) bool {
	return m.effects[command].oneRun && m.Race() != nil
}

// ready returns why a command would do nothing now, or nil.
func (m *Model) ready(command Command) error {
	if m.needsOneRun(command) {
		return errors.New("that needs one run: " + m.options.Keys.key(Versus) + " goes on with this side alone")
	}
	if !m.suits(command) {
		return errors.New("that key has no use in this run")
	}
	if ready := m.effects[command].ready; ready != nil {
		return ready(m)
	}
	return nil
}

// do carries out the first of some commands that works now, or else says why the first does not.
func (m *Model) do(commands ...Command) {
	for _, command := range commands {
		if m.ready(command) == nil {
			m.effects[command].do(m)
			return
		}
	}
	if len(commands) > 0 {
		m.refuse(m.ready(commands[0]))
	}
}
