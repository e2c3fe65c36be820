package tui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"conclave/engine/sweep/paper"
	"conclave/tui/canvas"
	"conclave/tui/experiment"
)

func experimentOffers(m *Model) (offers []offer) {
	if !m.options.MayCompute {
		return nil
	}
	offers = []offer{{name: "the papers' experiments"}}
	for _, e := range paper.All() {
		offers = append(offers, offer{name: e.Name, summary: e.Title, open: func(*start) error {
			running, news := experiment.Start(context.Background(), e, m.options.Catalogue)
			m.later(news)
			m.open(&experimentPage{Model: running})
			return nil
		}})
	}
	return offers
}

// experimentPage is the screen of one of the papers' experiments.
type experimentPage struct {
	*experiment.Model
	rows int
}

func (p *experimentPage) handle(m *Model, command Command, msg tea.Msg) {
	switch m.withRunKeys(command, Quit, NextTheme) {
	case Up:
		p.Scroll(-1)
	case Down:
		p.Scroll(+1)
	case PageUp:
		p.Scroll(-p.rows)
	case PageDown:
		p.Scroll(+p.rows)
	case NextTheme:
		m.do(NextTheme)
	case Quit:
		p.Stop()
		m.do(Quit)
	case Cancel:
		p.Stop()
		m.close(p)
	default:
		m.later(p.Update(msg))
	}
}

func (p *experimentPage) draw(_ *Model, c canvas.Canvas) {
	c.Clear(c.Bounds())
	p.rows = max(c.H-2, 1)
	p.Draw(c)
}

func (*experimentPage) hints(*Model) []hint {
	return []hint{hintOf("scroll", Up, Down), hintOf("back", Cancel), hintOf("theme", NextTheme), hintOf("quit", Quit)}
}
