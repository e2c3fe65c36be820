package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"conclave/themes"
	"conclave/tui/canvas"
)

// list is a dialog that offers things to choose from. Typing narrows it.
type list struct {
	title, verb string
	items       []item
	search      *field // nil until something is typed
	rows
}

type item struct {
	text, note string
	also       string // more words that a search finds it by
	idle       bool   // it would do nothing now
	choose     func()
}

// rows is a cursor in a column of rows, of which some are in sight.
type rows struct {
	chosen, first, inSight int
}

// move carries out a command that moves the cursor among some rows, and reports whether it was one.
func (r *rows) move(command Command, count int) bool {
	switch page := max(r.inSight-1, 1); command {
	case Up:
		r.chosen = around(r.chosen-1, max(count, 1))
	case Down, Complete:
		r.chosen = around(r.chosen+1, max(count, 1))
	case PageUp:
		r.chosen = max(r.chosen-page, 0)
	case PageDown:
		r.chosen = max(min(r.chosen+page, count-1), 0)
	default:
		return false
	}
	return true
}

// draw draws the rows that fit around the cursor. A click moves the cursor to a row, and then calls click.
func (r *rows) draw(m *Model, c canvas.Canvas, count int, row func(c canvas.Canvas, i int), click func()) {
	r.inSight = max(c.H, 1)
	r.first = max(min(r.first, r.chosen, count-r.inSight), r.chosen-r.inSight+1, 0)
	for i := r.first; i < min(count, r.first+c.H); i++ {
		line := c.Row(i - r.first)
		row(line.Sub(canvas.Rect{X: 2, W: max(c.W-4, 0), H: 1}), i)
		if i == r.chosen {
			line.Text(0, 0, themes.Cursor, m.theme.Accent)
			line.Tint(line.Bounds(), m.theme.Chosen)
		}
		m.button(line, line.Bounds(), func() {
			r.chosen = i
			click()
		})
	}
	if r.first > 0 {
		c.Right(0, themes.Above, m.theme.Muted)
	}
	if r.first+c.H < count {
		c.Right(c.H-1, themes.Below, m.theme.Muted)
	}
}

// found returns the items with a word that begins with each one typed. Their own text counts first.
func (l *list) found() []item {
	if l.search == nil {
		return l.items
	}
	typed := strings.Fields(strings.ToLower(l.search.Value()))
	has := func(text string) bool {
		text = " " + strings.ToLower(text)
		return !slices.ContainsFunc(typed, func(word string) bool { return !strings.Contains(text, " "+word) })
	}
	var best, rest []item
	for _, it := range l.items {
		if has(it.text) {
			best = append(best, it)
		} else if has(it.text + " " + it.also) {
			rest = append(rest, it)
		}
	}
	return append(best, rest...)
}

func (l *list) handle(m *Model, command Command, msg tea.Msg) {
	found := l.found()
	switch {
	case l.move(command, len(found)):
	case command == Cancel:
		m.close(l)
	case command == Accept && len(found) > 0:
		m.close(l)
		found[l.chosen].choose()
	case l.search != nil:
		if l.search.edit(msg) {
			l.chosen = 0
		}
	default:
		if search := newField(""); search.edit(msg) {
			l.search, l.chosen = &search, 0
		}
	}
}

func (l *list) draw(m *Model, c canvas.Canvas) {
	const most = 20
	t, width, found := m.theme, max(canvas.Width(l.title)+2, 36), l.found()
	for _, it := range l.items {
		width = max(width, canvas.Width(it.text)+canvas.Width(it.note)+7)
	}
	height := min(len(l.items), most)
	if l.search != nil {
		height++
	}
	inside := m.window(c, l.title, width, height)
	if l.search != nil {
		l.search.draw(inside.Row(0), "/ ")
		inside = inside.Sub(canvas.Rect{Y: 1, W: inside.W, H: inside.H - 1})
	}
	if len(found) == 0 {
		inside.Text(2, 0, "Nothing matches.", t.Muted)
	}
	l.rows.draw(m, inside, len(found), func(row canvas.Canvas, i int) {
		text, note := t.Text, t.Accent
		if found[i].idle {
			text, note = t.Muted, t.Muted
		}
		end := row.Right(0, found[i].note, note)
		row.Text(0, 0, canvas.Cut(found[i].text, max(end-1, 0)), text)
	}, func() { l.handle(m, Accept, nil) })
}

func (l *list) hints(*Model) []hint {
	return []hint{hintOf("move", Up, Down), hintOf(l.verb, Accept), hintOf("close", Cancel)}
}

// newMenu returns the list of every command that suits the run.
func newMenu(m *Model) *list {
	l := &list{title: "Menu: type to search", verb: "do it"}
	for _, section := range m.options.Keys {
		for _, b := range section.Bindings {
			if section.Scope == InRun && b.Command != Menu && m.suits(b.Command) {
				l.items = append(l.items, item{
					text: b.Help, note: b.Key(), also: section.Title + " " + strings.ReplaceAll(string(b.Command), "-", " "), idle: m.ready(b.Command) != nil,
					choose: func() {
						m.pressed = ""
						m.do(b.Command)
					},
				})
			}
		}
	}
	return l
}
