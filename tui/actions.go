package tui

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/scenario"
)

// action returns the effect of a command that takes one action.
func action(suits func(*Model) bool, build func(*Model) (engine.Action, error)) effect {
	return effect{
		suits: suits,
		ready: func(m *Model) error {
			a, err := build(m)
			if err != nil {
				return err
			}
			return cmp.Or(m.permit(a), m.course().CanApply(a))
		},
		do: func(m *Model) {
			a, _ := build(m)
			m.refuse(m.act(a))
		},
	}
}

// act takes an action at the time on display, to a hundredth of a second.
func (m *Model) act(a engine.Action) error {
	const grain = engine.Second / 100
	if err := m.permit(a); err != nil {
		return err
	}
	before := m.line.Branch()
	if err := m.course().ActAt(a, m.shownTime()/grain*grain); err != nil {
		return err
	}
	m.progress = 0
	m.scrollToCursor()
	if last := m.line.Last(); last != nil && holdsPlayback(last) {
		m.playing = false
	}
	if b := m.line.Branch(); b != before && m.duel == nil && m.guide == nil {
		m.tell(fmt.Sprintf("This is branch %d. The old future is kept: %s lists the branches.", b.Number, m.options.Keys.key(Branches)))
	}
	return nil
}

func nodeEffects() effects {
	mutex, election := inFamily(engine.MutualExclusion), inFamily(engine.Election)
	onNode := func(a engine.Action) func(*Model) (engine.Action, error) {
		return func(m *Model) (engine.Action, error) {
			a.Node = m.node
			if a.Verb == engine.DoRequest || a.Verb == engine.DoRelease {
				a.Resource = m.line.Setup().Resources[m.resource].Name
			}
			return a, nil
		}
	}
	groups := func(m *Model) bool { return m.algorithm().Grouping != nil }
	return effects{
		Request:       action(mutex, onNode(engine.Action{Verb: engine.DoRequest})),
		RequestAtomic: action(groups, onNode(engine.Action{Verb: engine.DoRequest, Atomic: true})),
		Release:       action(mutex, onNode(engine.Action{Verb: engine.DoRelease})),
		Elect:         action(election, onNode(engine.Action{Verb: engine.DoElect})),
		Kill:          action(nil, onNode(engine.Action{Verb: engine.DoKill})),
		Revive:        action(nil, onNode(engine.Action{Verb: engine.DoRevive})),
		Freeze:        action(nil, onNode(engine.Action{Verb: engine.DoPause})),
		Thaw:          action(nil, onNode(engine.Action{Verb: engine.DoResume})),
		Fire:          action(nil, onNode(engine.Action{Verb: engine.DoFire})),
		DelayMore:     action(nil, func(m *Model) (engine.Action, error) { return m.delayBy(+1) }),
		DelayLess:     action(nil, func(m *Model) (engine.Action, error) { return m.delayBy(-1) }),
		Join:          action(election, (*Model).joining),
	}
}

// delayBy returns the action that changes the selected node's extra delay by a number of usual delays.
func (m *Model) delayBy(steps engine.Time) (engine.Action, error) {
	slowed := m.scene().Node(m.node).Slowed
	length := min(max(slowed+steps*usualDelay(m.line.Sim()), 0), engine.MaxTime)
	return engine.Action{Verb: engine.DoDelay, Node: m.node, Length: length},
		unless(steps > 0 || slowed > 0, m.node.String()+" is not delayed")
}

func (m *Model) joining() (engine.Action, error) {
	highest := slices.Max(m.line.Sim().Nodes())
	for _, a := range m.line.Sim().Setup().Script {
		if a.Verb == engine.DoJoin {
			highest = max(highest, a.Node)
		}
	}
	return engine.Action{Verb: engine.DoJoin, Node: highest + 1}, unless(highest < engine.MaxID, "no higher id is left")
}

func networkEffects() effects {
	onMessage := func(verb engine.Verb) effect {
		return action(nil, func(m *Model) (engine.Action, error) {
			switch {
			case m.flight == nil:
				return engine.Action{}, fmt.Errorf("pick a message first, with %s or a click", m.options.Keys.key(PickNext))
			case m.flight.Arrived:
				return engine.Action{}, errors.New("the message has arrived, and waits at its receiver")
			}
			return m.line.Sim().ActionOn(verb, *m.flight), nil
		})
	}
	hasLinks := func(m *Model) error { return unless(len(m.line.Sim().Nodes()) > 1, "there is only one node") }
	return effects{
		Deliver:   onMessage(engine.DoDeliver),
		Drop:      onMessage(engine.DoDrop),
		Duplicate: onMessage(engine.DoDuplicate),
		SlowLink:  {do: (*Model).askToSlowLink, ready: hasLinks},
		Partition: {do: (*Model).askToPartition, ready: hasLinks},
		Heal:      action(nil, func(*Model) (engine.Action, error) { return engine.Action{Verb: engine.DoHeal}, nil }),
	}
}

// askToSlowLink offers the action for the picked message's link, or for a link from the selected node.
func (m *Model) askToSlowLink() {
	offer := func(from, to engine.ID) {
		sim := m.line.Sim()
		length := sim.SlowLinks()[engine.Link{From: from, To: to}] + 2*usualDelay(sim)
		m.open(actionPrompt(m, engine.Action{Verb: engine.DoDelay, Link: true, Node: from, To: to, Length: length}.String()))
	}
	if m.flight != nil {
		offer(m.flight.From, m.flight.To)
		return
	}
	others := slices.DeleteFunc(slices.Clone(m.line.Sim().Nodes()), func(id engine.ID) bool { return id == m.node })
	m.open(nodeList(m, fmt.Sprintf("Slow the link from %v to", m.node), others, func(to engine.ID) { offer(m.node, to) }))
}

// askToPartition offers to cut the ring after the selected node.
func (m *Model) askToPartition() {
	nodes := m.line.Sim().Nodes()
	cut := min(slices.Index(nodes, m.node)+1, len(nodes)-1)
	m.open(actionPrompt(m, engine.Action{Verb: engine.DoPartition, Sides: [][]engine.ID{nodes[:cut], nodes[cut:]}}.String()))
}

const keptHistory = 200

// actionPrompt returns the prompt for a line of the action language.
func actionPrompt(m *Model, text string) *prompt {
	p := newPrompt(":", text, (*Model).typeAction)
	p.history, p.recalled = m.history, len(m.history)
	p.complete = func(text string) []string { return scenario.Complete(text, m.line.Sim().Setup()) }
	p.explain = func(text string) string {
		for word := range strings.FieldsSeq(text) {
			for _, form := range scenario.Forms(m.algorithm()) {
				if word == string(form.Verb) {
					return form.Usage + ": " + form.Help
				}
			}
		}
		return ""
	}
	return p
}

func (m *Model) typeAction(text string) error {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if text == "q" || text == "quit" {
		m.do(Quit)
		return nil
	}
	a, err := m.parseAction(text)
	if err != nil {
		return err
	}
	if a.Verb == engine.DoStep {
		m.seek(m.course().Position() + a.Count)
	} else if err := m.act(a); err != nil {
		return err
	} else if a.Timed && a.At > m.course().Now() {
		m.tell(fmt.Sprintf("%q is in the script.", a))
	}
	m.history = append(slices.DeleteFunc(m.history, func(old string) bool { return old == text }), text)
	m.history = m.history[max(len(m.history)-keptHistory, 0):]
	return nil
}
