package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/themes"
	"conclave/tui/canvas"
	"conclave/tui/lessons"
)

// The commands for lessons.
const (
	NextCaption     Command = "next-caption"
	PreviousCaption Command = "previous-caption"
	Hint            Command = "hint"
)

// guide leads a student through a lesson. Whatever the student does to the run, the lesson as written is a key away.
type guide struct {
	*engine.Lesson
	written *engine.Setup
	branch  *timeline.Branch // which holds the run as written, until the student acts at its end
	length  int              // in captions
	staged  int              // the step of the caption that last set the panes, while the cursor stays there
	attempt *attempt         // nil until the challenge
	next    *lessons.Lesson  // or nil
}

// newGuide returns the guide of a timeline's lesson, or nil if it is none.
func newGuide(line *timeline.Timeline) *guide {
	setup := line.Setup()
	if setup.Lesson == nil {
		return nil
	}
	g := &guide{Lesson: setup.Lesson, written: setup, branch: line.Branch(), length: len(captionsIn(setup.Script))}
	if next, found := lessons.After(g.Source); found {
		g.next = &next
	}
	return g
}

// captionsIn returns the captions that were written in a file, as against typed during the run.
func captionsIn(script []engine.Action) (captions []*engine.Action) {
	for i := range script {
		if a := &script[i]; a.IsCaption() && a.Source != "" {
			captions = append(captions, a)
		}
	}
	return captions
}

func (m *Model) captionsSoFar() []*engine.Action { return captionsIn(m.line.Sim().Taken()) }

func lessonEffects() effects {
	inLesson := func(m *Model) bool { return m.guide != nil }
	return effects{
		NextCaption: {do: (*Model).nextCaption, suits: inLesson},
		PreviousCaption: {do: (*Model).previousCaption, suits: inLesson, ready: func(m *Model) error {
			return unless(m.line.Position() > 0 || m.guide.attempt != nil, "this is the start of the lesson")
		}},
		Hint: {
			do:    (*Model).helpWithChallenge,
			suits: func(m *Model) bool { return inLesson(m) && m.guide.Challenge != nil },
			ready: func(m *Model) error {
				return unless(m.guide.attempt != nil, "hints are for the challenge at the end of the lesson")
			},
		},
	}
}

// lessonOffers returns the lines of the start screen: the first lesson, for its top, and the others.
func lessonOffers(m *Model) (first, others []offer) {
	var offers []offer
	for _, l := range lessons.All() {
		offers = append(offers, offer{name: l.Name, summary: l.Summary(), open: func(*start) error { return m.openLesson(l) }})
	}
	return []offer{{name: "new here?"}, offers[0]}, append([]offer{{name: "lessons"}}, offers[1:]...)
}

func (m *Model) openLesson(l lessons.Lesson) error {
	built, err := l.Source().Build(m.options.Catalogue, scenario.Overrides{})
	if err != nil {
		return err
	}
	if err := m.options.Keys.Stage(built.Setup); err != nil {
		return err
	}
	m.Show(timeline.New(built.Setup))
	return nil
}

func (m *Model) nextCaption() {
	switch g, read := m.guide, len(m.captionsSoFar()); {
	case g.attempt == nil && read < g.length:
		m.toCaption(read + 1)
	case g.attempt == nil && g.Challenge != nil:
		m.beginChallenge(new(attempt))
	case g.next != nil:
		m.refuse(m.openLesson(*g.next))
	default:
		m.do(Home)
	}
}

func (m *Model) previousCaption() {
	switch g, read := m.guide, len(m.captionsSoFar()); {
	case g.attempt != nil && m.line.Setup() != g.Challenge.Start:
		m.beginChallenge(&attempt{hinted: g.attempt.hinted})
	case g.attempt != nil:
		m.Show(timeline.New(g.written))
		m.toCaption(g.length)
	case m.atCaption() && !m.strayed():
		m.toCaption(read - 1)
	default:
		m.toCaption(read)
	}
}

func (m *Model) atCaption() bool {
	last := m.line.Last()
	return last != nil && last.Caption() != "" && last.Action.Source != ""
}

// strayed reports whether the run on show is no longer the lesson's own.
func (m *Model) strayed() bool { return m.line.Setup() != m.guide.written }

// toCaption goes to a caption of the lesson as written, counting from 1.
func (m *Model) toCaption(number int) {
	g := m.guide
	if m.strayed() && slices.Contains(m.line.Branches(), g.branch) {
		m.line.Switch(g.branch)
	}
	if m.strayed() {
		m.line.Load(g.written, "as written")
		g.branch = m.line.Branch()
	}
	m.seek(0)
	for range number {
		step, found := m.line.FindMark(timeline.Forward, timeline.Caption)
		if !found {
			m.seek(m.line.Position() + timeline.SearchLimit)
			break
		}
		m.seek(step)
	}
	g.staged = 0
}

