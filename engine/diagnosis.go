package engine

import (
	"cmp"
	"fmt"
	"slices"
)

// Conditions is what the judging of a run at rest needs to know. The simulation and the checker both judge with it.
type Conditions struct {
	Host   *Host
	Sites  []*Site            // in ascending order of id
	Paused func(id ID) bool   // nil if no node is
	Apart  func(a, b ID) bool // nil if there is no partition
	Busy   uint64             // a bit for each resource that is not at rest, and so is not judged
}

// Block is a node that cannot go on because of a fault, which is no violation.
type Block struct {
	Node ID     `json:"node"`
	Text string `json:"cause"` // "2 waits for 6, which is down"
}

// Wait is an arrow of the wait-for graph: one node needs something that another holds.
type Wait struct {
	From, To ID
	Via      ID // the arbiter whose lock To holds, or Nobody
}

func (w Wait) String() string { return fmt.Sprintf("%v waits for %v", w.From, w.To) }

// Diagnosis says why the nodes that wait cannot go on.
type Diagnosis struct {
	Blocked    []Block
	Deadlocked []ID   // those that wait with no fault to blame
	Cycle      []Wait // a cycle among them, if there is one
}

func (c Conditions) site(id ID) *Site {
	i, _ := slices.BinarySearchFunc(c.Sites, id, func(s *Site, id ID) int { return cmp.Compare(s.ID, id) })
	return c.Sites[min(i, len(c.Sites)-1)]
}

// obstacle says why a node cannot hear from another, or returns "".
func (c Conditions) obstacle(from, to ID) string {
	switch {
	case c.site(to).Down:
		return "is down"
	case c.Paused != nil && c.Paused(to):
		return "is paused"
	case c.Apart != nil && c.Apart(from, to):
		return "is cut off"
	}
	return ""
}

// Diagnose explains a state of a mutual exclusion algorithm in which nothing is left to happen.
func (c Conditions) Diagnose() Diagnosis {
	var d Diagnosis
	var blocked, deadlocked Set
	for resource := range c.Sites[0].Slots {
		if c.Busy&(1<<resource) != 0 {
			continue
		}
		waits, causes := c.waitsOn(resource)
		for _, site := range c.Sites {
			cause, excused := causes[site.ID]
			switch {
			case site.Down || site.Unserved(resource) == 0:
			case !excused:
				deadlocked.Add(site.ID)
				if d.Cycle == nil {
					d.Cycle = findCycle(site.ID, waits, nil, new(Set))
				}
			case !blocked.Has(site.ID):
				blocked.Add(site.ID)
				d.Blocked = append(d.Blocked, Block{site.ID, cause})
			}
		}
	}
	d.Deadlocked = deadlocked.IDs()
	return d
}

// waitsOn returns one resource's wait-for graph, and the cause for each node that a fault holds up.
func (c Conditions) waitsOn(resource int) (waits map[ID][]Wait, causes map[ID]string) {
	views := map[ID]*View{}
	for _, site := range c.Sites {
		views[site.ID] = c.Host.Describe(site, resource)
	}
	waits, causes = map[ID][]Wait{}, map[ID]string{}
	waitedBy := map[ID][]ID{}
	var excused []ID
	for _, site := range c.Sites {
		id := site.ID
		if site.Down || site.Unserved(resource) == 0 {
			continue
		}
		for other := range views[id].WaitsFor.All() {
			wait := Wait{id, other, Nobody}
			if view := views[other]; view != nil && view.Lock != NoRequest && view.Lock.Node() != id {
				wait = Wait{id, view.Lock.Node(), other}
			}
			waits[id], waitedBy[wait.To] = append(waits[id], wait), append(waitedBy[wait.To], id)
		}
		if cause := c.directCause(id, waits[id]); cause != "" {
			causes[id], excused = cause, append(excused, id)
		}
	}
	for i := 0; i < len(excused); i++ {
		for _, id := range waitedBy[excused[i]] {
			if causes[id] == "" {
				causes[id], excused = fmt.Sprintf("%v waits for %v, which is held up too", id, excused[i]), append(excused, id)
			}
		}
	}
	return waits, causes
}

// directCause names the fault that stands between a waiting node and what it waits for, or returns "".
func (c Conditions) directCause(id ID, waits []Wait) string {
	if why := c.obstacle(id, id); why != "" {
		return fmt.Sprintf("%v waits, and %s", id, why)
	}
	for _, wait := range waits {
		first := wait.To
		if wait.Via != Nobody {
			first = wait.Via
		}
		if why := c.obstacle(id, first); why != "" {
			return fmt.Sprintf("%v waits for %v, which %s", id, first, why)
		}
		if why := c.obstacle(first, wait.To); why != "" {
			return fmt.Sprintf("%v waits for %v, which is locked for %v, which %s", id, first, wait.To, why)
		}
	}
	if len(waits) > 0 {
		return ""
	}
	// A node that waits for a token cannot say who has it, so any fault may be the cause.
	for _, other := range c.Sites {
		if why := c.obstacle(id, other.ID); why != "" {
			return fmt.Sprintf("%v waits while %v %s", id, other.ID, why)
		}
	}
	return ""
}

func findCycle(id ID, waits map[ID][]Wait, path []Wait, seen *Set) []Wait {
	if start := slices.IndexFunc(path, func(w Wait) bool { return w.From == id }); start >= 0 {
		return slices.Clone(path[start:])
	}
	if seen.Has(id) {
		return nil
	}
	seen.Add(id)
	for _, wait := range waits[id] {
		if wait.To == id {
			continue
		}
		if cycle := findCycle(wait.To, waits, append(path, wait), seen); cycle != nil {
			return cycle
		}
	}
	return nil
}

// AtRest judges a state in which nothing is left to happen. It returns the violation, with no time, or nil.
func (c Conditions) AtRest() *Violation {
	if c.Host.family == Election {
		return c.unendedElection()
	}
	d := c.Diagnose()
	if len(d.Deadlocked) == 0 {
		return nil
	}
	text := "Nothing is left to happen, and " + InWords(d.Deadlocked) + " will wait for ever"
	if len(d.Cycle) > 0 {
		text += ": " + Join(d.Cycle, ", ")
	}
	return &Violation{Property: Deadlock, Nodes: d.Deadlocked, Text: text + "."}
}
