package tui

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// notice is a sentence or two in the strip under the picture.
type notice struct {
	glyph, text string
	tone        tone
}

type tone uint8

const (
	plain tone = iota
	spoken
	good
	warning
	alarm
	aside
)

func (t tone) style(theme *themes.Theme) themes.Style {
	return [...]themes.Style{plain: theme.Text, spoken: theme.Caption.Bold(), good: theme.Good, warning: theme.Warning, alarm: theme.Bad, aside: theme.Muted}[t]
}

// tell shows a sentence until the next key.
func (m *Model) tell(text string) { m.flash = notice{themes.Dot, text, plain} }

// refuse says why nothing happened, if there is a reason.
func (m *Model) refuse(err error) {
	if err != nil && err.Error() != "" {
		m.flash = notice{themes.Notice, sentence(err.Error()), warning}
	}
}

func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if strings.HasSuffix(text, "?") {
		return text
	}
	return strings.TrimSuffix(text, ".") + "."
}

// notices returns what there is to say at the cursor, the most urgent first.
func (m *Model) notices() (all []notice) {
	if err := m.line.Err(); err != nil && m.duel == nil {
		all = append(all, notice{themes.No, err.Error() + ".", alarm})
	}
	if m.flash.text != "" {
		all = append(all, m.flash)
	}
	if m.journey != nil {
		all = append(all, m.journey.notice(m))
	}
	if m.inquiry != nil {
		all = append(all, m.inquiry.notice(m))
	}
	if f := m.flight; f != nil {
		all = append(all, notice{themes.Cursor, fmt.Sprintf("Picked: %s from %v to %v, due at %.2f.", f.Label(), f.From, f.To, f.Due.Seconds()), plain})
	}
	if m.duel != nil {
		return append(all, m.duelNotices()...)
	}
	last := m.line.Last()
	if m.line.Sim().Err() != nil {
		return all
	}
	if m.round() != nil && (last == nil || len(last.Violations) == 0) {
		return all
	}
	if last != nil {
		for _, v := range last.Violations {
			all = append(all, notice{themes.No, v.Text, alarm})
		}
	}
	if m.guide != nil {
		return m.withNarration(append(all, m.lessonNotices()...))
	}
	if len(m.relayed) > 0 {
		return append(all, m.relayed...)
	}
	if last == nil {
		return append(all, m.opening()...)
	}
	if caption := last.Caption(); caption != "" {
		all = append(all, notice{"”", caption, spoken})
	}
	return append(all, m.standstill()...)
}

// opening returns what is said before the first event.
func (m *Model) opening() (all []notice) {
	if title := m.line.Setup().Title; title != "" {
		all = append(all, notice{"”", title, spoken})
	}
	if _, more := m.line.NextTime(); !more {
		return append(all, notice{themes.Dot, "Nothing is under way. " + m.invitation(), plain})
	}
	if m.ready(Prompt) != nil {
		return append(all, notice{themes.Dot, "This is the start of the teacher's run.", plain})
	}
	keys := m.options.Keys
	return append(all, notice{themes.Dot, fmt.Sprintf("Press %s for the first event, or %s to play.", keys.key(Forward), keys.key(Play)), plain})
}

func (m *Model) invitation() string {
	keys := m.options.Keys
	if m.ready(Prompt) != nil {
		return "" // a student who watches cannot act
	}
	if m.algorithm().Family() == engine.Election {
		return fmt.Sprintf("Select a node: %s kills it, %s starts an election.", keys.key(Kill), keys.key(Elect))
	}
	return fmt.Sprintf("Select a node and press %s to request.", keys.key(Request))
}

// standstill says why nothing can move, if that is so.
func (m *Model) standstill() []notice {
	const most = 3
	if blocked := m.scene().Diagnosis().Blocked; len(blocked) > 0 {
		var causes []string
		for _, b := range blocked[:min(len(blocked), most)] {
			causes = append(causes, b.Text)
		}
		if len(blocked) > most {
			causes = append(causes, fmt.Sprintf("and %d more", len(blocked)-most))
		}
		return []notice{{themes.Notice, sentence(strings.Join(causes, "; ")), warning}}
	}
	last := m.line.Last()
	if _, more := m.line.NextTime(); more || len(last.Violations) > 0 || last.Caption() != "" {
		return nil
	}
	sim := m.line.Sim()
	if violations := sim.Violations(); len(violations) > 0 {
		return []notice{{themes.No, violations[len(violations)-1].Text, alarm}}
	}
	if ending := sim.Ending(); ending != engine.Finished {
		return []notice{{themes.Dot, fmt.Sprintf("The run is over: %v.", ending), warning}}
	}
	return []notice{{themes.Dot, "Nothing is left to happen. " + m.invitation(), plain}}
}

const noticeIndent = 3

// wrapNotices breaks notices into rows. Only the first row of each has its glyph.
func wrapNotices(notices []notice, width int) (rows []notice) {
	for _, n := range notices {
		for _, text := range canvas.Wrap(n.text, max(width-noticeIndent-1, 1)) {
			rows = append(rows, notice{n.glyph, text, n.tone})
			n.glyph = ""
		}
	}
	return rows
}

func drawNotices(c canvas.Canvas, rows []notice) {
	c.Clear(c.Bounds())
	c.Fill(c.Bounds(), ' ', c.Theme().Panel)
	for y, row := range rows[:min(len(rows), max(c.H, 0))] {
		if y == c.H-1 && len(rows) > c.H {
			row.text += " " + themes.Ellipsis
		}
		c.Text(1, y, row.glyph, row.tone.style(c.Theme()))
		c.Spans(noticeIndent, y, withKeyCaps(row.text, row.tone.style(c.Theme()), c.Theme())...)
	}
}
