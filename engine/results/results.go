// Package results keeps the results log of a run: a line for each entry or election, and how the means have moved.
// Its size is bounded, however long the run.
package results

import (
	"maps"
	"slices"

	"conclave/engine"
)

// A log keeps at least this many of its latest lines, and at most this many points of its means.
const (
	KeptLines  = 100
	keptPoints = 128
)

// Line is one entry or one election.
type Line struct {
	Number   int // counting from 1
	Step     int
	Time     engine.Time
	Node     engine.ID   // who entered, or who leads; Nobody if an election left no leader
	Resource string      // of an entry
	Response engine.Time // the entry's wait, or the election's length

	// Messages counts, for an entry, those that name its request, its release included, and those since the last
	// entry that name none. The first process of a group bears the group's.
	Messages int64

	request request
}

// Means is the running means after some number of lines.
type Means struct {
	Lines    int
	Response float64 // in seconds
	Messages float64
}

// Log follows a run from its first step.
type Log struct {
	lines  []Line
	means  []Means
	stride int // lines between the points in means

	count            int
	response         float64
	electionMessages int64
	messages         int64

	tallies map[requester]tally
	unnamed int64
}

type requester struct {
	node     engine.ID
	resource int
}

type request struct {
	name     engine.Request
	resource int
}

// tally counts the messages of a node's latest request until it enters.
type tally struct {
	request  request
	messages int64
	entered  bool
}

// New returns an empty log.
func New() *Log { return &Log{stride: 1, tallies: map[requester]tally{}} }

// Clone returns a log that goes on by itself.
func (l *Log) Clone() *Log {
	c := *l
	c.lines, c.means, c.tallies = slices.Clone(l.Lines()), slices.Clone(l.means), maps.Clone(l.tallies)
	return &c
}

// Lines returns the latest lines, oldest first. Do not change the result.
func (l *Log) Lines() []Line { return l.lines[max(len(l.lines)-KeptLines, 0):] }

// Means returns the running means at evenly spaced lines from the start of the run. Do not change the result.
func (l *Log) Means() []Means { return l.means }

// Follow takes in the run's next step.
func (l *Log) Follow(e *engine.Event) {
	for i := range e.Sent {
		if f := &e.Sent[i]; !f.Resent {
			l.charge(f)
		}
	}
	for _, entry := range e.Entered {
		line := Line{Node: entry.Node, Resource: entry.Resource, Response: entry.Entered - entry.Requested, Messages: l.unnamed}
		who := requester{entry.Node, e.Resource}
		if t, found := l.tallies[who]; found && !t.entered {
			line.request, line.Messages = t.request, line.Messages+t.messages
			l.tallies[who] = tally{request: t.request, entered: true}
		}
		l.unnamed = 0
		l.add(e, line, l.messages)
	}
	if record := e.Election; record != nil {
		line := Line{Node: engine.Nobody, Response: record.End - record.Start, Messages: record.Messages}
		if record.Leader != nil {
			line.Node = *record.Leader
		}
		l.electionMessages += record.Messages
		l.add(e, line, l.electionMessages)
	}
}

func (l *Log) charge(f *engine.Flight) {
	l.messages++
	if f.About.Clock() == 0 {
		l.unnamed++
		return
	}
	who, about := requester{f.About.Node(), f.Resource}, request{f.About, f.Resource}
	t := l.tallies[who]
	if t.request == about && !t.entered {
		t.messages++
		l.tallies[who] = t
		return
	}
	// A node's clock starts again after a crash with no log, so a request of its own is new whatever its age.
	asks := f.From == who.node && f.Role == engine.Asks
	if !asks && about.name <= t.request.name {
		l.chargeLine(about)
	} else {
		l.tallies[who] = tally{request: about, messages: 1}
	}
}

func (l *Log) chargeLine(about request) {
	lines := l.Lines()
	for i := range slices.Backward(lines) {
		if lines[i].request == about {
			lines[i].Messages++
			return
		}
	}
}

func (l *Log) add(e *engine.Event, line Line, messagesSoFar int64) {
	l.count++
	l.response += line.Response.Seconds()
	line.Number, line.Step, line.Time = l.count, e.Step, e.Time
	if len(l.lines) == 2*KeptLines {
		l.lines = slices.Delete(l.lines, 0, KeptLines)
	}
	l.lines = append(l.lines, line)
	if l.count%l.stride != 0 {
		return
	}
	l.means = append(l.means, Means{l.count, l.response / float64(l.count), float64(messagesSoFar) / float64(l.count)})
	if len(l.means) == keptPoints {
		l.stride *= 2
		l.means = slices.DeleteFunc(l.means, func(m Means) bool { return m.Lines%l.stride != 0 })
	}
}
