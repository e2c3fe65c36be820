package statechart

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"conclave/engine"
	"conclave/tui/canvas"
)

// lattice is the columns and rows on which a region's boxes stand.
type lattice struct{ columns, rows int }

// seating gives each of a region's states its place on a lattice.
type seating struct {
	seats []canvas.Point
	cost  int
}

// seater looks for seatings in which arrows are short and straight and seldom cross.
type seater struct {
	lattice
	states             int
	links              [][2]int // arrows between two of the states
	members, fromGroup []int    // the group, and the states outside it to which it leads
	fromAny, fromBelow []int    // the states at which arrows from the frame, and from down, end
}

func (c *Chart) seater(region int, l lattice) seater {
	states := c.Regions[region]
	s := seater{lattice: l, states: len(states)}
	if region == 0 {
		s.members = c.members()
	}
	for _, a := range c.Arrows {
		switch from, to := slices.Index(states, a.From), slices.Index(states, a.To); {
		case to < 0 || from == to:
		case a.From == AnyOfGroup:
			s.fromGroup = append(s.fromGroup, to)
		case a.From == Any:
			s.fromAny = append(s.fromAny, to)
		case a.From == engine.DownState:
			s.fromBelow = append(s.fromBelow, to)
		default:
			s.links = append(s.links, [2]int{from, to})
		}
	}
	return s
}

// best returns up to some number of good seatings, the best first. It is the same on every call.
func (s seater) best(count int) []seating {
	const starts = 24
	random := rand.New(rand.NewPCG(1, 1))
	seats := make([]canvas.Point, s.columns*s.rows)
	for i := range seats {
		seats[i] = canvas.Point{X: i % s.columns, Y: i / s.columns}
	}
	var found []seating
	for range starts {
		cost := s.improve(seats)
		if !slices.ContainsFunc(found, func(f seating) bool { return slices.Equal(f.seats, seats[:s.states]) }) {
			found = append(found, seating{slices.Clone(seats[:s.states]), cost})
		}
		random.Shuffle(len(seats), func(i, j int) { seats[i], seats[j] = seats[j], seats[i] })
	}
	slices.SortStableFunc(found, func(a, b seating) int { return cmp.Compare(a.cost, b.cost) })
	return found[:min(count, len(found))]
}

// improve swaps seats, the empty ones at the end included, for as long as that helps.
func (s seater) improve(seats []canvas.Point) (cost int) {
	cost = s.cost(seats[:s.states])
	for improved := true; improved; {
		improved = false
		for i := range s.states {
			for j := i + 1; j < len(seats); j++ {
				seats[i], seats[j] = seats[j], seats[i]
				if swapped := s.cost(seats[:s.states]); swapped < cost {
					cost, improved = swapped, true
				} else {
					seats[i], seats[j] = seats[j], seats[i]
				}
			}
		}
	}
	return cost
}

func (s seater) cost(seats []canvas.Point) int {
	const length, blocked, crossing, buried = 20, 30, 40, 45
	// Among mirror images, the one that reads from the top left wins.
	cost := 2*(seats[0].X+seats[0].Y) + seats[min(1, len(seats)-1)].Y
	for i, link := range s.links {
		a, b := seats[link[0]], seats[link[1]]
		cost += length * distance(a, b)
		if distance(a, b) > 1 && slices.ContainsFunc(seats, func(p canvas.Point) bool { return between(a, p, b) }) {
			cost += blocked
		}
		for _, other := range s.links[:i] {
			if p, q := seats[other[0]], seats[other[1]]; side(a, b, p)*side(a, b, q) < 0 && side(p, q, a)*side(p, q, b) < 0 {
				cost += crossing
			}
		}
	}
	for _, state := range s.fromAny {
		cost += buried * min(seats[state].Y, s.rows-1-seats[state].Y)
	}
	for _, state := range s.fromBelow {
		cost += buried * (s.rows - 1 - seats[state].Y)
	}
	return cost + s.groupCost(seats)
}

// trespass is the cost of a seating that cannot be drawn: another state sits within the group's frame.
const trespass = 10_000

func (s seater) groupCost(seats []canvas.Point) (cost int) {
	const area, upright, length = 40, 30, 20
	if len(s.members) == 0 {
		return 0
	}
	b := block(seats, s.members)
	for state, p := range seats {
		if b.Contains(p.X, p.Y) && !slices.Contains(s.members, state) {
			cost += trespass
		}
	}
	for _, state := range s.fromGroup {
		p := seats[state]
		cost += length * (max(b.X-p.X, p.X-b.X-b.W+1, 0) + max(b.Y-p.Y, p.Y-b.Y-b.H+1, 0))
	}
	return cost + area*(b.W*b.H-len(s.members)) + upright*(b.H-1)
}

func distance(a, b canvas.Point) int { return abs(a.X-b.X) + abs(a.Y-b.Y) }

func abs(n int) int { return max(n, -n) }

// side is positive or negative as p lies on one side of the line from a to b or the other, and 0 on it.
func side(a, b, p canvas.Point) int { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }

func between(a, p, b canvas.Point) bool {
	return p != a && p != b && side(a, b, p) == 0 && distance(a, p)+distance(p, b) == distance(a, b)
}
