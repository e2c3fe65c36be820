package pane

import "conclave/tui/canvas"

// netGrid draws whole cards in rows, if they fit with some room to spare, and returns the rows that it took.
func netGrid(c canvas.Canvas, s *Scene) (height int, fits bool) {
	const spare = 6 // for the messages in flight
	nodes := s.Sim.Nodes()
	for _, shape := range cardShapes(s) {
		across := max((c.W+1)/(shape.w+1), 1)
		height = (len(nodes) + across - 1) / across * shape.h
		if shape.h < cardBoxed || shape.w > c.W || height+spare > c.H {
			continue
		}
		n := netPicture{Scene: s, netLayout: netLayout{shape: shape, unlinked: true}, c: c}
		for i, id := range nodes {
			n.drawCard(id, canvas.Rect{X: i % across * (shape.w + 1), Y: i / across * shape.h, W: shape.w, H: shape.h})
		}
		return height, true
	}
	return 0, false
}
