package pane

import (
	"strconv"
	"strings"

	"conclave/themes"
	"conclave/tui/canvas"
)

// Counts shows how many messages of each type have been sent.
func Counts(c canvas.Canvas, s *Scene, scroll int) Extent {
	t, counts := s.Theme, s.Sim.Counts()
	most := int64(1)
	for _, n := range counts.ByType {
		most = max(most, n)
	}
	var rows []tableRow
	add := func(name string, n int64, style themes.Style, gauge int) {
		rows = append(rows, tableRow{cells: []line{
			lineOf(name, style), lineOf(strconv.FormatInt(n, 10), t.Strong), lineOf(strings.Repeat("■", gauge), style),
		}})
	}
	add("total", counts.Total, t.Strong, 0)
	room := int64(min(max(c.W-24, 0), 40))
	for _, kind := range s.Algorithm().Messages {
		n := counts.ByType[kind.Name]
		// One block for each message while they fit, and to scale after that.
		add(kind.Name, n, t.Message(kind.Role), int(min(n, (n*room+most-1)/most)))
	}
	if n := counts.Retransmissions; n != nil && *n > 0 {
		add("also resent", *n, t.Muted, 0)
	}
	if n := counts.Polls; n != nil && *n > 0 {
		add("also polls", *n, t.Muted, 0)
	}
	return table{
		columns: []column{{title: "message", need: 3}, {title: "sent", need: 2, right: true}, {need: 1}},
		length:  len(rows),
		row:     func(i int) tableRow { return rows[i] },
	}.draw(c, scroll)
}
