package pane

import (
	"slices"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/canvas"
)

// InFlight lists the messages on their way, the next to arrive first. It keeps the selected one in sight.
func InFlight(c canvas.Canvas, s *Scene, scroll int) Extent {
	flights, total := s.Flights()
	if total == 0 {
		return placeholder(c, "No message is in flight.")
	}
	chosen := slices.IndexFunc(flights, func(f engine.Flight) bool { return s.IsSelected(&f) })
	if chosen >= 0 {
		scroll = max(min(scroll, chosen), chosen-max(c.H-2, 0))
	}
	t := s.Theme
	return table{
		columns: []column{
			{title: "  message", need: 8}, {title: "link", need: 9}, {title: "resource", need: 4},
			{title: "sent", need: 1, right: true}, {need: 2}, {title: "arrives", need: 7, right: true}, {need: 3},
		},
		length: min(total, len(flights)+1),
		row: func(i int) tableRow {
			if i == len(flights) {
				return tableRow{cells: []line{moreItems(total-i, t), nil, nil, nil, nil, nil, nil}}
			}
			f, cursor := &flights[i], "  "
			if i == chosen {
				cursor = themes.Cursor + " "
			}
			return tableRow{
				cells: []line{
					lineOf(cursor, t.Accent).add(f.Label(), t.Message(f.Role)),
					lineOf(s.link(f.From, f.To), t.Strong),
					lineOf(s.resourceName(f.Resource), t.Text),
					lineOf(seconds(f.Sent), t.Muted),
					bar(s.flown(f, f.Due), 8, t.Message(f.Role), t),
					lineOf(seconds(f.Due), t.Text),
					lineOf(s.flightNote(f), t.Warning),
				},
				target: flightTarget(i), chosen: i == chosen,
			}
		},
	}.draw(c, scroll)
}

func flightTarget(i int) canvas.Target { return canvas.Target{Kind: FlightTarget, Value: i} }

// flightNote says what is unusual about a message, or what awaits it.
func (s *Scene) flightNote(f *engine.Flight) string {
	to := s.Node(f.To)
	switch {
	case f.Arrived && to.Paused:
		return "held: " + f.To.String() + " is paused"
	case f.Arrived:
		return "held at " + f.To.String()
	case to.Down:
		return f.To.String() + " is down"
	case to.Side != s.Node(f.From).Side:
		return f.To.String() + " is cut off"
	case f.Repeat:
		return "a copy"
	case f.Resent:
		return "sent again"
	}
	return ""
}
