package tui

import (
	"fmt"
	"slices"
	"strconv"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/engine/versus"
	"conclave/themes"
	"conclave/tui/pane"
)

// Versus is the command that puts two algorithms side by side, or goes back to one.
const Versus Command = "versus"

// course is what the cursor moves along: one timeline, or a race of two.
type course interface {
	Position() int
	Length() (steps int, complete bool)
	Now() engine.Time
	NextTime() (engine.Time, bool)
	Seek(position int)
	Step() *engine.Event
	BeforeMark(way timeline.Direction, kinds timeline.Mark) (position int)
	FindMark(way timeline.Direction, kinds timeline.Mark) (position int, found bool)
	CanApply(a engine.Action) error
	ActAt(a engine.Action, moment engine.Time) error

	Column(position, width int) int
	StepAt(column, width int) int
	Marks(width int) []timeline.Mark
}

// duel is a race on the screen. The session's timeline is that of the side in focus.
type duel struct {
	*versus.Race
	side  int
	spare pane.Memory // of the other side
	notes []string
}

func (m *Model) course() course {
	if m.duel != nil {
		return m.duel.Race
	}
	return m.line
}

// seekEvent moves the cursor to just after a step of the timeline in focus.
func (m *Model) seekEvent(step int) {
	if d := m.duel; d != nil {
		m.setOut(d.ApproachStep(d.side, step), fmt.Sprint(" to event ", step), func() { m.seek(m.positionOf(step)) })
		return
	}
	m.seek(step)
}

func (m *Model) positionOf(step int) int {
	if m.duel != nil {
		return m.duel.PositionOf(m.duel.side, step)
	}
	return step
}

// Race returns the two runs that are side by side, or nil.
func (m *Model) Race() *versus.Race {
	if m.session == nil || m.duel == nil {
		return nil
	}
	return m.duel.Race
}

// showPair puts two runs side by side, in place of whatever is on the screen.
func (m *Model) showPair(pair *versus.Pair) {
	race := versus.New(pair)
	m.Show(race.Sides[0])
	m.duel, m.guide = &duel{Race: race, notes: pair.Notes}, nil
}

// turnTo makes a side the one that the model's methods are about.
func (m *Model) turnTo(side int) {
	if d := m.duel; d.side != side {
		d.side, m.line, m.seen = side, d.Sides[side], nil
		d.spare, m.memory = m.memory, d.spare
	}
}

// onSide does something as if a side had the focus. The picked message and event belong to the side that really has.
func (m *Model) onSide(side int, do func()) {
	focus, selected := m.duel.side, m.selection
	defer func() {
		m.turnTo(focus)
		m.selection = selected
	}()
	if m.turnTo(side); side != focus {
		m.flight, m.event = nil, 0
		m.keepSelectionValid()
	}
	do()
}

func (m *Model) focusSide(side int) {
	if side == m.duel.side {
		return
	}
	m.turnTo(side)
	if m.flight, m.event = nil, 0; !m.focus.fits(m.line.Setup()) {
		m.raise(m.view(ShowNetwork))
	}
}

func versusEffects() effects {
	return effects{Versus: {
		do:    (*Model).toggleVersus,
		suits: func(m *Model) bool { return m.duel != nil || m.guide == nil && len(m.rivals()) > 0 },
	}}
}

// passMoment plays both sides to the end of the next moment, or takes back the present one.
func (m *Model) passMoment(way timeline.Direction) {
	d := m.duel
	start, now := d.Position(), d.Now()
	end, _ := d.NextTime()
	for range timeline.SearchLimit {
		next, more := d.NextTime()
		if way == timeline.Forward && (!more || next > end) || way == timeline.Backward && (d.Position() == 0 || d.Now() < now) {
			break
		}
		d.Seek(d.Position() + int(way))
	}
	if d.Position() != start {
		m.seek(d.Position())
	}
}

// rivals returns the algorithms that the open one can run against, those that it is classically compared with first.
func (m *Model) rivals() (rivals []*engine.Algorithm) {
	own := m.algorithm()
	for _, classic := range versus.Classics(m.options.Catalogue) {
		if i := slices.Index(classic.Algorithms[:], own); i >= 0 {
			rivals = append(rivals, classic.Algorithms[1-i])
		}
	}
	for _, a := range m.options.Catalogue {
		if a != own && a.Family() == own.Family() && !slices.Contains(rivals, a) {
			rivals = append(rivals, a)
		}
	}
	return rivals
}

