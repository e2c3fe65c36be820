package tui

import (
	"strings"

	"conclave/tui/canvas"
)

// drawFooter shows the keys that work now. Each can be clicked.
func (m *Model) drawFooter(c canvas.Canvas) {
	var pieces []piece
	add := func(key, word string, rank int, click func()) {
		spans := []canvas.Span{{Text: key, Style: m.theme.Accent}, {Text: " " + word, Style: m.theme.Muted}}
		pieces = append(pieces, piece{spans: spans, rank: rank, click: click})
	}
	if d := m.dialog(); d != nil {
		for _, h := range d.hints(m) {
			var keys []string
			for _, command := range h.commands {
				keys = append(keys, m.options.Keys.key(command))
			}
			add(strings.Join(keys, "/"), h.word, 0, func() { d.handle(m, h.commands[len(h.commands)-1], nil) })
		}
	} else {
		var previous Binding
		for b := range m.liveBindings() {
			if b.Hint == "" || m.ready(b.Command) != nil {
				continue
			}
			if b.Hint == previous.Hint {
				// The first key stands by itself, so that each of the two can be clicked.
				pieces[len(pieces)-1].spans[1].Text, pieces[len(pieces)-1].joined = "/", true
			}
			add(b.Key(), b.Hint, b.Rank, func() { m.do(b.Command) })
			previous = b
		}
	}
	m.drawPieces(c, pieces)
}
