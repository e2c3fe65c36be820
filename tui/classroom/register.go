package classroom

import (
	"sync"

	"conclave/tui"
)

// register is who is watching, and how.
type register struct {
	mutex   sync.Mutex
	seats   map[*viewer]tui.Standing
	changed chan struct{}
}

// seat adds a viewer, unless some number are there already.
func (r *register) seat(v *viewer, most int) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.seats) >= most {
		return false
	}
	r.seats[v] = tui.Standing{}
	nudge(r.changed)
	return true
}

func (r *register) note(v *viewer, standing tui.Standing) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.seats[v] != standing {
		r.seats[v] = standing
		nudge(r.changed)
	}
}

func (r *register) unseat(v *viewer) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.seats, v)
	nudge(r.changed)
}

func (r *register) wakeAll() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for v := range r.seats {
		nudge(v.wake)
	}
}

func (r *register) attendance() (a tui.Attendance) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, standing := range r.seats {
		a.Add(standing)
	}
	return a
}
