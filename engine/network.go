package engine

import "fmt"

// Link is the way from one node to another.
type Link struct{ From, To ID }

type network struct {
	delays, losses stream
	links          map[Link]Time // extra delay
	slowed         bool          // some node or link has had extra delay
	partitioned    bool
	inFlight       int // the algorithm's messages that are on their way, or wait at a paused node

	// While every message has taken the same time, none can overtake another.
	uneven bool
	// lastArrival holds, for each link, the latest arrival of a message in flight. It is rebuilt when nil.
	lastArrival []Time
}

func newNetwork(seed uint64) network {
	return network{delays: newStream(seed, forDelays, Nobody), losses: newStream(seed, forLosses, Nobody)}
}

// retune fits the queue and the links to the settings.
func (s *Sim) retune() {
	delay := s.Settings().delay
	s.queue.span(max(delay.High, 6*delay.Mean))
	s.network.uneven = s.steps > 0 || delay.Mean > 0 || delay.High > delay.Low
	s.network.lastArrival = nil
}

// post puts a message from the current station on its way.
func (s *Sim) post(to ID, m Message, resource int, stamp uint64) {
	due := s.arrivalTime(s.current, s.stations[to])
	s.serial++
	r := s.queue.allocate()
	p := &s.queue.store[r]
	p.due, p.since, p.serial, p.stamp, p.about, p.data = due, s.now, s.serial, stamp, m.About, m.Data
	p.from, p.to, p.kind, p.resource, p.flags = uint16(m.From), uint16(to), uint8(m.Kind), uint8(resource), 0
	s.queue.addMessage(r, s.now)
	if s.seen != nil {
		s.seen.Sent = append(s.seen.Sent, s.flight(p))
	}
}

func (s *Sim) arrivalTime(from, to *station) Time {
	settings, n := s.Settings(), &s.network
	due := s.now + n.delays.delay(&settings.delay)
	if n.slowed {
		due += from.extra + to.extra + n.links[Link{from.ID, to.ID}]
	}
	if n.uneven && settings.fifo {
		if n.lastArrival == nil {
			s.rebuildArrivals()
		}
		last := &n.lastArrival[from.index*len(s.ring)+to.index]
		due = max(due, *last)
		*last = due
	}
	return due
}

func (s *Sim) rebuildArrivals() {
	s.network.lastArrival = make([]Time, len(s.ring)*len(s.ring))
	for r := range s.queue.all() {
		if p := &s.queue.store[r]; p.flags&isTimer == 0 {
			last := &s.network.lastArrival[s.stations[p.from].index*len(s.ring)+s.stations[p.to].index]
			*last = max(*last, p.due)
		}
	}
}

// arrive takes a message that has left the queue to its receiver.
func (s *Sim) arrive(r ref) {
	p := &s.queue.store[r]
	to, from := s.visit(ID(p.to)), s.stations[p.from]
	if s.seen != nil {
		s.seeMessage(p)
	}
	if to.Down || to.paused || to.side != from.side || s.Settings().loss > 0 || p.flags != 0 || len(from.backlog) > 0 {
		if !s.admit(r, from, to) {
			return
		}
		p = &s.queue.store[r]
	}
	m, resource, stamp := p.message(), int(p.resource), p.stamp
	s.queue.release(r)
	if m.Kind >= pollKind {
		s.receivePoll(to, m)
		return
	}
	s.network.inFlight--
	s.doing = activity{receiving, uint8(m.Kind), m.From}
	s.host.Deliver(&to.Site, m, resource, stamp)
	s.countEffort(resource)
}

// admit decides the fate of a message that arrives while something is amiss. It reports whether it is handled now.
func (s *Sim) admit(r ref, from, to *station) bool {
	p := &s.queue.store[r]
	crossing := p.flags&arrived == 0
	p.flags |= arrived
	switch loss := s.Settings().loss; {
	case to.Down:
		s.lose(r, "%v is down, so the message is lost.")
	case crossing && from.side != to.side:
		s.lose(r, "The message cannot cross the partition to %v, and is lost.")
	case crossing && loss > 0 && s.network.losses.happens(loss):
		s.lose(r, "The network loses the message on its way to %v.")
	case to.paused:
		s.park(r, to)
	default:
		return s.acceptInOrder(r, from)
	}
	return false
}

// lose ends a message that has left the queue. The sentence takes its receiver.
func (s *Sim) lose(r ref, sentence string) {
	p := s.retire(r)
	if s.seen != nil {
		s.seen.Lost = append(s.seen.Lost, s.flight(&p))
		s.seen.Outcome = Lost
		if sentence != "" {
			s.seen.Note = fmt.Sprintf(sentence, p.to)
		}
	}
	s.markMissing(p)
}

// retire frees a message that no handler will get now, and returns it.
func (s *Sim) retire(r ref) pending {
	p := s.queue.store[r]
	s.queue.release(r)
	if !p.background() {
		s.network.inFlight--
	}
	return p
}

// launch queues a copy of a message.
func (s *Sim) launch(p pending, rank int64) {
	r := s.queue.allocate()
	s.queue.store[r] = p
	s.queue.addRanked(r, rank)
	if !p.background() {
		s.network.inFlight++
	}
}

// park keeps an event at a paused node.
func (s *Sim) park(r ref, at *station) {
	s.queue.store[r].flags |= parked
	at.parked = append(at.parked, r)
	s.note(Held, "%v is paused, so this waits.", at.ID)
}

// reaches reports whether a message from one node would get to the other.
func (s *Sim) reaches(from, to *station) bool { return !from.Down && !to.Down && from.side == to.side }

func (s *Sim) nextSerial() int64 {
	s.serial++
	return s.serial
}
