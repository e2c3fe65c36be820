package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

func (m *Model) drawHeader(c canvas.Canvas) {
	if m.duel != nil {
		m.drawDuelHeader(c)
		return
	}
	t, sim := m.theme, m.line.Sim()
	violations := sim.Violations()
	pieces := []piece{
		{spans: words("conclave", t.Accent), rank: 8, click: func() { m.do(Home) }},
		{spans: words(m.algorithm().FullName(), t.Strong), rank: 1},
		{spans: words(m.sizeInWords(), t.Muted), rank: 5},
		{spans: words(fmt.Sprintf("t=%.2f", m.shownTime().Seconds()), t.Strong), rank: 2},
		{spans: words(m.positionInWords(), t.Text), rank: 3, click: func() { m.do(ToEvent) }},
		{spans: m.paceInWords(), rank: 2, click: func() { m.do(Play, Stop) }},
	}
	if len(m.line.Branches()) > 1 {
		pieces = append(pieces, piece{spans: words(fmt.Sprint("branch ", m.line.Branch().Number), t.Warning), rank: 6, click: func() { m.do(Branches) }})
	}
	if name := sim.Setup().Resources[m.resource].Name; name != "" {
		pieces = append(pieces, piece{spans: words(name, t.Token), rank: 3, click: func() { m.do(NextResource) }})
	}
	pieces = append(pieces, m.scorePieces()...)
	pieces = append(pieces, m.properties(violations)...)
	pieces = append(pieces, piece{spans: words(fmt.Sprint("sent ", sim.Counts().Total), t.Muted), rank: 7, right: true})

	c.Fill(c.Bounds(), ' ', t.Panel)
	if len(violations) > 0 {
		alarm := t.Bad.Solid()
		c.Fill(c.Bounds(), ' ', alarm)
		for _, p := range pieces {
			for i := range p.spans {
				p.spans[i].Style = alarm
			}
		}
	}
	m.drawPieces(c, pieces)
}

func (m *Model) positionInWords() string {
	text := fmt.Sprint("event ", m.line.Position())
	if m.predicting() {
		return text // how soon the run ends is a clue
	}
	return text + "/" + lengthInWords(m.line.Length())
}

func (m *Model) sizeInWords() string {
	sim := m.line.Sim()
	text := fmt.Sprint("N=", len(sim.Nodes()))
	if quorum, has := sim.Setup().Quorums[m.node]; has {
		text += fmt.Sprint(" K=", quorum.Len())
	}
	return text
}

func (m *Model) paceInWords() []canvas.Span {
	pace := strconv.FormatFloat(m.preferences.Pace, 'f', -1, 64) + "×"
	if m.playing {
		return words(themes.Cursor+" "+pace, m.theme.Good)
	}
	return words(themes.Pause+" "+pace, m.theme.Muted)
}

// properties returns the property bar: what has been violated, then what still holds.
func (m *Model) properties(violations []engine.Violation) (pieces []piece) {
	for _, v := range violations {
		name := cmp.Or(map[engine.Property]string{engine.Exclusion: "mutual exclusion violated", engine.Agreement: "agreement violated"}[v.Property], string(v.Property))
		pieces = append(pieces, piece{spans: words(themes.No+" "+name, m.theme.Bad), right: true})
	}
	for i, p := range m.algorithm().Family().Properties() {
		if !slices.ContainsFunc(violations, func(v engine.Violation) bool { return v.Property == p }) {
			name := cmp.Or(map[engine.Property]string{engine.Exclusion: "mutual exclusion", engine.Agreement: "agreement"}[p], "no "+string(p))
			pieces = append(pieces, piece{spans: words(themes.Yes+" "+name, m.theme.Good), rank: []int{3, 4, 9}[min(i, 2)], right: true})
		}
	}
	return pieces
}
