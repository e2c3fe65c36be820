package pane

import (
	"math"
	"slices"
	"sort"

	"conclave/engine"
	"conclave/tui/canvas"
)

// netMostCards is the most nodes that are drawn with links between them.
const netMostCards = 20

// netLayout is where each node's card is.
type netLayout struct {
	shape cardShape
	cards map[engine.ID]canvas.Rect
	hub   vector  // links bend towards it, to keep clear of other cards
	bend  float64 // how far, from 0 to 1

	unlinked bool // no lines join the cards, so they must say themselves whom they wait for
}

// netArrange finds the largest cards that fit and leave room for messages.
func netArrange(s *Scene, width, height int) (netLayout, bool) {
	nodes := s.Sim.Nodes()
	if len(nodes) > netMostCards {
		return netLayout{}, false
	}
	shapes := slices.DeleteFunc(cardShapes(s), func(shape cardShape) bool { return !shape.suits(height) })
	if s.Algorithm().Tree {
		spots := treeSpots(nodes, s.Sim.Setup().Tree)
		for _, shape := range shapes {
			if layout := spots.layout(shape, width, height); layout.fits(width, height) {
				return layout, true
			}
		}
	}
	for _, shape := range shapes {
		if layout := ringLayout(nodes, shape, width, height); layout.fits(width, height) {
			return layout, true
		}
	}
	return netLayout{}, false
}

// fits reports whether the cards lie apart from each other, and leave most of the area free.
func (l netLayout) fits(width, height int) bool {
	mostPercent := 38
	if l.shape.h < cardBoxed {
		mostPercent = 22 // labels would be lost among chips of their own size
	}
	if len(l.cards) == 0 || len(l.cards)*l.shape.w*l.shape.h*100 > width*height*mostPercent {
		return false
	}
	area := canvas.Rect{W: width, H: height}
	for id, card := range l.cards {
		if card.Intersect(area) != card {
			return false
		}
		for other, neighbour := range l.cards {
			if other < id && !card.Inset(-1, 0).Intersect(neighbour).Empty() {
				return false
			}
		}
	}
	return true
}

// ringOutline is the right half of a slightly squared circle, from its top to its bottom. The square corners leave
// more room inside than an ellipse would.
var ringOutline = func() (points [129]vector) {
	squared := func(v float64) float64 { return math.Copysign(math.Pow(math.Abs(v), 0.9), v) }
	for i := range points {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(len(points)-1))
		points[i] = vector{squared(sin), -squared(cos)}
	}
	return points
}()

// ringLayout sets nodes clockwise from the top, evenly spaced as measured in cards.
func ringLayout(nodes []engine.ID, shape cardShape, width, height int) netLayout {
	// A ring much wider than it is high reads as two rows.
	span := vector{float64(min(width-min(width/40*2, 4), height*5+12) - shape.w), float64(height - shape.h)}
	var along [len(ringOutline)]float64
	for i := 1; i < len(along); i++ {
		step := ringOutline[i].minus(ringOutline[i-1])
		along[i] = along[i-1] + max(math.Abs(step.x)*span.x/float64(shape.w+2), math.Abs(step.y)*span.y/(float64(shape.h)+0.5))
	}
	points, reach := make([]vector, len(nodes)), vector{1e-9, -1 + 1e-9}
	for i := range points {
		goal := along[len(along)-1] * float64(2*min(i, len(nodes)-i)) / float64(len(nodes))
		points[i] = ringOutline[min(sort.SearchFloat64s(along[:], goal), len(along)-1)]
		reach = vector{max(reach.x, points[i].x), max(reach.y, points[i].y)}
	}
	l := netLayout{shape: shape, cards: make(map[engine.ID]canvas.Rect, len(nodes)), bend: 0.55}
	l.hub = vector{float64(width) / 2, span.y/(1+max(reach.y, 0.5)) + float64(shape.h)/2}
	for i, id := range nodes {
		out, y := points[i].x/reach.x*span.x/2, (points[i].y+1)/(reach.y+1)*span.y
		if len(nodes) <= 2 {
			out, y, l.bend = span.x/2*float64(len(nodes)-1), span.y/2, 0
		}
		x := int(math.Round(float64(width-shape.w)/2 + out))
		if 2*i > len(nodes) || len(nodes) == 2 && i == 0 {
			x = width - shape.w - x
		}
		l.cards[id] = canvas.Rect{X: x, Y: int(math.Round(y)), W: shape.w, H: shape.h}
	}
	return l
}

// treePlan is each node's place in a tree: leaves one column apart, and each parent above the middle of its children.
type treePlan struct {
	spots         map[engine.ID]vector
	leaves, depth int
}

func treeSpots(nodes []engine.ID, parents map[engine.ID]engine.ID) treePlan {
	children, plan := map[engine.ID][]engine.ID{}, treePlan{spots: map[engine.ID]vector{}}
	for _, id := range nodes {
		parent, has := parents[id]
		if !has || !slices.Contains(nodes, parent) {
			parent = engine.Nobody
		}
		children[parent] = append(children[parent], id)
	}
	var place func(id engine.ID, depth int) float64
	place = func(id engine.ID, depth int) float64 {
		first := float64(plan.leaves)
		last := first
		for i, child := range children[id] {
			if last = place(child, depth+1); i == 0 {
				first = last
			}
		}
		if len(children[id]) == 0 {
			plan.leaves++
		}
		plan.spots[id], plan.depth = vector{(first + last) / 2, float64(depth)}, max(plan.depth, depth)
		return plan.spots[id].x
	}
	for _, root := range children[engine.Nobody] {
		place(root, 0)
	}
	return plan
}

// layout spreads the tree over an area. It places nobody unless rows are left between the levels for the edges.
func (p treePlan) layout(shape cardShape, width, height int) netLayout {
	l := netLayout{shape: shape, cards: map[engine.ID]canvas.Rect{}}
	if height < (p.depth+1)*shape.h+p.depth*min(shape.h, 2) {
		return l
	}
	for id, spot := range p.spots {
		x := (spot.x+0.5)*float64(width)/float64(p.leaves) - float64(shape.w)/2
		y := spot.y * float64(height-shape.h) / float64(max(p.depth, 1))
		l.cards[id] = canvas.Rect{X: int(math.Round(x)), Y: int(math.Round(y)), W: shape.w, H: shape.h}
	}
	return l
}
