package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"conclave/engine/quiz"
	"conclave/engine/timeline"
	"conclave/tui/canvas"
	"conclave/tui/pane"
)

// Student is the screen of one who watches a class. Input only ever reaches a copy of the stage's run, and the model's
// commands for Bubble Tea are never run, so nothing that a student does can leave this screen.
type Student struct {
	m      *Model
	heard  *Broadcast // the teacher's latest
	place  place
	copied timeline.Bookmark // where the stage was when the model last took a copy of it

	onStage bool // the model has the stage's own timeline
	adrift  bool // it has left a fork, and has no run until the next Sync
	resume  int  // where one who looks back is to be in a fresh copy, or -1
	ownLook bool // it no longer takes the teacher's panes and selection
	drawn   bool // the model knows where its panes and buttons are
	left    bool

	ballots  ballots
	advanced time.Time
}

// place is where a student is.
type place uint8

const (
	following place = iota
	lookingBack
	forked
)

// NewStudent returns a screen that follows the teacher from its first Sync.
func NewStudent(keys KeyMap, noColour bool) *Student {
	s := &Student{m: New(Options{Keys: keys, NoColour: noColour}), resume: -1, ballots: ballots{choices: map[int]int{}}}
	s.m.dialogs, s.m.effects, s.m.classRow = nil, s.effects(), s.row
	return s
}

// Resize sets the size of the screen.
func (s *Student) Resize(size tea.WindowSizeMsg) {
	s.m.width, s.m.height, s.drawn = size.Width, size.Height, false
}

// Sync takes in what the teacher has done. If input is to follow, it takes the student off the stage.
func (s *Student) Sync(stage *Stage, input bool) {
	if stage.Broadcast == nil {
		if s.place == following {
			s.m.session, s.m.dialogs, s.heard, s.onStage, s.adrift = nil, nil, nil, false, false
		}
		return
	}
	old := s.heard
	s.heard = stage.Broadcast
	otherRun := old == nil || !old.mark.SameRun(stage.mark)
	if s.place == lookingBack && (otherRun || s.position() >= stage.mark.Position) {
		s.place, s.resume = following, -1
	}
	switch {
	case s.place == following:
		s.follow(stage, otherRun || s.adrift, input)
		if old != nil && old.mark.Position != stage.mark.Position && !s.ownLook {
			s.m.scrollToCursor()
		}
	case s.place == lookingBack && s.needsFreshCopy(input):
		s.resume, s.copied = s.position(), stage.mark
		s.use(stage.line.Copy(timeline.Allowance{}))
	}
	s.relay()
}

// needsFreshCopy reports whether one who looks back has a use for what the teacher has done since. Finding the place
// again in a long run is costly, so it is put off while the same branch is known well beyond the place.
func (s *Student) needsFreshCopy(input bool) bool {
	known, _ := s.m.line.Length()
	now := s.heard.mark
	return !s.copied.Equal(now) && (input || !s.copied.SameBranch(now) || known-s.position() <= tickBudget)
}

// relay gives the model what the teacher's screen says besides the run.
func (s *Student) relay() {
	if s.m.relayed = nil; s.place == following {
		s.m.relayed = s.heard.words
	}
	s.showQuestion()
}

func (s *Student) position() int {
	if s.resume >= 0 {
		return s.resume
	}
	return s.m.line.Position()
}

func (s *Student) follow(stage *Stage, afresh, input bool) {
	m, line := s.m, stage.line
	if input {
		line, s.copied = line.Copy(timeline.Allowance{}), stage.mark
	}
	if afresh {
		// Not Show, which would start a lesson of the student's own.
		m.session, m.dialogs = &session{line: line, selection: newSelection(line.Sim()), desk: newDesk()}, nil
		s.ownLook = false
	}
	s.use(line)
	s.onStage, s.adrift, s.drawn = !input, false, false
	m.player, m.glide, m.preferences.Pace = stage.player, stage.glide, stage.pace
	if !s.ownLook {
		m.adopt(stage.look)
	}
	m.keepSelectionValid()
}

// use gives the model another timeline, and drops what it had fetched from the last.
func (s *Student) use(line *timeline.Timeline) {
	if m := s.m; m.line != line {
		m.line, m.seen, m.memory = line, nil, pane.Memory{}
	}
}

