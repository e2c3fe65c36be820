package engine

// Result is what a run has come to. It is the object that "run --json" prints.
type Result struct {
	Algorithm  string           `json:"algorithm"`
	Nodes      int              `json:"nodes"`
	Seed       uint64           `json:"seed"`
	Time       Time             `json:"time"`
	Events     int              `json:"events"`
	Messages   MessageCounts    `json:"messages"`
	Stats      Stats            `json:"stats"`
	Waiting    []ID             `json:"waiting,omitzero"`
	Leaders    map[ID]*ID       `json:"leaders,omitzero"`
	Blocked    []Block          `json:"blocked,omitempty"`
	Violations []Violation      `json:"violations"`
	Entries    []Entry          `json:"entries,omitzero"`
	Elections  []ElectionRecord `json:"elections,omitzero"`
	Ending     Ending           `json:"-"`
}

// MessageCounts counts what was sent to other nodes. Resent copies and polls are outside the total.
type MessageCounts struct {
	Total           int64            `json:"total"`
	ByType          map[string]int64 `json:"by_type"`
	Retransmissions *int64           `json:"retransmissions,omitempty"`
	Polls           *int64           `json:"polls,omitempty"`
}

// Stats holds a run's counts and means. What does not apply, or is the mean of nothing, is nil.
type Stats struct {
	Entries              *int64   `json:"entries,omitempty"`
	MessagesPerEntry     *float64 `json:"messages_per_entry,omitempty"`
	MeanWait             *float64 `json:"mean_wait,omitempty"`
	Elections            *int64   `json:"elections,omitempty"`
	MeanElectionTime     *float64 `json:"mean_election_time,omitempty"`
	MeanElectionMessages *float64 `json:"mean_election_messages,omitempty"`
}

// Entry is one process's time in the critical section.
type Entry struct {
	Node      ID     `json:"node"`
	Resource  string `json:"resource,omitempty"`
	Requested Time   `json:"requested"`
	Entered   Time   `json:"entered"`
	Left      *Time  `json:"left"` // nil while it is inside
}

// ElectionRecord is one election.
type ElectionRecord struct {
	Start    Time  `json:"start"`
	End      Time  `json:"end"`
	Leader   *ID   `json:"leader"` // the highest live leader, if any
	Messages int64 `json:"messages"`
}

// Ending is why a run is over.
type Ending uint8

// The endings.
const (
	Running Ending = iota
	Finished
	TimeUp
	Repeating
	Hindered
	Failed
)

func (e Ending) String() string {
	return [...]string{
		"it is still going",
		"nothing is left to happen",
		"its end time has come",
		"it would repeat for ever",
		"a fault keeps it from making progress",
		"it failed",
	}[e]
}

// Ending returns why the run is over, or Running.
func (s *Sim) Ending() Ending {
	if _, more := s.NextTime(); more || s.stopped != Running {
		return s.stopped
	}
	if s.script.next < len(s.setup.Script) || s.queue.first(s.now) != 0 && (!s.watch.restless || !s.atRest()) {
		return TimeUp
	}
	return Finished
}

// Counts returns the messages sent so far.
func (s *Sim) Counts() MessageCounts {
	counts := MessageCounts{Total: s.ledger.total(), ByType: map[string]int64{}}
	for kind, n := range s.ledger.sent {
		if n > 0 {
			counts.ByType[s.setup.Algorithm.Messages[kind].Name] = n
		}
	}
	if s.host.family == Election {
		counts.Polls = new(s.ledger.polls)
	} else {
		counts.Retransmissions = new(s.ledger.retransmissions)
	}
	return counts
}

// Stats returns the counts and means so far.
func (s *Sim) Stats() Stats {
	l := &s.ledger
	mean := func(sum float64, n int64) *float64 {
		if n == 0 {
			return nil
		}
		return new(sum / float64(n))
	}
	if s.host.family == Election {
		return Stats{
			Elections:            new(l.elections),
			MeanElectionTime:     mean(l.electionTime/float64(Second), l.elections),
			MeanElectionMessages: mean(float64(l.electionMessages), l.elections),
		}
	}
	return Stats{
		Entries:          new(l.entries),
		MessagesPerEntry: mean(float64(l.total()), l.entries),
		MeanWait:         mean(l.waited/float64(Second), l.entries),
	}
}

// Result returns what the run has come to so far.
func (s *Sim) Result() Result {
	r := Result{
		Algorithm: s.setup.Algorithm.FullName(), Nodes: len(s.ring), Seed: s.setup.Seed, Time: s.now, Events: s.events,
		Messages: s.Counts(), Stats: s.Stats(), Blocked: s.Diagnose().Blocked,
		Violations: append([]Violation{}, s.Violations()...), Ending: s.Ending(),
	}
	if r.Ending == TimeUp {
		r.Time = s.setup.Until
	}
	if s.host.family == MutualExclusion {
		r.Waiting = s.nodesWhere((*station).waits)
		if s.ledger.detailed {
			r.Entries = append([]Entry{}, s.ledger.entryList...)
		}
		return r
	}
	r.Leaders = map[ID]*ID{}
	for _, id := range s.nodesWhere(func(st *station) bool { return !st.Down }) {
		if r.Leaders[id] = nil; s.stations[id].Leader != Nobody {
			r.Leaders[id] = new(s.stations[id].Leader)
		}
	}
	if s.ledger.detailed {
		r.Elections = append([]ElectionRecord{}, s.ledger.electionList...)
	}
	return r
}
