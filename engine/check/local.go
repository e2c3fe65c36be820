package check

import (
	"math/bits"
	"slices"

	"conclave/engine"
)

// shape is a node's state apart from its clock.
type shape struct {
	site        *engine.Site
	requests    []engine.Request // all that it mentions, oldest first
	fingerprint uint64
}

// localKey is a node's whole state.
type localKey struct {
	clock    uint64
	shape    id
	left     int32 // requests that it may still make
	timeless bool  // nothing can depend on its clock any more, so that is 0
}

// local is a node's state with what the search asks about it.
type local struct {
	own    []id   // the inputs that need no message
	inside uint64 // a bit for each resource
	traits traits
	alarms uint8 // how many of own, at its end, are time-outs that wait for an empty network
	localKey
}

// prompt returns the inputs that need neither a message nor an empty network.
func (l *local) prompt() []id { return l.own[:len(l.own)-int(l.alarms)] }

// traits are facts about a node, or about some node of a state.
type traits uint8

const (
	down       traits = 1 << iota
	waiting           // for the critical section, or in an election state
	timing            // a timer runs
	mayRequest        // its clock may yet name a request
)

// shape numbers a site, and takes it over.
func (m *model) shape(n *node, site *engine.Site) id {
	site.Clock = 0
	m.encoding = site.Encode(m.encoding[:0])
	if number, known := n.shapeIDs[string(m.encoding)]; known {
		return number
	}
	n.shapes = append(n.shapes, &shape{site, mentionedBy(site), mixText(m.encoding)})
	number, _ := n.shapeIDs.number(string(m.encoding))
	return number
}

// mentionedBy returns the timestamped requests in a site, oldest first.
func mentionedBy(site *engine.Site) (requests []engine.Request) {
	site.MapRequests(func(r engine.Request) engine.Request {
		requests = withRequest(requests, r)
		return r
	})
	return requests
}

// withRequest adds a request to a sorted set, unless it has no timestamp.
func withRequest(set []engine.Request, r engine.Request) []engine.Request {
	if i, known := slices.BinarySearch(set, r); !known && r.Clock() > 0 {
		return slices.Insert(set, i, r)
	}
	return set
}

// local numbers a node's state.
func (m *model) local(n *node, key localKey) id {
	site := n.shapes[key.shape].site
	facts := traitsOf(site, key.left)
	// Unless every message is stamped, a clock reaches others only through its own node's requests.
	if !m.stampsAll && facts&mayRequest == 0 && m.timestamps == engine.ReadsRequests {
		key.timeless = true
	}
	if key.timeless {
		key.clock = 0
	}
	number, fresh := n.localIDs.number(key)
	if fresh {
		l := local{localKey: key, traits: facts}
		if !site.Down {
			m.describe(&l, site)
		}
		n.locals = append(n.locals, l)
	}
	return number
}

func traitsOf(site *engine.Site, left int32) (t traits) {
	if left != 0 {
		t |= mayRequest
	}
	if site.Down {
		t |= down
	}
	if site.Electing() {
		t |= waiting
	}
	for resource, slot := range site.Slots {
		unsent := site.Unserved(resource)
		if unsent > 0 && !site.Down {
			t |= waiting
		}
		if slot.Phase == engine.Waiting {
			unsent--
		}
		if unsent > 0 {
			t |= mayRequest
		}
		if slot.Timers != 0 && !site.Down {
			t |= timing
		}
	}
	return t
}

// describe fills in what a live node can do by itself.
func (m *model) describe(l *local, site *engine.Site) {
	for resource := range site.Slots {
		if site.Inside(resource) {
			l.inside |= 1 << resource
		}
	}
	if l.left > 0 || l.left == engine.Forever && l.inside == 0 && l.traits&waiting == 0 {
		verb := engine.DoRequest
		if m.election {
			verb = engine.DoElect
		}
		for resource := range site.Slots {
			l.own = append(l.own, m.input(input{verb: verb, resource: resource}))
		}
	}
	for resource, slot := range site.Slots {
		for timers := slot.Timers; timers != 0; timers &= timers - 1 {
			timer := engine.Timer(bits.TrailingZeros16(timers))
			l.own = append(l.own, m.input(input{verb: engine.DoFire, resource: resource, timer: timer}))
			if m.election {
				l.alarms++
			}
		}
	}
}

func (n *node) shapeOf(local id) *shape { return n.shapes[n.locals[local].shape] }

// siteOf returns a new site in a local state.
func (n *node) siteOf(local id) *engine.Site {
	site := n.shapeOf(local).site.Clone()
	site.Clock = n.locals[local].clock
	return site
}

func (n *node) fingerprint(local id) uint64 {
	l := &n.locals[local]
	return mix(mix(n.shapeOf(local).fingerprint, l.clock), uint64(l.left))
}
