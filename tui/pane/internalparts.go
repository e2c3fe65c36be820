package pane

import (
	"fmt"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// internalMost is how many items of one kind a part lists.
const internalMost = 8

// internals makes the parts of the selected node.
type internals struct {
	*Scene
	*engine.NodeView
	width int
}

func newInternals(s *Scene, width int) internals { return internals{s, s.Node(s.Selected), width} }

func (n internals) sheet() *nodeSheet { return &nodeSheet{Scene: n.Scene, width: n.width} }

func (n internals) elects() bool { return n.Algorithm().Family() == engine.Election }

// protection is what becomes of the algorithm's state in a crash.
func (n internals) protection() storage {
	if n.Sim.Settings().Recovery() {
		return logged
	}
	return volatile
}

// pipeline returns the parts that a request passes through on its way out.
func (n internals) pipeline() []part {
	if n.elects() {
		return []part{n.coordinationManager(), n.networkManager()}
	}
	return []part{n.transactionManager(), n.coordinationManager(), n.networkManager()}
}

// eachSlot fills a sheet for each resource, under its name if there are several.
func (n internals) eachSlot(sh *nodeSheet, add func(slot *engine.SlotView, resource int)) {
	for i := range n.Slots {
		if name := n.resourceName(i); name != "" {
			sh.rows = append(sh.rows, lineOf(name, n.Theme.Accent))
		}
		add(&n.Slots[i], i)
	}
}

func (n internals) transactionManager() part {
	sh, t := n.sheet(), n.Theme
	size, _ := n.Sim.Settings().Group()
	n.eachSlot(sh, func(slot *engine.SlotView, resource int) {
		if size > 1 {
			sh.add("forming", n.forming(slot, resource, size)...)
		}
		var ready []line
		for _, group := range slot.Ready[:min(len(slot.Ready), internalMost)] {
			ready = append(ready, processGroup(0, len(group), 0, t))
		}
		if more := len(slot.Ready) - len(ready); more > 0 {
			ready = append(ready, moreItems(more, t))
		}
		sh.add("ready", n.orNone(ready)...)
		sh.add("sent out", n.orNone(n.groupOut(slot))...)
	})
	return part{"Transaction Manager", volatile, sh.rows}
}

func (n internals) forming(slot *engine.SlotView, resource, size int) []line {
	items := []line{
		processGroup(0, len(slot.Forming), max(size-len(slot.Forming), 0), n.Theme),
		lineOf(fmt.Sprintf("%d/%d", len(slot.Forming), size), n.Theme.Text),
	}
	for _, timer := range n.Timers {
		if timer.Resource == resource && timer.Name == n.Algorithm().TimerName(engine.GroupTimer) {
			items = append(items, lineOf(n.timeLeft(timer)+" s", n.Theme.Strong), n.timerBar(timer, 6))
		}
	}
	return items
}

func (n internals) groupOut(slot *engine.SlotView) []line {
	if slot.Request == engine.NoRequest {
		return nil
	}
	inside := 0
	if slot.Phase == engine.Inside && !n.Down {
		inside = 1
	}
	return []line{processGroup(inside, len(slot.Out), 0, n.Theme), requestLine(slot.Request, n.Theme.Strong)}
}

// processGroup draws a group: the process inside, those that wait, and the places that are still empty.
func processGroup(inside, waiting, empty int, t *themes.Theme) line {
	some := func(glyph string, count int) string {
		if count > internalMost {
			return glyph + "×" + strconv.Itoa(count)
		}
		return strings.Repeat(glyph, count)
	}
	return lineOf("[", t.Muted).add(some(themes.Entry, inside), t.Inside).add(some("●", waiting), t.Waiting).
		add(some(themes.Dot, empty), t.Muted).add("]", t.Muted)
}

func (n internals) orNone(items []line) []line {
	if len(items) == 0 {
		return []line{lineOf("none", n.Theme.Muted)}
	}
	return items
}

func (n internals) coordinationManager() part {
	sh, t := n.sheet(), n.Theme
	if n.Down {
		sh.addText("state", engine.DownState, t.Down)
		return part{"Coordination Manager", n.protection(), sh.rows}
	}
	n.eachSlot(sh, func(slot *engine.SlotView, _ int) {
		sh.addText("state", slot.States[0], t.State(slot.States[0]))
		if n.elects() {
			sh.add("leader", n.leaderLine(n.NodeView))
		}
		if slot.Arbiter && slot.Lock == engine.NoRequest {
			sh.addText("lock", "free", t.Muted)
		}
		if n.addKnowledge(sh, slot); slot.Arbiter && len(slot.Queue) == 0 {
			sh.addText("queue", "empty", t.Muted)
		}
	})
	return part{"Coordination Manager", n.protection(), sh.rows}
}

// addKnowledge adds what the algorithm holds in a slot.
func (n internals) addKnowledge(sh *nodeSheet, slot *engine.SlotView) {
	t := n.Theme
	sh.add("lock", requestLine(slot.Lock, t.Strong))
	sh.add("queue", requestItems(slot.Queue, internalMost, t)...)
	sh.add("token", n.tokenLine(slot))
	if slot.Request != engine.NoRequest || n.elects() {
		sh.add("answers", standings(slot, 2*internalMost, t)...)
	}
	for _, field := range slot.Fields {
		sh.addText(field.Name, canvas.Cut(field.Value, 2*n.width), t.Text)
	}
}

func (n internals) networkManager() part {
	sh := n.sheet()
	flights, total := n.Flights()
	var sent, held []engine.Flight
	for _, f := range flights {
		if f.From == n.ID && !f.Arrived {
			sent = append(sent, f)
		} else if f.To == n.ID && f.Arrived {
			held = append(held, f)
		}
	}
	items := n.messageItems(sent)
	if total > len(flights) {
		items = append(items, lineOf(fmt.Sprintf("(of the first %d)", len(flights)), n.Theme.Muted))
	}
	sh.add("in flight", n.orNone(items)...)
	sh.add("held back", n.messageItems(held)...)
	if n.protection() == logged {
		sh.add("to resend", n.orNone(n.messageItems(n.Undelivered))...)
	}
	return part{"Network Manager", n.protection(), sh.rows}
}

func (n internals) messageItems(flights []engine.Flight) (items []line) {
	for _, f := range flights[:min(len(flights), internalMost)] {
		items = append(items, lineOf(f.Type, n.Theme.Message(f.Role)).add(" "+n.link(f.From, f.To), n.Theme.Text))
	}
	if len(flights) > len(items) {
		items = append(items, moreItems(len(flights)-len(items), n.Theme))
	}
	return items
}

// recoveryManager lists the log's live records: those that a restart would go on from.
func (n internals) recoveryManager() part {
	sh, t := n.sheet(), n.Theme
	switch {
	case n.elects():
		sh.addText("members", n.Members.String(), t.Text)
		return part{"Stable storage", stable, sh.rows}
	case n.protection() == volatile:
		sh.addText("DT log", "none: recovery is off", t.Warning)
		return part{"Recovery Manager", volatile, sh.rows}
	}
	sh.addText("clock", strconv.FormatUint(n.Clock, 10), t.Strong)
	n.eachSlot(sh, func(slot *engine.SlotView, _ int) {
		if out := n.groupOut(slot); out != nil {
			if slot.Resource.Home != engine.Nobody {
				out = append(out, lineOf("home "+slot.Resource.Home.String(), t.Muted))
			}
			sh.add("request", out...)
		}
		n.addKnowledge(sh, slot)
	})
	sh.add("to resend", n.messageItems(n.Undelivered)...)
	return part{"Recovery Manager: DT log", stable, sh.rows}
}

// nameServer has no rows in an election, which has no resources.
func (n internals) nameServer() part {
	sh := n.sheet()
	for _, resource := range n.Sim.Setup().Resources {
		switch {
		case n.elects():
		case resource.Name == "":
			sh.addText("resource", "one, with no name", n.Theme.Muted)
		default:
			sh.addText(resource.Name, "home "+resource.Home.String(), n.Theme.Text)
		}
	}
	return part{"Name Server", stable, sh.rows}
}

// crashLine says what a crash would do, or has done.
func (n internals) crashLine() line {
	text := "A crash loses what is volatile; a restart rebuilds what is logged."
	if n.protection() == volatile {
		text = "A crash loses what is volatile."
	}
	if n.Down {
		return lineOf(themes.Crash+" Down: only stable storage is left.", n.Theme.Down)
	}
	return lineOf(text, n.Theme.Muted)
}
