package engine

import "fmt"

// MaxInFlight is the most messages that may be on their way at once: four on every link of the largest run.
const MaxInFlight = 4 * MaxNodes * MaxNodes

// Link is the way from one node to another.
type Link struct{ From, To ID }

type network struct {
	delays, losses stream
	links          map[Link]Time // extra delay
	slowed         bool          // some node or link has had extra delay
	partitioned    bool
	inFlight       int // the algorithm's messages that are on their way, or wait at a paused node

	// These keep work off the path of a message in a plain run.
	troubled  bool // a fault has happened, so a message may not reach its handler
	irregular bool // the next message needs more than a uniform delay
	overtakes bool // links are FIFO, and delays have differed

	// lastArrival holds, for each link, the latest arrival of a message in flight.
	lastArrival []Time
}

func newNetwork(seed uint64) network {
	return network{delays: newStream(seed, forDelays, Nobody), losses: newStream(seed, forLosses, Nobody)}
}

// retune fits the queue and the links to the settings.
func (s *Sim) retune() {
	settings, n := s.Settings(), &s.network
	delay := settings.delay
	s.queue.span(max(delay.High, 6*delay.Mean))
	n.overtakes = settings.fifo && (s.events > 0 || delay.Mean > 0 || delay.High > delay.Low)
	n.troubled = n.troubled || settings.loss > 0 || settings.mttf > 0
	n.forgetArrivals()
}

// post puts a message from the current station on its way. Every message passes here, so it calls little.
func (s *Sim) post(to ID, m Message, resource int, stamp uint64) ref {
	settings, n := s.Settings(), &s.network
	from, receiver := s.current, s.stations[to]
	due := s.now + n.delays.uniform(settings.delay.Low, settings.delay.High)
	if n.irregular {
		due += s.irregularDelay(from, receiver)
	}
	if n.overtakes {
		last := &n.lastArrival[from.index*len(s.ring)+receiver.index]
		due = max(due, *last)
		*last = due
	}
	r, p := s.queue.allocate()
	p.due, p.since, p.serial, p.stamp, p.about, p.data = due, s.now, s.nextSerial(), stamp, m.About, m.Data
	p.link, p.from, p.to, p.kind, p.resource, p.flags = 0, uint16(m.From), uint16(to), uint8(m.Kind), uint8(resource), 0
	if s.seen != nil {
		s.seen.Sent = append(s.seen.Sent, s.flight(p))
	}
	if !s.queue.addIfAlone(r, s.queue.turn(due), s.queue.turn(s.now)) {
		if s.queue.addBehind(r, s.now); r > MaxInFlight {
			s.overflow()
		}
	}
	return r
}

func (s *Sim) overflow() {
	s.exceed(MaxInFlight, "messages are in flight", "use fewer nodes or less load")
}

func (s *Sim) irregularDelay(from, to *station) Time {
	n := &s.network
	if n.overtakes && n.lastArrival == nil {
		s.rebuildArrivals()
	}
	mean := s.Settings().delay.Mean
	n.irregular = n.slowed || mean > 0
	delay := from.extra + to.extra + n.links[Link{from.ID, to.ID}]
	if mean > 0 {
		delay += n.delays.exponential(mean)
	}
	return delay
}

// forgetArrivals has the links' latest arrivals worked out again before the next message is sent.
func (n *network) forgetArrivals() { n.lastArrival, n.irregular = nil, true }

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
func (s *Sim) arrive(r ref, p *pending) {
	to := s.visit(ID(p.to))
	if s.network.troubled || s.seen != nil {
		if !s.admit(r, s.stations[p.from], to) {
			return
		}
		p = &s.queue.store[r]
	}
	m, resource, stamp := p.message(), int(p.resource), p.stamp
	s.queue.releaseAt(r, p)
	if m.Kind >= pollKind {
		s.receivePoll(to, m)
		return
	}
	s.network.inFlight--
	s.watch.lastActive = s.now
	s.doing = activity{receiving, uint8(m.Kind), m.From}
	s.host.Deliver(&to.Site, m, resource, stamp)
	if use := &s.watch.resources[resource]; use.tire() {
		s.judgeEffort(use)
	}
}

// admit decides the fate of a message that arrives. It reports whether it is handled now.
func (s *Sim) admit(r ref, from, to *station) bool {
	p := &s.queue.store[r]
	if s.seen != nil {
		s.seeMessage(p)
	}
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
		return len(from.backlog) == 0 && p.flags&tracked == 0 || s.acceptInOrder(r, from)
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
		s.watch.lastActive = s.now
	}
	return p
}

// launch queues a copy of a message.
func (s *Sim) launch(p pending, rank int64) {
	r, room := s.queue.allocate()
	*room = p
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
