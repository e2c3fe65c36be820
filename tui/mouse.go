package tui

import (
	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

const (
	buttonTarget = "button" // the value is an index into Model.clicks
	wheelRows    = 3
)

// button makes a rectangle of the frame being drawn do something when it is clicked.
func (m *Model) button(c canvas.Canvas, r canvas.Rect, click func()) {
	c.Mark(r, canvas.Target{Kind: buttonTarget, Value: len(m.clicks)})
	m.clicks = append(m.clicks, click)
}

func (m *Model) point(msg tea.MouseMsg) {
	at := msg.Mouse()
	switch msg.(type) {
	case tea.MouseClickMsg:
		if at.Button == tea.MouseLeft {
			m.flash, m.dragging = notice{}, false
			m.click(at.X, at.Y)
		}
	case tea.MouseMotionMsg:
		if m.dragging && m.dialog() == nil {
			m.seekOnBar(at.X)
		}
	case tea.MouseReleaseMsg:
		m.dragging = false
	case tea.MouseWheelMsg:
		switch at.Button {
		case tea.MouseWheelUp:
			m.wheel(at, Up, -1)
		case tea.MouseWheelDown:
			m.wheel(at, Down, +1)
		}
	}
}

func (m *Model) click(x, y int) {
	target, _ := m.canvas.TargetAt(x, y)
	if target.Kind == buttonTarget {
		m.clicks[target.Value]()
		return
	}
	if m.dialog() != nil {
		return
	}
	m.focusSideAt(x, y)
	v := m.viewAt(x, y)
	if v != nil {
		m.raise(v)
	}
	switch target.Kind {
	case choiceTarget:
		m.clickChoice(target.Value)
	case barTarget:
		m.dragging = true
		m.seekOnBar(x)
	case pane.NodeTarget:
		m.selectNode(engine.ID(target.Value))
	case pane.FlightTarget:
		if flights, _ := m.scene().Flights(); target.Value < len(flights) {
			m.pick(flights[target.Value])
		}
	case pane.StepTarget:
		if v != nil && v.command == ShowSpaceTime {
			m.event = target.Value
		} else {
			m.seekEvent(target.Value)
		}
	}
}

func (m *Model) wheel(at tea.Mouse, inDialog Command, way int) {
	if d := m.dialog(); d != nil {
		d.handle(m, inDialog, nil)
	} else if v := m.viewAt(at.X, at.Y); v != nil {
		v.scrollBy(way * wheelRows)
	} else if target, _ := m.canvas.TargetAt(at.X, at.Y); target.Kind == barTarget {
		m.seek(m.course().Position() + way)
	}
}

func (m *Model) viewAt(x, y int) *viewState {
	for s, area := range m.placed {
		if area.Contains(x, y) {
			return m.top(slot(s))
		}
	}
	return nil
}
