package pane

import (
	"fmt"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// Node shows all that the selected node knows.
func Node(c canvas.Canvas, s *Scene, scroll int) Extent {
	if !s.Sim.Has(s.Selected) {
		return placeholder(c, "Select a node to see what it knows.")
	}
	rows := nodeRows(s, c.W)
	if len(rows) > c.H {
		rows = nodeRows(s, c.W-scrollbarWidth)
	}
	return scrolled(c, len(rows), scroll, func(row canvas.Canvas, i int) { row.Spans(0, 0, rows[i]...) })
}

// nodeSheet is rows of labelled values.
type nodeSheet struct {
	*Scene
	width int
	rows  []line
}

const nodeLabelWidth = len("locked for ")

func nodeRows(s *Scene, width int) []line {
	sh, v, t := nodeSheet{Scene: s, width: width}, s.Node(s.Selected), s.Theme
	head := []line{lineOf(" "+strings.ToUpper(v.State)+" ", t.State(v.State).Solid())}
	head = append(head, s.nodeFaults(v)...)
	head = append(head, lineOf("clock ", t.Muted).add(strconv.FormatUint(v.Clock, 10), t.Strong))
	sh.rows = flowed(head, "  ", width)
	if s.Algorithm().Family() == engine.Election {
		sh.add("leader", s.leaderLine(v))
	}
	for i := range v.Slots {
		if name := s.resourceName(i); name != "" {
			state := v.Slots[i].States[0]
			sh.rows = append(sh.rows, lineOf(name+"  ", t.Accent).add(state, t.State(state)))
		}
		sh.addSlot(&v.Slots[i])
	}
	for _, timer := range v.Timers {
		sh.addTimer(timer)
	}
	if owed := len(v.Undelivered); owed > 0 {
		sh.addText("to resend", fmt.Sprintf("%d lost", owed), t.Warning)
	}
	return sh.rows
}

func (sh *nodeSheet) addSlot(slot *engine.SlotView) {
	t := sh.Theme
	sh.add("request", requestLine(slot.Request, t.Strong))
	if waiting := nodeProcesses(slot); waiting > 1 || len(slot.Forming) > 0 {
		sh.addText("processes", fmt.Sprintf("%d waiting", waiting), t.Text)
	}
	label := "quorum"
	if slot.Quorum.Empty() {
		label = "answers"
	}
	sh.add(label, standings(slot, engine.MaxNodes, t)...)
	sh.add("token", sh.tokenLine(slot))
	if sh.add("locked for", requestLine(slot.Lock, t.Strong)); slot.Arbiter && slot.Lock == engine.NoRequest {
		sh.addText("lock", "free", t.Text)
	}
	if sh.add("queue", requestItems(slot.Queue, engine.MaxNodes, t)...); slot.Arbiter && len(slot.Queue) == 0 {
		sh.addText("queue", "empty", t.Text)
	}
	for _, field := range slot.Fields {
		sh.addText(field.Name, field.Value, t.Text)
	}
}

func (sh *nodeSheet) addTimer(timer engine.TimerView) {
	name := strings.TrimSpace(timer.Name + " " + sh.resourceName(timer.Resource))
	text := lineOf(name+" ", sh.Theme.Text).add(sh.timeLeft(timer)+" s", sh.Theme.Strong)
	if room := min(sh.width-nodeLabelWidth-text.width()-1, 12); room >= 4 {
		text = spaced(" ", text, sh.timerBar(timer, room))
	}
	sh.add("timer", text)
}

// nodeProcesses counts the processes that have yet to enter.
func nodeProcesses(slot *engine.SlotView) int {
	count := len(slot.Out) + len(slot.Forming)
	for _, group := range slot.Ready {
		count += len(group)
	}
	return count
}

// add sets items beside a label, on as many rows as they need. With no items it adds nothing.
func (sh *nodeSheet) add(label string, items ...line) {
	indent := max(nodeLabelWidth, canvas.Width(label)+1)
	for _, row := range flowed(items, " ", sh.width-indent) {
		if len(row) > 0 {
			padded := label + strings.Repeat(" ", indent-canvas.Width(label))
			sh.rows, label = append(sh.rows, append(lineOf(padded, sh.Theme.Muted), row...)), ""
		}
	}
}

func (sh *nodeSheet) addText(label, text string, style themes.Style) {
	var words []line
	for word := range strings.FieldsSeq(text) {
		words = append(words, lineOf(word, style))
	}
	sh.add(label, words...)
}