// OnStage reports whether the student shares the stage's run, and so must be drawn in the stage's turn.
func (s *Student) OnStage() bool { return s.onStage }

// Adrift reports whether the student needs a Sync before anything else.
func (s *Student) Adrift() bool { return s.adrift }

// HasLeft reports whether the student has quit.
func (s *Student) HasLeft() bool { return s.left }

// Playing reports whether time moves the screen on by itself.
func (s *Student) Playing() bool { return s.place != following && (s.m.moving() || s.m.journey != nil) }

// Standing returns what the teacher may know.
func (s *Student) Standing() Standing { return Standing{s.place, s.ballots.latest} }

// Handle takes a key, a click or a paste. The student must be off the stage.
func (s *Student) Handle(msg tea.Msg) {
	m := s.m
	if m.session == nil {
		key, pressed := msg.(tea.KeyPressMsg)
		s.left = s.left || pressed && m.options.Keys.first(Everywhere, keyName(key)) == Interrupt
		return
	}
	s.catchUp()
	if _, pointing := msg.(tea.MouseMsg); pointing || !s.drawn {
		s.render()
	}
	position, look, ownLook := m.line.Position(), m.look(), s.ownLook
	s.update(msg)
	if ownLook == s.ownLook && position == m.line.Position() && look != m.look() {
		s.ownLook = true
	}
}

// Advance plays on for the time since the last call, or goes one leg of a jump. The student must be off the stage.
func (s *Student) Advance() {
	s.catchUp()
	if s.Playing() && s.m.journey != nil {
		s.update(report(func(m *Model) { m.travel(m.journey) }))
	}
	since := s.advanced
	if s.advanced = (time.Time{}); s.Playing() {
		if s.advanced = time.Now(); !since.IsZero() {
			s.update(tick(s.advanced.Sub(since)))
		}
	}
}

func (s *Student) catchUp() {
	if s.resume >= 0 {
		s.m.line.Seek(s.resume)
		s.resume = -1
		s.m.keepSelectionValid()
	}
}

// update runs the model, and then works out where that has left the student.
func (s *Student) update(msg tea.Msg) {
	m := s.m
	m.update(msg)
	for m.journey != nil && s.place != forked { // it would not outlast the teacher's next step
		m.update(report(func(m *Model) { m.travel(m.journey) }))
	}
	m.pending, m.glide = nil, glide{}
	s.takeVote()
	defer s.relay()
	switch teacher := s.heard.mark.Position; {
	case s.adrift:
	case s.place == forked:
		if m.line.Left().Events <= 0 && s.atEdge() {
			m.playing = false
			m.refuse(s.spent())
		}
	case m.line.Position() < teacher:
		s.place = lookingBack
	default:
		if m.line.Position() > teacher {
			m.line.Seek(teacher)
			m.keepSelectionValid()
			m.flash = notice{}
		}
		s.place, m.player, m.glide = following, s.heard.player, s.heard.glide
	}
}

// atEdge reports whether the next event has yet to be run.
func (s *Student) atEdge() bool {
	known, complete := s.m.line.Length()
	return !complete && s.m.line.Position() == known
}

// Likeness is all that tells one follower's screen from another's.
type Likeness struct {
	width, height int
	theme         string
	noColour      bool
	ownLook       bool
	look          look
	score         quiz.Score
	choice        int
}

// Likeness returns a value that students on the stage have in common only if their screens are the same, or false.
func (s *Student) Likeness() (Likeness, bool) {
	m, choice := s.m, NoChoice
	if r := m.round(); r != nil {
		choice = r.chosen
	}
	scrolled := m.strip.scroll != 0 || slices.ContainsFunc(m.views, func(v *viewState) bool { return v.scroll != 0 })
	return Likeness{m.width, m.height, m.theme.Name, m.options.NoColour, s.ownLook, m.look(), s.ballots.score.Score, choice},
		len(m.dialogs) == 0 && m.flash == notice{} && !scrolled
}

// Draw returns the screen.
func (s *Student) Draw() *canvas.Frame {
	s.render()
	return s.m.canvas.Freeze()
}

func (s *Student) render() {
	m := s.m
	m.newFrame()
	if s.drawn = true; m.session == nil {
		m.canvas.Centre(m.height/2, "Waiting for the teacher.", m.theme.Muted)
	} else {
		m.draw(m.canvas)
	}
}
