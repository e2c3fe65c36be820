package pane

import (
	"math"

	"conclave/engine"
	"conclave/tui/canvas"
)

// Network draws the nodes on a ring or in their tree, with the messages between them. Nodes too many for that are
// drawn as tiles.
func Network(c canvas.Canvas, s *Scene, scroll int) Extent {
	if c.Bounds().Empty() {
		return Extent{}
	}
	notices := netNoticeRows(s, c.W, max(c.H/5, min(c.H/3, 1)))
	below := len(notices)
	if c.H >= netRoomyHeight {
		below = max(below, 2)
	}
	for i, row := range notices {
		c.Spans(max((c.W-row.width())/2, 0), c.H-len(notices)+i, row...)
	}
	c = c.Sub(canvas.Rect{W: c.W, H: c.H - below})
	layout, fits := netArrange(s, c.W, c.H)
	if !fits {
		extent := netTiles(c, s, scroll)
		extent.Height += below
		return extent
	}
	n := netPicture{Scene: s, netLayout: layout, c: c, board: newBoard(c.W, c.H)}
	n.draw()
	return Extent{}
}

// netRoomyHeight is the height from which rows are kept free for notices, so that the nodes stay still when one comes.
const netRoomyHeight = 22

// netPicture is one frame of the network, with its nodes placed.
type netPicture struct {
	*Scene
	netLayout
	c     canvas.Canvas
	board *board // where labels may still go
}

func (n *netPicture) draw() {
	n.drawWalls()
	for _, card := range n.cards {
		n.board.take(card.Inset(-1, 0))
	}
	n.drawLinks()
	for _, id := range n.Sim.Nodes() {
		n.drawCard(id, n.cards[id])
	}
	n.drawWaits()
	n.drawMessages()
	n.drawSlowLinks()
	n.drawKey()
}

// drawWalls draws the line between the sides of a partition: where the nearest node's side changes.
func (n *netPicture) drawWalls() {
	if !n.Sim.Partitioned() {
		return
	}
	nodes := n.Sim.Nodes()
	centres, sides := make([]vector, len(nodes)), make([]int, len(nodes))
	for i, id := range nodes {
		centres[i], sides[i] = middleOf(n.cards[id]), n.Node(id).Side
		if n.bend > 0 { // on a ring, equal distances from the hub make the walls straight spokes
			centres[i] = n.hub.toward(centres[i], 1/math.Sqrt(centres[i].minus(n.hub).square()))
		}
	}
	above, row := make([]int, n.c.W), make([]int, n.c.W)
	for y := range n.c.H {
		for x := range row {
			row[x] = sides[nearest(centres, vector{float64(x) + 0.5, float64(y) + 0.5})]
			if x > 0 && row[x] != row[x-1] || y > 0 && row[x] != above[x] {
				n.c.Set(x, y, '░', n.Theme.Down)
			}
		}
		above, row = row, above
	}
}

// answerOf returns where a node stands with the selected node's request.
func (s *Scene) answerOf(id engine.ID) standing {
	if !s.Sim.Has(s.Selected) {
		return unconcerned
	}
	return standingOf(s.Slot(s.Selected), id)
}