func (m *Model) toggleVersus() {
	if m.duel != nil {
		m.duel, m.player, m.journey = nil, player{}, nil
		m.tell("This is " + versus.Name(m.algorithm()) + " alone, with all its panes.")
		return
	}
	setup := m.line.Setup()
	l := &list{title: "Run " + setup.Algorithm.FullName() + " side by side with", verb: "compare"}
	for _, rival := range m.rivals() {
		l.items = append(l.items, item{text: rival.FullName(), also: rival.Title, choose: func() {
			if pair, err := versus.Against(setup, rival); err != nil {
				m.refuse(err)
			} else {
				m.showPair(pair)
			}
		}})
	}
	m.open(l)
}

// versusOffers returns the start screen's lines for the classic pairings.
func versusOffers(m *Model) (offers []offer) {
	for _, classic := range versus.Classics(m.options.Catalogue) {
		left, right := classic.Algorithms[0], classic.Algorithms[1]
		name := left.FullName() + " vs " + right.FullName()
		if left.Name == right.Name {
			name = left.FullName() + " vs " + right.Variant
		}
		offers = append(offers, offer{name: name, summary: classic.Summary, algorithm: left, open: func(s *start) error {
			o := scenario.Overrides{Nodes: strconv.Itoa(s.size(left)), Blank: s.blank}
			pair, err := versus.Open(scenario.Named(left.FullName()), m.options.Catalogue, o, right.FullName())
			if err == nil {
				m.showPair(pair)
			}
			return err
		}})
	}
	if offers == nil {
		return nil
	}
	return slices.Insert(offers, 0, offer{name: "side by side"})
}

// parseAction reads an action for the open run. Side by side, it need suit only one of the two.
func (m *Model) parseAction(text string) (engine.Action, error) {
	a, err := scenario.ParseAction(text, m.line.Sim().Setup())
	if err != nil && m.duel != nil {
		if other, failure := scenario.ParseAction(text, m.duel.Sides[1-m.duel.side].Sim().Setup()); failure == nil {
			return other, nil
		}
	}
	return a, err
}

// duelNotices returns what there is to say of the two sides. What holds for only one bears its name.
func (m *Model) duelNotices() (all []notice) {
	var sides [2][]notice
	for side := range sides {
		m.onSide(side, func() { sides[side] = m.sideNotices() })
	}
	for side, notices := range sides {
		for _, n := range notices {
			if !slices.Contains(sides[1-side], n) {
				n.text = versus.Name(m.duel.Sides[side].Setup().Algorithm) + ": " + n.text
			} else if side == 1 {
				continue
			}
			all = append(all, n)
		}
	}
	keys := m.options.Keys
	if m.duel.Position() == 0 {
		for _, note := range m.duel.notes {
			all = append(all, notice{themes.Notice, sentence(note), warning})
		}
	}
	switch _, more := m.duel.NextTime(); {
	case !more && len(all) == 0:
		all = append(all, notice{themes.Dot, "Both are at rest. " + m.invitation(), plain})
	case more && m.duel.Position() == 0:
		all = append(all, notice{themes.Dot, "Press " + keys.key(Forward) + " to step or " + keys.key(Play) + " to play. Whatever you do, you do to both.", plain})
	}
	return all
}

func (m *Model) sideNotices() (all []notice) {
	d, last := m.duel, m.duel.Moved(m.duel.side)
	if err := m.line.Err(); err != nil {
		return []notice{{themes.No, err.Error() + ".", alarm}}
	}
	if title := m.line.Setup().Title; d.Position() == 0 && title != "" {
		return []notice{{"”", title, spoken}}
	}
	if last != nil {
		for _, v := range last.Violations {
			all = append(all, notice{themes.No, v.Text, alarm})
		}
		if caption := last.Caption(); caption != "" {
			all = append(all, notice{"”", caption, spoken})
		}
	}
	if _, more := d.NextTime(); more || all != nil || m.line.Last() == nil {
		return all
	}
	if violations := m.line.Sim().Violations(); len(violations) > 0 {
		return []notice{{themes.No, violations[len(violations)-1].Text, alarm}}
	}
	return slices.DeleteFunc(m.standstill(), func(n notice) bool { return n.tone == plain })
}
