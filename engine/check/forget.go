package check

import (
	"math/bits"
	"slices"

	"conclave/engine"
)

// forgetting is a cursor's room for renumbering requests.
type forgetting struct {
	requests   []engine.Request // all that the state mentions, oldest first
	renumbered bool             // the last move gave some of them other timestamps
}

// ranks has a bit for the place, among all of a state's requests, of each that one column mentions. With none, the
// requests keep their timestamps.
type ranks uint32

const maxRanked = 32

// forgetIfNoneWillRequest forgets the clocks once no request can take its timestamp from them. All that matters of the
// timestamps already given out is their order, so they become 1, 2, 3 and so on.
func (c *cursor) forgetIfNoneWillRequest() bool {
	if !c.renumbers {
		return true
	}
	for i := range int32(len(c.nodes)) {
		if c.localAt(i).traits&mayRequest != 0 {
			return true
		}
	}
	c.requests = c.requests[:0]
	for column := range int32(len(c.row)) {
		for _, r := range c.mentioned(column) {
			c.requests = withRequest(c.requests, r)
		}
	}
	for place, r := range c.requests {
		c.renumbered = c.renumbered || r.Clock() != uint64(place+1)
	}
	return c.forgetClocks(len(c.requests) <= maxRanked)
}

func (c *cursor) mentioned(column int32) []engine.Request {
	switch {
	case int(column) < len(c.nodes):
		return c.nodes[column].shapeOf(c.row[column]).requests
	case int(column) < c.firstLink():
		return nil
	default:
		return c.link(column).contents[c.row[column]].requests
	}
}

// forgetClocks zeroes every clock and stamp. It fails if a frozen model does not know the outcome.
func (c *cursor) forgetClocks(renumber bool) bool {
	for i, value := range c.row {
		column := int32(i)
		var known *memo[id]
		switch {
		case i < len(c.nodes):
			known = &c.nodes[i].forgotten
		case i >= c.firstLink() && value != 0:
			known = &c.link(column).forgotten
		default:
			continue
		}
		var places ranks
		if renumber {
			for _, r := range c.mentioned(column) {
				places |= 1 << slices.Index(c.requests, r)
			}
		}
		key := pair(value, id(places))
		forgotten := known.get(key)
		if forgotten == nil {
			if c.frozen {
				return false
			}
			forgotten = known.put(key, c.forgetIn(column, places))
		}
		c.put(column, *forgotten)
	}
	return true
}

func (c *cursor) forgetIn(column int32, places ranks) id {
	renumbered := map[engine.Request]engine.Request{}
	for i := 0; places != 0; i, places = i+1, places&(places-1) {
		r := c.mentioned(column)[i]
		renumbered[r] = engine.NewRequest(uint64(bits.TrailingZeros32(uint32(places))+1), r.Node())
	}
	renumber := func(r engine.Request) engine.Request {
		if to, changes := renumbered[r]; changes {
			return to
		}
		return r
	}

	if int(column) < len(c.nodes) {
		n, key := &c.nodes[column], c.localAt(column).localKey
		if key.timeless = true; len(renumbered) > 0 {
			key.shape = c.renamed(n, key.shape, renumber)
		}
		return c.local(n, key)
	}
	l := c.link(column)
	messages := slices.Clone(l.contents[c.row[column]].messages)
	for i, message := range messages {
		in := c.inputs[message]
		in.stamp, in.message.About = 0, renumber(in.message.About)
		messages[i] = c.input(in)
	}
	return c.content(l, messages)
}
