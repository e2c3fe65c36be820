package tui

import (
	"conclave/engine"
	"conclave/engine/timeline"
	"conclave/tui/canvas"
)

// The commands for a class.
const (
	Invite Command = "invite"
	Fork   Command = "fork"
	Rejoin Command = "rejoin"
)

// Class is the students, as the teacher's screen knows them.
type Class interface {
	Invitation() Invitation
	// Publish hands over the teacher's latest state. It never waits.
	Publish(*Broadcast)
	// Attendance waits for a change, and returns false once the class is over.
	Attendance() (Attendance, bool)
}

// Invitation is how to join a class.
type Invitation struct {
	Commands          []string // the likeliest first
	Code, Fingerprint string
	ToOpen            string // the flag that lets other machines in, if none can join now
}

// Standing is what the teacher learns of a student.
type Standing struct {
	place place
	vote  vote
}

// Attendance sums the students up.
type Attendance struct {
	Watching, LookingBack, Forked int

	votes map[vote]int
}

// Add counts a student.
func (a *Attendance) Add(s Standing) {
	if a.Watching++; a.votes == nil {
		a.votes = map[vote]int{}
	}
	a.votes[s.vote]++
	switch s.place {
	case lookingBack:
		a.LookingBack++
	case forked:
		a.Forked++
	}
}

// Broadcast is the teacher's screen at one moment. It never changes, and leads to nothing that does.
type Broadcast struct {
	mark timeline.Bookmark
	shown
}

// shown is what a broadcast holds besides the run.
type shown struct {
	player   player
	glide    glide
	pace     float64
	look     look
	question question
	words    []notice // of a lesson's challenge
}

// Stage is the teacher's run, replayed once for the whole class. It and the students who are on it must be used by one
// goroutine at a time.
type Stage struct {
	*Broadcast // nil until there is something to show
	line       *timeline.Timeline
}

// Show brings the stage to a broadcast. If that fails, the class sees nothing until the next.
func (s *Stage) Show(b *Broadcast) {
	err := guard(func() {
		if s.Broadcast != nil && s.mark.SameRun(b.mark) {
			s.line.Follow(b.mark)
		} else {
			s.line = timeline.Following(b.mark)
		}
	})
	if s.Broadcast = b; err != nil {
		*s = Stage{}
	}
}

// look is a user's choice of panes and of things in them.
type look struct {
	raised          [mostViews]int
	focus           Command
	raises          int
	zoomed, vectors bool
	node, previous  engine.ID
	flight          engine.Flight
	picked          bool
	event, resource int
	filter          string
}

const mostViews = 32

func (m *Model) look() look {
	l := look{
		focus: m.focus.command, raises: m.raises, zoomed: m.zoomed, vectors: m.vectors,
		node: m.node, previous: m.previous, event: m.event, resource: m.resource, filter: m.filter.text,
	}
	for i, v := range m.views {
		l.raised[i] = v.raised
	}
	if m.flight != nil {
		l.flight, l.picked = *m.flight, true
	}
	return l
}

func (m *Model) adopt(l look) {
	m.focus, m.raises, m.zoomed, m.vectors = m.view(l.focus), l.raises, l.zoomed, l.vectors
	m.node, m.previous, m.event, m.resource, m.flight = l.node, l.previous, l.event, l.resource, nil
	for i, v := range m.views {
		v.raised = l.raised[i]
	}
	if l.picked {
		m.flight = &l.flight
	}
	if m.filter.text != l.filter {
		m.filter = filter{text: l.filter}
	}
}

// drawClassRow draws the row about the class, if there is one, at the foot of a canvas. It returns the rest.
func (m *Model) drawClassRow(c canvas.Canvas) canvas.Canvas {
	if m.classRow == nil || c.H < 5 {
		return c
	}
	rest, row := cutBottom(c.Bounds(), 1)
	c.Fill(row, ' ', m.theme.Panel)
	m.drawPieces(c.Sub(row), m.classRow())
	return c.Sub(rest)
}
