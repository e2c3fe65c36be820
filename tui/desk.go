package tui

import (
	"slices"

	"conclave/tui/canvas"
	"conclave/tui/pane"
)

// desk is the state of the panes.
type desk struct {
	views   []*viewState
	focus   *viewState
	raises  int
	zoomed  bool
	vectors bool
	placed  [slots]canvas.Rect // as last drawn

	preparedFor canvas.Point // the size of screen that the statechart is being laid out for

	strip  strip
	memory pane.Memory
	seen   *pane.Scene
	seenAt moment
}

type viewState struct {
	view
	raised int // of the views that share a pane, the one raised last is on top
	scroll int
	extent pane.Extent // as last drawn
	rows   int
}

func newDesk() desk {
	var d desk
	for _, v := range allViews() {
		d.views = append(d.views, &viewState{view: v})
	}
	d.focus = d.views[0]
	return d
}

func paneEffects() effects {
	inDiagram := func(m *Model) error {
		return unless(m.onShow(m.view(ShowSpaceTime)), "that is for the space-time diagram, which "+m.options.Keys.key(ShowSpaceTime)+" opens")
	}
	all := effects{
		FocusNext:     {do: (*Model).focusNext},
		NextTab:       {do: (*Model).nextTab},
		Zoom:          {do: func(m *Model) { m.zoomed = !m.zoomed }},
		ScrollUp:      {do: func(m *Model) { m.scrollable().scrollBy(-1) }},
		ScrollDown:    {do: func(m *Model) { m.scrollable().scrollBy(+1) }},
		PageUp:        {do: func(m *Model) { m.scrollable().turnPage(-1) }},
		PageDown:      {do: func(m *Model) { m.scrollable().turnPage(+1) }},
		Filter:        {do: (*Model).askForFilter, oneRun: true},
		ChooseEarlier: {do: func(m *Model) { m.event = pane.NextEvent(m.scene(), -1) }, ready: inDiagram},
		ChooseLater:   {do: func(m *Model) { m.event = pane.NextEvent(m.scene(), +1) }, ready: inDiagram},
		ToggleVectors: {do: func(m *Model) { m.vectors = !m.vectors }, ready: inDiagram},
		Dismiss: {
			do:    func(m *Model) { m.dismissal()() },
			ready: func(m *Model) error { return unless(m.dismissal() != nil, "") },
		},
	}
	for _, v := range allViews() {
		all[v.command] = effect{
			do:    func(m *Model) { m.toggle(m.view(v.command)) },
			suits: func(m *Model) bool { return v.fits(m.line.Setup()) },
		}
	}
	return all
}

// dismissal returns what the key for going back undoes next, or nil.
func (m *Model) dismissal() func() {
	switch {
	case m.journey != nil:
		return func() { m.journey = nil }
	case m.inquiry != nil:
		return m.stopCheck
	case m.flight != nil || m.event != 0:
		return func() { m.flight, m.event = nil, 0 }
	case m.zoomed:
		return func() { m.zoomed = false }
	case m.filter.text != "":
		return func() { m.filter = filter{} }
	case m.tabsWith(m.focus)[0] != m.focus:
		return func() { m.raise(m.tabsWith(m.focus)[0]) }
	}
	return nil
}

func (d *desk) view(command Command) *viewState {
	return d.views[slices.IndexFunc(d.views, func(v *viewState) bool { return v.command == command })]
}

func (d *desk) raise(v *viewState) {
	d.raises++
	d.focus, v.raised = v, d.raises
}

// toggle shows a view or, if it has the focus already, what its pane rests on.
func (m *Model) toggle(v *viewState) {
	if v == m.focus && m.pressed != "" {
		v = m.tabsWith(v)[0]
	}
	m.raise(v)
}

// tabs returns the views that a slot holds at the present size.
func (m *Model) tabs(s slot) (tabs []*viewState) {
	for _, v := range m.views {
		if m.slotOf(v) == s && v.fits(m.line.Setup()) {
			tabs = append(tabs, v)
		}
	}
	return tabs
}

func (m *Model) tabsWith(v *viewState) []*viewState { return m.tabs(m.slotOf(v)) }

// top returns the view that a slot shows, or nil if the slot has no place at the present size.
func (m *Model) top(s slot) (top *viewState) {
	for _, v := range m.tabs(s) {
		if top == nil || v.raised > top.raised {
			top = v
		}
	}
	return top
}

func (m *Model) onShow(v *viewState) bool {
	return v == m.focus || !m.single() && m.top(m.slotOf(v)) == v
}

func (m *Model) focusNext() {
	if m.duel != nil {
		m.focusSide(1 - m.duel.side)
		return
	}
	for s := m.slotOf(m.focus) + 1; ; s++ {
		if v := m.top(s % slots); v != nil {
			m.raise(v)
			return
		}
	}
}

func (m *Model) nextTab() {
	tabs := m.tabsWith(m.focus)
	m.raise(tabs[around(slices.Index(tabs, m.focus)+1, len(tabs))])
}

// scrollable returns the view that the scrolling keys move: a caption that is too long for its strip, or the focused
// view or, if all of that is in sight, the log's.
func (m *Model) scrollable() *viewState {
	if m.strip.overflows() {
		return &m.strip.viewState
	}
	if log := m.top(logSlot); m.focus.extent.Height <= m.focus.rows && m.onShow(log) {
		return log
	}
	return m.focus
}

// scrollBy moves a view down by some rows.
func (v *viewState) scrollBy(rows int) {
	if v.extent.FromEnd {
		rows = -rows
	}
	v.scroll = max(min(v.scroll+rows, v.extent.Height-v.rows), 0)
}

func (v *viewState) turnPage(pages int) { v.scrollBy(pages * max(v.rows-1, 1)) }

// scrollToCursor brings the views that follow the run back to its latest step.
func (d *desk) scrollToCursor() {
	for _, v := range d.views {
		if v.extent.FromEnd || v.command == ShowCode {
			v.scroll = 0
		}
	}
}
