package tui

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/tui/canvas"
)

// start is the start screen.
type start struct {
	offers []offer
	rows
	nodes  int // as the user chose it, or 0 for each algorithm's own
	typing bool
	blank  bool
	err    error
}

// offer is a line of the start screen. One that opens nothing is a heading.
type offer struct {
	name, summary string
	algorithm     *engine.Algorithm // nil if it has no size to choose
	open          func(s *start) error
}

func newStart(m *Model) *start {
	tour, courseOffers := lessonOffers(m)
	s := &start{offers: tour, rows: rows{chosen: 1}}
	for _, family := range []engine.Family{engine.MutualExclusion, engine.Election} {
		s.offers = append(s.offers, offer{name: family.String()})
		for _, a := range m.options.Catalogue {
			if a.Family() != family {
				continue
			}
			if m.session != nil && a == m.algorithm() {
				s.chosen = len(s.offers)
			}
			s.offers = append(s.offers, offer{a.FullName(), a.Summary, a, func(s *start) error { return s.run(m, a) }})
		}
	}
	s.offers = append(s.offers, courseOffers...)
	s.offers = append(s.offers, versusOffers(m)...)
	s.offers = append(s.offers, experimentOffers(m)...)
	s.leaveHeading(false)
	return s
}

func (s *start) size(a *engine.Algorithm) int {
	if s.nodes == 0 {
		return a.Nodes
	}
	return s.nodes
}

func (s *start) run(m *Model, a *engine.Algorithm) error {
	built, err := scenario.Named(a.FullName()).Build(m.options.Catalogue, scenario.Overrides{Nodes: strconv.Itoa(s.size(a)), Blank: s.blank})
	if err == nil {
		m.Show(timeline.New(built.Setup))
	}
	return err
}

func (s *start) handle(m *Model, command Command, msg tea.Msg) {
	if _, pressed := msg.(tea.KeyPressMsg); !pressed && command == "" {
		return
	}
	chosen, typing := s.offers[s.chosen], s.typing
	s.err, s.typing = nil, false
	switch command = m.withRunKeys(command, Quit, NextTheme, Slower, Faster, SelectNumber); {
	case command == Complete:
		s.blank = !s.blank
	case s.move(command, len(s.offers)):
		s.leaveHeading(command == Up)
	case command == Accept && chosen.open != nil:
		s.err = chosen.open(s)
	case command == Cancel && m.session != nil:
		m.close(s)
	case command == Quit, command == NextTheme:
		m.do(command)
	case chosen.algorithm == nil:
	case command == Less, command == Slower:
		s.nodes = max(s.size(chosen.algorithm)-1, 2)
	case command == More, command == Faster:
		s.nodes = min(s.size(chosen.algorithm)+1, engine.MaxNodes)
	case command == SelectNumber:
		digit, _ := strconv.Atoi(m.pressed)
		if s.typing = true; typing && s.nodes*10+digit <= engine.MaxNodes {
			digit += s.nodes * 10
		}
		s.nodes = digit
	}
}

// leaveHeading moves the cursor on to the nearest line that opens something.
func (s *start) leaveHeading(up bool) {
	way := Down
	if up {
		way = Up
	}
	for range s.offers {
		if s.offers[s.chosen].open == nil {
			s.move(way, len(s.offers))
		}
	}
}

func (s *start) draw(m *Model, c canvas.Canvas) {
	const widest, nameWidth, head, foot = 120, 26, 3, 5
	t := m.theme
	c.Clear(c.Bounds())
	width, height := min(c.W-2, widest), min(c.H, head+len(s.offers)+foot)
	page := c.Sub(canvas.Rect{X: (c.W - width) / 2, Y: (c.H - height) / 3, W: width, H: height})
	area := page.Bounds()
	if page.H > head+foot {
		page.Spans(2, 1, canvas.Span{Text: "conclave", Style: t.Accent}, canvas.Span{Text: "   mutual exclusion and leader election, one message at a time", Style: t.Muted})
		area.Y, area.H = head, page.H-head-foot
		s.drawChoice(m, page.Sub(canvas.Rect{X: 2, Y: page.H - foot + 1, W: page.W - 4, H: foot - 1}))
	}
	clicked := s.chosen
	s.first = min(s.first, max(s.chosen-1, 0)) // a group's heading comes into sight with its first line
	s.rows.draw(m, page.Sub(area), len(s.offers), func(row canvas.Canvas, i int) {
		o, style := s.offers[i], t.Strong
		if o.open == nil {
			row.HLine(row.Text(0, 0, o.name+" ", t.Accent), row.W-1, 0, canvas.Round, t.Faint)
			return
		}
		if o.algorithm != nil && o.algorithm.Variant != "" {
			style = t.Text
		}
		row.Text(1, 0, o.name, style)
		row.Text(nameWidth, 0, o.summary, t.Muted)
	}, func() {
		if s.chosen == clicked {
			s.handle(m, Accept, nil)
		}
		s.leaveHeading(false)
	})
}

// drawChoice says more of the chosen line, and how it will open.
func (s *start) drawChoice(m *Model, c canvas.Canvas) {
	t, o := m.theme, s.offers[s.chosen]
	c.HLine(0, c.W-1, 0, canvas.Round, t.Border)
	if text := c.Sub(canvas.Rect{Y: 1, W: c.W, H: 2}); s.err != nil {
		text.Paragraph(0, 0, s.err.Error(), t.Bad)
	} else {
		text.Paragraph(0, 0, o.summary, t.Text)
	}
	if o.algorithm == nil {
		return
	}
	script := "with its demonstration"
	if s.blank {
		script = "blank, for your own actions"
	}
	m.drawPieces(c.Sub(canvas.Rect{X: -1, Y: 3, W: c.W + 1, H: 1}), []piece{
		{spans: words("◀", t.Accent), click: func() { s.handle(m, Less, nil) }},
		{spans: words(fmt.Sprint(s.size(o.algorithm), " nodes"), t.Strong)},
		{spans: words("▶", t.Accent), click: func() { s.handle(m, More, nil) }},
		{spans: words(script, t.Text), rank: 1, click: func() { s.handle(m, Complete, nil) }},
	})
}

func (s *start) hints(m *Model) []hint {
	hints := []hint{hintOf("choose", Up, Down), hintOf("open", Accept)}
	if s.offers[s.chosen].algorithm != nil {
		hints = append(hints, hintOf("nodes", Less, More), hintOf("blank", Complete))
	}
	if m.session != nil {
		hints = append(hints, hintOf("back", Cancel))
	}
	return append(hints, hintOf("theme", NextTheme), hintOf("quit", Quit))
}
