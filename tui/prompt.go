package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"conclave/themes"
	"conclave/tui/canvas"
)

// prompt asks for a line of text at the bottom of the screen. An error shows in place, and the text stays.
type prompt struct {
	label  string
	field  field
	accept func(m *Model, text string) error
	err    error

	// Each of these may be nil.
	complete func(text string) []string // whole lines
	explain  func(text string) string
	changed  func(text string) // called with "" when the prompt is cancelled

	history  []string
	recalled int    // the position in history, or its length
	draft    string // what was typed before history was

	offered []string // the completions being cycled through
	offer   int
}

func newPrompt(label, text string, accept func(*Model, string) error) *prompt {
	return &prompt{label: label, field: newField(text), accept: accept}
}

func (p *prompt) handle(m *Model, command Command, msg tea.Msg) {
	before := p.field.Value()
	switch command {
	case Accept:
		if p.err = p.accept(m, before); p.err == nil {
			m.close(p)
		}
	case Cancel:
		p.field.set("")
		m.close(p)
	case Complete:
		p.completeWord()
	case Up:
		p.recall(p.recalled - 1)
	case Down:
		p.recall(p.recalled + 1)
	default:
		if p.field.edit(msg) {
			p.offered = nil
		}
	}
	if text := p.field.Value(); text != before {
		if p.err = nil; p.changed != nil {
			p.changed(text)
		}
	}
}

func (p *prompt) recall(position int) {
	if position < 0 || position > len(p.history) {
		return
	}
	if p.recalled == len(p.history) {
		p.draft = p.field.Value()
	}
	if p.recalled, p.offered = position, nil; position == len(p.history) {
		p.field.set(p.draft)
	} else {
		p.field.set(p.history[position])
	}
}

// completeWord finishes the word if only one fits, and otherwise goes through those that do.
func (p *prompt) completeWord() {
	lines := p.completions()
	switch {
	case len(lines) == 1 && strings.HasSuffix(lines[0], ">"):
		p.field.set(lines[0])
	case len(lines) == 1:
		p.field.set(lines[0] + " ")
	case len(lines) > 1:
		if p.offer++; p.offered == nil {
			p.offered, p.offer = lines, 0
		}
		p.offer %= len(lines)
		p.field.set(lines[p.offer])
	}
}

func (p *prompt) completions() []string {
	if p.offered != nil || p.complete == nil {
		return p.offered
	}
	return p.complete(p.field.Value())
}

func (p *prompt) draw(m *Model, c canvas.Canvas) {
	var above []notice
	if p.err != nil {
		above = wrapNotices([]notice{{themes.No, p.err.Error(), alarm}}, c.W)
	} else if p.explain != nil {
		if text := p.explain(p.field.Value()); text != "" {
			above = wrapNotices([]notice{{themes.Dot, text, plain}}, c.W)
		}
	}
	rest, row := cutBottom(c.Bounds(), 1)
	if lines := p.completions(); len(lines) > 0 && p.err == nil {
		var strip canvas.Rect
		rest, strip = cutBottom(rest, 1)
		p.drawCompletions(m, c.Sub(strip), lines)
	}
	_, strip := cutBottom(rest, min(len(above), max(rest.H, 0)))
	drawNotices(c.Sub(strip), above)
	c.Clear(row)
	p.field.draw(c.Sub(row.Inset(1, 0)), p.label)
}

func (p *prompt) drawCompletions(m *Model, c canvas.Canvas, lines []string) {
	const behind = 3 // how many of those passed over stay in sight
	drawNotices(c, nil)
	first, x := 0, noticeIndent
	if p.offered != nil {
		first = max(p.offer-behind, 0)
	}
	for i := first; i < len(lines) && x < c.W; i++ {
		style := m.theme.Muted
		if p.offered != nil && i == p.offer {
			style = m.theme.Accent.Solid()
		}
		after := c.Text(x, 0, lines[i][strings.LastIndex(lines[i], " ")+1:], style)
		m.button(c, canvas.Rect{X: x, W: after - x, H: 1}, func() {
			p.offered = lines[i : i+1]
			p.handle(m, Complete, nil)
			p.offered = nil
		})
		x = after + 2
	}
}

func (p *prompt) hints(*Model) []hint {
	hints := []hint{hintOf("accept", Accept)}
	if p.complete != nil {
		hints = append(hints, hintOf("complete", Complete))
	}
	if len(p.history) > 0 {
		hints = append(hints, hintOf("history", Down, Up))
	}
	return append(hints, hintOf("cancel", Cancel))
}
