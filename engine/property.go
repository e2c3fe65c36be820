package engine

import (
	"maps"
	"slices"
)

// Property is something that a run should keep.
type Property string

// The properties. All but the first and last are named after their violation.
const (
	Exclusion  Property = "mutual-exclusion"
	Deadlock   Property = "deadlock"
	Livelock   Property = "livelock"
	Starvation Property = "starvation"
	Agreement  Property = "agreement"
)

// Properties returns those that every run of the family is watched for.
func (f Family) Properties() []Property {
	if f == Election {
		return []Property{Agreement, Livelock}
	}
	return []Property{Exclusion, Deadlock, Livelock}
}

// Violation is a moment at which a property did not hold.
type Violation struct {
	Property Property `json:"property"`
	Time     Time     `json:"time"`
	Nodes    []ID     `json:"nodes"`
	Text     string   `json:"text"`
}

// watch observes the run from outside the algorithm.
type watch struct {
	resources  []resourceWatch
	violations []Violation // the first of each property
	times      map[Property]int
	patience   int
	lastActive Time // of the last action, or event of the algorithm's own
	restless   bool
}

type resourceWatch struct {
	inside   int
	unserved int // processes on live nodes
	patience int // how many more events may pass with no sign of progress

	excusedBefore Time // just after the last time that a fault excused a lack of progress
}

func newWatch(setup *Setup) watch {
	n, a := len(setup.Nodes), setup.Algorithm
	w := watch{times: map[Property]int{}, resources: make([]resourceWatch, len(setup.Resources)), patience: 1000 + 50*n*n, restless: a.Restless}
	if a.Patience != nil {
		w.patience = a.Patience(n)
	}
	w.forgiveEffort()
	return w
}

func (w watch) clone() watch {
	w.resources, w.violations = slices.Clone(w.resources), slices.Clip(w.violations)
	w.times = maps.Clone(w.times)
	return w
}

func withViolation(list []Violation, v Violation) []Violation {
	if slices.ContainsFunc(list, func(known Violation) bool { return known.Property == v.Property }) {
		return list
	}
	return append(slices.Clip(list), v)
}

func (w *watch) record(v Violation) {
	w.violations = withViolation(w.violations, v)
	w.times[v.Property]++
}

func (s *Sim) violate(v Violation) {
	if v.Nodes == nil {
		v.Nodes = []ID{}
	}
	s.watch.record(v)
	if s.seen != nil {
		s.seen.Violations = append(s.seen.Violations, v)
	}
}

// Violations returns the first violation of each property so far.
func (s *Sim) Violations() []Violation {
	if v := s.standstill(); v != nil {
		return withViolation(s.watch.violations, *v)
	}
	return s.watch.violations
}

// TimesViolated returns how often a property has been violated so far.
func (s *Sim) TimesViolated(p Property) int {
	if v := s.standstill(); v != nil && v.Property == p {
		return s.watch.times[p] + 1
	}
	return s.watch.times[p]
}

// nodesWhere returns the nodes that pass a test, in ascending order.
func (s *Sim) nodesWhere(test func(*station) bool) []ID {
	found := []ID{}
	for _, st := range s.stations {
		if st != nil && test(st) {
			found = append(found, st.ID)
		}
	}
	return found
}

func (s *Sim) entered(st *station, resource int, arrived Time) {
	use := &s.watch.resources[resource]
	use.unserved--
	use.inside++
	s.recordEntry(st, resource, arrived)
	if use.inside > 1 {
		nodes := s.nodesWhere(func(other *station) bool { return other == st || other.Inside(resource) })
		s.violate(Violation{Exclusion, s.now, nodes, InWords(nodes) + " are in the critical section at once."})
	}
}

func (s *Sim) left(st *station, resource int) {
	use := &s.watch.resources[resource]
	use.inside--
	use.patience = s.watch.patience
	s.recordLeaving(st, resource)
	if think := s.Settings().think; think > 0 {
		s.keepRandom(st, thinkTimer, &st.load, think, true)
	}
}

// atRest reports whether a run whose messages never stop has nothing more to show.
func (s *Sim) atRest() bool {
	return s.script.next == len(s.setup.Script) && s.script.stepsLeft == 0 && !s.Settings().Loaded() &&
		!slices.ContainsFunc(s.watch.resources, func(r resourceWatch) bool { return r.inside+r.unserved > 0 })
}

// unfinished returns the live nodes that have an unserved process or are in an election state.
func (s *Sim) unfinished() []ID {
	return s.nodesWhere(func(st *station) bool { return st.Electing() || st.waits() })
}

func (st *station) waits() bool {
	for resource := range st.Slots {
		if !st.Down && st.Unserved(resource) > 0 {
			return true
		}
	}
	return false
}