// leadOn goes on with a lesson that has nothing left to play, and reports whether it did. So one key takes a student
// through the whole course, but never past a challenge that is still open.
func (m *Model) leadOn() bool {
	g := m.guide
	if g == nil {
		return false
	}
	_, more := m.line.NextTime()
	switch read := len(m.captionsSoFar()); {
	case g.attempt != nil && !g.attempt.met:
		return false
	case g.attempt != nil, read == g.length && (!more || m.atCaption()):
		m.nextCaption()
	case !more && m.strayed():
		m.toCaption(read)
		m.playing = true
	default:
		return false
	}
	return true
}

// followLesson keeps the panes and the verdict in step with the cursor.
func (m *Model) followLesson() {
	switch g := m.guide; {
	case g == nil:
		return
	case g.attempt != nil:
		m.judge()
		return
	case !m.atCaption():
		g.staged = 0
	case g.staged != m.line.Position():
		g.staged = m.line.Position()
		m.followCue(m.captionsSoFar())
	}
	if _, more := m.line.NextTime(); !more {
		if m.playing = false; !m.strayed() {
			m.guide.length = len(m.captionsSoFar()) // an end time may have cut the lesson short
		}
	}
}

// lessonNotices returns all that a lesson says at the cursor. A caption that names a key stays while it is tried.
func (m *Model) lessonNotices() (all []notice) {
	g, captions := m.guide, m.captionsSoFar()
	if g.attempt != nil {
		return m.challengeNotices()
	}
	last := m.line.Last()
	switch {
	case last == nil:
		all = append(all, notice{"”", cmp.Or(g.written.Title, g.Source), spoken})
		if g.Summary != "" {
			all = append(all, notice{"", sentence(g.Summary), plain})
		}
	case last.Caption() != "":
		all = append(all, notice{"”", last.Caption(), spoken})
	case len(captions) > 0 && (!m.playing || m.strayed()) && keyInText.MatchString(captions[len(captions)-1].Text):
		all = append(all, notice{"”", captions[len(captions)-1].Text, plain})
	}
	return append(all, m.lessonWays(len(captions)))
}

// withNarration adds why the last step happened, in what room is left, where a lesson's words cover the log.
func (m *Model) withNarration(all []notice) []notice {
	const usualRows, slack = 6, 12 // wrapping wastes some cells of each row
	last, spare := m.line.Last(), usualRows-len(wrapNotices(all, m.width))
	if a := m.guide.attempt; a != nil && m.line.Position() == a.opening {
		return all // the task says how things stand
	}
	if !m.small() || len(all) < 2 || spare < 1 || last == nil || last.Narration() == "" {
		return all
	}
	return slices.Insert(all, len(all)-1, notice{themes.Dot, canvas.Cut(last.Narration(), spare*(m.width-slack)), aside})
}

// lessonWays says how far the student has come, and what the keys do from here.
func (m *Model) lessonWays(read int) notice {
	g, keys := m.guide, m.options.Keys
	_, more := m.line.NextTime()
	ways := []string{fmt.Sprintf("%d/%d", read, g.length)}
	switch {
	case m.playing:
		ways = append(ways, keys.keyCap(Stop)+" pause", keys.keyCap(NextCaption)+" skip ahead")
	case read == g.length && (!more || m.atCaption()) && g.Challenge != nil:
		ways = append(ways, keys.keyCap(Play)+" on to the challenge")
	case read == g.length && (!more || m.atCaption()):
		ways = append(ways, keys.keyCap(Play)+" "+g.sequel())
	case m.strayed() && more:
		ways = append(ways, keys.keyCap(Play)+" play your run", keys.keyCap(NextCaption)+" on with the lesson")
	case m.strayed():
		ways = append(ways, "Your run is at rest.", keys.keyCap(Play)+" on with the lesson")
	default:
		ways = append(ways, keys.keyCap(Play)+" go on", keys.keyCap(Forward)+" one event")
	}
	if read > 0 && !m.playing {
		ways = append(ways, keys.keyCap(PreviousCaption)+" back")
	}
	return waysNotice(ways...)
}

func waysNotice(ways ...string) notice {
	return notice{themes.Cursor, strings.Join(ways, "   "), aside}
}

// sequel says what comes after the lesson.
func (g *guide) sequel() string {
	if g.next == nil {
		return "the start screen"
	}
	return "next lesson: " + g.next.Name
}
