package ricartagrawala

import (
	"iter"
	"slices"

	"conclave/engine"
)

// deferrals is a set of requests. Adding one reads and moves no other, which matters when a thousand nodes each hold a
// thousand.
type deferrals struct {
	nodes  engine.Set
	first  []engine.Request // by the node's rank among the members; empty while the set is
	others []engine.Request // a node has more than one only if a crash made it forget the first
}

func (d *deferrals) add(r engine.Request, members engine.Set) {
	if d.nodes.Empty() {
		d.first = append(d.first, make([]engine.Request, members.Len())...)
	}
	place := members.Rank(r.Node())
	if !d.nodes.Has(r.Node()) {
		d.nodes.Add(r.Node())
		d.first[place] = r
	} else if d.first[place] != r && !slices.Contains(d.others, r) {
		d.others = append(d.others, r)
	}
}

func (d *deferrals) clear() {
	d.nodes.Clear()
	d.first, d.others = d.first[:0], d.others[:0]
}

// all yields the requests in id order.
func (d *deferrals) all() iter.Seq[engine.Request] {
	return func(yield func(engine.Request) bool) {
		for _, r := range d.first {
			if r == engine.NoRequest {
				continue
			}
			if !yield(r) {
				return
			}
			for _, other := range d.others {
				if other.Node() == r.Node() && !yield(other) {
					return
				}
			}
		}
	}
}
