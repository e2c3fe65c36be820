package pane

import (
	"conclave/engine"
	"conclave/tui/canvas"
	"conclave/tui/statechart"
)

// Wall shows every node's statechart side by side.
func Wall(c canvas.Canvas, s *Scene, scroll int) Extent {
	nodes := s.Sim.Nodes()
	w := planWall(s, c.W, c.H)
	height := (len(nodes) + w.columns - 1) / w.columns * w.height
	first := firstRow(height, c.H, scroll)
	left := max(c.W-w.columns*w.width-scrollbarWidth, 0) / 2
	for i := first / w.height * w.columns; i < len(nodes) && i/w.columns*w.height-first < c.H; i++ {
		w.drawTile(c.Sub(canvas.Rect{X: left + i%w.columns*w.width, Y: i/w.columns*w.height - first, W: w.width, H: w.height}), s, nodes[i])
	}
	if height > c.H {
		scrollbar(c, first, c.H, height)
	}
	return Extent{Height: height}
}

// wall is the tiles' arrangement.
type wall struct {
	columns, width, height int
	layout                 *statechart.Layout // nil if the tiles hold lists
}

// planWall gives each node a whole chart if all fit, or else a list, as wide as it can be with all in sight, or else
// its current states alone.
func planWall(s *Scene, width, height int) wall {
	const border, widestList = 2, 44
	v, nodes := newChartView(s, s.Sim.Nodes()[0]), len(s.Sim.Nodes())
	if w := roomiestWall(nodes, width, height); w.width > widestList {
		if w.layout = chartLayout(s, w.width-border, w.height-border); w.layout != nil {
			return w
		}
	}
	narrowest, shortest := chartGutter+v.nameWidth()+border, len(v.rows(0))+border
	rows := max(height/shortest, 1)
	columns := max((nodes+rows-1)/rows, min(width/widestList, nodes))
	if columns*narrowest > width || shortest > height {
		lit := len(v.Regions)*v.nameWidth() + border
		columns = max((width-scrollbarWidth)/lit, 1)
		rows = (nodes + columns - 1) / columns
		return wall{columns: columns, width: min((width-scrollbarWidth)/columns, widestList), height: min(max(height/rows, 1+border), 2+border)}
	}
	rows = (nodes + columns - 1) / columns
	tallest := len(v.rows(height)) + 2 + border
	return wall{columns: columns, width: min(width/columns, widestList), height: max(min(height/rows, tallest), shortest)}
}

// roomiestWall returns the arrangement of all the nodes whose tiles suit a chart best.
func roomiestWall(nodes, width, height int) (best wall) {
	const shape = 4 // a chart's columns to each of its rows
	room := func(w wall) int { return min(w.width, shape*w.height) }
	for columns := 1; columns <= nodes; columns++ {
		if w := (wall{columns: columns, width: width / columns, height: height / ((nodes + columns - 1) / columns)}); room(w) > room(best) {
			best = w
		}
	}
	return best
}

func (w wall) drawTile(c canvas.Canvas, s *Scene, id engine.ID) {
	t, v := s.Theme, newChartView(s, id)
	stroke, border := canvas.Round, t.Border
	if id == s.Selected {
		stroke, border = canvas.Heavy, t.Accent
	}
	title := spaced(" ", append([]line{lineOf("Node "+id.String(), t.Strong)}, s.nodeFaults(s.Node(id))...)...)
	inside := c.Frame(c.Bounds(), stroke, border, title...)
	if w.layout != nil {
		v.draw(inside, w.layout)
	} else {
		v.drawList(inside)
	}
	c.Mark(c.Bounds(), nodeTarget(id))
}
