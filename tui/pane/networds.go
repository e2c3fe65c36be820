package pane

import (
	"cmp"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// cardFit returns the first wording that fits, or else the last.
func cardFit(width int, wordings ...string) string {
	for _, wording := range wordings {
		if canvas.Width(wording) <= width {
			return wording
		}
	}
	return wordings[len(wordings)-1]
}

// stateGlyph stands for a state where there is no room for its name.
func stateGlyph(state string) string {
	switch state {
	case engine.DownState:
		return themes.Crash
	case engine.Inside.String():
		return themes.Entry
	case "leader":
		return themes.Crown
	case engine.Idle.String(), "follower":
		return themes.Dot
	}
	return themes.Busy
}

var cardBriefly = map[string]string{"INSIDE": "IN", "LEADER": "LEADS"}

// cardHead returns a node's id and state.
func (n *netPicture) cardHead(v *engine.NodeView, width int) line {
	id, style, glyph := v.ID.String()+" ", n.cardStyle(v), stateGlyph(v.State)
	width -= len(id)
	switch {
	case cardStandsOut(v) || v.Down:
		loud := strings.ToUpper(v.State)
		brief := cmp.Or(cardBriefly[loud], loud)
		return lineOf(id+cardFit(width, loud+" "+glyph, loud, brief+" "+glyph, brief, glyph), style.Solid())
	case v.State == "follower" && v.Leader != engine.Nobody:
		leader := n.leaderLine(v)[0]
		if leader.Style == n.Theme.Down {
			style = leader.Style
		}
		return lineOf(id, n.Theme.Strong).add(cardFit(width, "follows "+leader.Text, "follows "+v.Leader.String(), n.arrow()+leader.Text, glyph), style)
	case v.State == "follower" && width < len(v.State):
		return lineOf(id, n.Theme.Strong).add(cardFit(width, n.arrow()+"none", glyph), style)
	case width < len("wait"):
		return lineOf(id, n.Theme.Strong).add(glyph, style)
	}
	if glyph != themes.Dot {
		style = style.Bold()
	}
	if n.arbitratesForAll(v.ID) && width >= len(v.State)+2 {
		return lineOf(id, n.Theme.Strong).add(v.State, style).add(" "+themes.Crown, n.Theme.Leader)
	}
	return lineOf(id, n.Theme.Strong).add(cardFit(width, v.State, strings.TrimSuffix(v.State, "ing")), style)
}

// arbitratesForAll reports whether a node is the fixed coordinator of a mutual exclusion algorithm.
func (s *Scene) arbitratesForAll(id engine.ID) bool {
	return id == s.Sim.Setup().Leader && s.Slot(id).Arbiter
}

// cardFaults returns a node's faults on one line, or nil.
func (n *netPicture) cardFaults(v *engine.NodeView, width int) line {
	faults := spaced(" ", n.nodeFaults(v)...)
	if faults.width() > width && v.Paused && v.Slowed > 0 {
		return lineOf(themes.Pause+" +"+v.Slowed.String(), n.Theme.Paused.Bold())
	}
	return faults
}

// cardFacts returns what else there is to say of a node, the most telling first.
func (n *netPicture) cardFacts(v *engine.NodeView, width int) (facts []line) {
	t, slot := n.Theme, n.Slot(v.ID)
	say := func(style themes.Style, wordings ...string) {
		facts = append(facts, lineOf(cardFit(width, wordings...), style))
	}
	if other, deadlocked := n.deadlockedOn(v.ID); deadlocked && n.unlinked {
		say(t.Bad.Solid(), "waits for "+other.String(), "for "+other.String())
	}
	if slot.Token {
		say(t.Token.Solid(), " "+themes.Token+" TOKEN ", themes.Token)
	}
	for i := range v.Slots {
		if name := n.resourceName(i); name != "" && v.Slots[i].Phase == engine.Inside {
			say(t.Inside, "in "+name, name)
		} else if name != "" && v.Slots[i].Phase == engine.Waiting {
			say(t.Waiting, "wants "+name, name+"?")
		}
	}
	if slot.Lock != engine.NoRequest {
		holder := slot.Lock.Node().String()
		say(t.Text, "locked for "+holder, "lock "+holder)
	}
	if count := len(slot.Queue); count > 0 {
		var ids []engine.ID
		for _, r := range slot.Queue[:min(count, width)] {
			ids = append(ids, r.Node())
		}
		list := "[" + engine.Join(ids, " ") + "]"
		say(t.Waiting, "queue "+list, list, "queue ×"+strconv.Itoa(count))
	}
	if !slot.Token && !slot.Toward.Empty() {
		say(t.Muted, "holder "+slot.Toward.String(), n.arrow()+slot.Toward.String())
	}
	if len(slot.Forming) > 0 {
		say(t.Waiting, "group "+strings.Repeat("●", min(len(slot.Forming), width)), "group of "+strconv.Itoa(len(slot.Forming)))
	}
	if timer, runs := ownTimer(v); runs {
		facts = append(facts, append(lineOf(timer.Name+" ", t.Text), n.timerBar(timer, min(max(width-len(timer.Name)-3, 3), 10))...))
	}
	if n.arbitratesForAll(v.ID) {
		say(t.Muted, "coordinator", "arbiter")
	}
	if slot.Request.Clock() > 0 {
		say(t.Muted, "request "+slot.Request.String(), slot.Request.String())
	}
	return facts
}
