package tui

import (
	"slices"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"conclave/themes"
	"conclave/tui/canvas"
)

// dialog is anything that lies over the run and takes the keys. Playback waits while one is open.
type dialog interface {
	// handle takes a message, with the dialog command that it stands for. Either may be missing.
	handle(m *Model, command Command, msg tea.Msg)
	draw(m *Model, c canvas.Canvas)
	hints(m *Model) []hint
}

// hint is what a dialog says in the footer about some keys.
type hint struct {
	word     string
	commands []Command
}

func hintOf(word string, commands ...Command) hint { return hint{word, commands} }

func (m *Model) dialog() dialog {
	if len(m.dialogs) == 0 {
		return nil
	}
	return m.dialogs[len(m.dialogs)-1]
}

func (m *Model) open(d dialog) { m.dialogs = append(m.dialogs, d) }

func (m *Model) close(d dialog) {
	m.dialogs = slices.DeleteFunc(m.dialogs, func(open dialog) bool { return open == d })
}

// withRunKeys returns a dialog's command or, if the key has none, whichever of some commands of the run it stands for.
func (m *Model) withRunKeys(command Command, wanted ...Command) Command {
	if inRun := m.options.Keys.first(InRun, m.pressed); command == "" && slices.Contains(wanted, inRun) {
		return inRun
	}
	return command
}

// window clears a framed box in the middle of the screen, as near to a size as fits, and returns its inside.
func (m *Model) window(c canvas.Canvas, title string, width, height int) canvas.Canvas {
	width, height = min(width+4, c.W), min(height+2, c.H)
	r := canvas.Rect{X: (c.W - width) / 2, Y: (c.H - height) / 2, W: width, H: height}
	c.Clear(r)
	inside := c.Frame(r, canvas.Round, m.theme.Accent, canvas.Span{Text: title, Style: m.theme.Strong})
	return inside.Sub(inside.Bounds().Inset(1, 0))
}

// maxTyped is the most characters in a line: enough for a partition of the largest run.
const maxTyped = 8192

// field is a line of text being typed.
type field struct{ textinput.Model }

func newField(text string) field {
	f := field{textinput.New()}
	f.CharLimit = maxTyped
	f.KeyMap.Paste.SetEnabled(false) // it would read the clipboard of the machine that runs the program
	f.SetVirtualCursor(false)
	f.Focus()
	f.set(text)
	return f
}

func (f *field) set(text string) {
	f.SetValue(text)
	f.CursorEnd()
}

// edit applies a key or a paste, and reports whether the text changed.
func (f *field) edit(msg tea.Msg) bool {
	before := f.Value()
	f.Model, _ = f.Update(msg)
	return f.Value() != before
}

// draw draws the text on a row, scrolled so that the cursor is in sight.
func (f *field) draw(c canvas.Canvas, label string) {
	t, runes := c.Theme(), append([]rune(f.Value()), ' ')
	x, at := c.Text(0, 0, label, t.Accent), f.Position()
	first := max(at-c.W, 0)
	for first < at && x+canvas.Width(string(runes[first:at+1])) >= c.W {
		first++
	}
	c.Spans(x, 0,
		canvas.Span{Text: string(runes[first:at]), Style: t.Strong},
		canvas.Span{Text: string(runes[at]), Style: t.Strong.With(themes.Reverse)},
		canvas.Span{Text: string(runes[at+1:]), Style: t.Strong})
}
