package engine

import "fmt"

// world is a Sim as its host sees it. The methods are about the current station.
type world Sim

func (w *world) Now() Time { return w.now }

func (w *world) Send(to ID, m Message, resource int, stamp uint64) {
	s := (*Sim)(w)
	if !s.Has(to) || int(m.Kind) >= len(s.ledger.sent) {
		panic(badMessage{to, m.Kind, s.Has(to)})
	}
	s.ledger.sent[m.Kind]++
	s.network.inFlight++
	s.post(to, m, resource, stamp)
}

type badMessage struct {
	to        ID
	kind      Kind
	addressed bool
}

func (b badMessage) String() string {
	if b.addressed {
		return fmt.Sprintf("it sent a message of kind %d, which the algorithm's Messages do not name", b.kind)
	}
	return fmt.Sprintf("it sent a message to %v, and there is no such node", b.to)
}

func (w *world) StartTimer(resource int, t Timer, length Time) {
	if t < MaxTimers {
		if int(t) >= len(w.setup.Algorithm.Timers) {
			panic(fmt.Sprintf("it set timer %d, which the algorithm's Timers do not name", t))
		}
		last := &w.current.timers[resource].lengths[t]
		if length == AsBefore {
			length = *last
		}
		*last = length
	}
	(*Sim)(w).startTimer(w.current, resource, t, length)
}

func (w *world) StopTimer(resource int, t Timer) { (*Sim)(w).stopTimer(w.current, resource, t) }

func (w *world) Entered(resource int, arrived Time) { (*Sim)(w).entered(w.current, resource, arrived) }

func (w *world) Left(resource int) { (*Sim)(w).left(w.current, resource) }

func (w *world) Became(from, to State) {
	if from >= FirstPhase {
		w.election.electing--
	}
	if to >= FirstPhase {
		w.election.electing++
	}
	s := (*Sim)(w)
	s.stopTimer(w.current, 0, suspectTimer)
	s.keepPolling(w.current)
}

func (w *world) NextAlive(id ID) ID {
	for i := range w.ring {
		if next := w.ring[(w.stations[id].index+1+i)%len(w.ring)]; !w.stations[next].Down {
			return next
		}
	}
	return id
}
