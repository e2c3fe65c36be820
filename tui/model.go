// Package tui is the live screen: one Bubble Tea model that shows a timeline in panes and turns keys into actions.
package tui

import (
	"cmp"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/timeline"
	"conclave/engine/versus"
	"conclave/themes"
	"conclave/tui/canvas"
)

// Options is all that a model knows of the world.
type Options struct {
	Keys      KeyMap
	Catalogue engine.Catalogue // what the start screen offers
	Setup     *engine.Setup    // the run to open; nil opens the start screen
	Pair      *versus.Pair     // two runs to open side by side, in place of Setup
	Predict   bool             // start in predict mode

	Theme    *themes.Theme // nil takes the remembered one, or else the one that suits the terminal
	NoColour bool

	Files      Files // nil gives no access to files
	MaySuspend bool
	MayCompute bool // checks and experiments, which take the machine's cores and memory
}

// Model is one user's screen. Models share nothing, so a program may run many.
type Model struct {
	options     Options
	effects     effects
	preferences Preferences
	theme       *themes.Theme

	width, height int
	canvas        canvas.Canvas // the last frame, which clicks are looked up in
	clicks        []func()      // what that frame's buttons do

	*session          // nil until a run is open
	dialogs  []dialog // the last has the keys
	history  []string // of the action prompt
	flash    notice   // shown until the next key
	pressed  string   // the key being handled
	dragging bool     // along the timeline bar
	ticking  bool
	inquiry  *inquiry // nil unless a check is running
	polls    int      // questions put so far

	classRow func() []piece // nil unless the screen is a teacher's or a student's

	pending []tea.Cmd
}

// session is an open run, and how the user is looking at it.
type session struct {
	line *timeline.Timeline
	player
	selection
	desk
	filter  filter
	glide   glide
	journey *journey // nil unless a far jump is under way

	prediction *prediction // nil unless predict mode is on
	guide      *guide      // nil unless the run is a lesson
	relayed    []notice    // what the teacher's challenge says, on a student's screen
	duel       *duel       // nil unless two runs are side by side
}

// New returns a model, paused before the run's first event or on the start screen.
func New(options Options) *Model {
	m := &Model{options: options, effects: allEffects(), preferences: Preferences{Pace: 1}}
	if options.Files != nil {
		m.preferences = options.Files.Preferences()
	}
	remembered, _ := themes.Find(m.preferences.Theme)
	m.setTheme(cmp.Or(options.Theme, remembered, themes.Dark))
	if options.Theme == nil && remembered == nil && !options.NoColour {
		m.later(tea.RequestBackgroundColor)
	}
	switch {
	case options.Pair != nil:
		m.showPair(options.Pair)
	case options.Setup == nil:
		m.open(newStart(m))
	default:
		m.Show(timeline.New(options.Setup))
		if options.Predict {
			m.prediction = new(prediction)
		}
	}
	return m
}

// Show puts a timeline on the screen, in place of whatever is there.
func (m *Model) Show(line *timeline.Timeline) {
	m.stopCheck()
	m.dialogs = nil
	m.session = &session{line: line, selection: newSelection(line.Sim()), desk: newDesk(), guide: newGuide(line)}
}

// Timeline returns the open run, or nil if there is none yet.
func (m *Model) Timeline() *timeline.Timeline {
	if m.session == nil {
		return nil
	}
	return m.line
}

func (m *Model) algorithm() *engine.Algorithm { return m.line.Setup().Algorithm }

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd { return m.flush() }

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if err := guard(func() { m.update(msg) }); err != nil {
		m.flash = notice{themes.No, err.Error(), alarm}
	}
	return m, m.flush()
}

// guard turns a panic, such as one in an algorithm's Describe, into an error, so that the run can still be saved.
func guard(work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	work()
	return nil
}

func (m *Model) update(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		if !msg.IsDark() && m.options.Theme == nil && m.preferences.Theme == "" {
			m.setTheme(themes.Light)
		}
	case tea.KeyPressMsg:
		m.press(msg)
	case tea.MouseMsg:
		m.point(msg)
	case tick:
		m.advance(msg)
	case report:
		msg(m)
	default:
		if d := m.dialog(); d != nil {
			d.handle(m, "", msg)
		}
	}
	if m.session != nil {
		m.followLesson()
		m.keepSelectionValid()
		m.keepJourneyValid()
		m.prepareCharts()
		m.keepQuestionValid()
		m.keepTicking()
	}
}

func (m *Model) press(key tea.KeyPressMsg) {
	if isModifier(key) {
		return
	}
	keys := m.options.Keys
	m.flash, m.pressed = notice{}, keyName(key)
	if command := keys.first(Everywhere, m.pressed); command != "" {
		m.do(command)
	} else if d := m.dialog(); d != nil {
		d.handle(m, keys.first(InDialogs, m.pressed), key)
	} else if commands := keys.bound(InQuestion, m.pressed); len(commands) > 0 && m.round() != nil {
		m.do(commands...)
	} else if commands := keys.bound(InRun, m.pressed); len(commands) > 0 {
		m.do(commands...)
	} else if !isASCII(m.pressed) {
		m.tell("With this keyboard layout, " + keys.key(Menu) + " opens a menu of everything.")
	}
	m.pressed = ""
}

// report is what work in the background sends back: it is run on the model, in the model's own goroutine.
type report func(*Model)

// later has Bubble Tea run a command once the message in hand is dealt with.
func (m *Model) later(command tea.Cmd) { m.pending = append(m.pending, command) }

func (m *Model) flush() tea.Cmd {
	batch := tea.Batch(m.pending...)
	m.pending = nil
	return batch
}

func (m *Model) setTheme(theme *themes.Theme) {
	if m.theme = theme; m.options.NoColour {
		m.theme = theme.Colourless()
	}
}

func (m *Model) nextTheme() {
	all := themes.All()
	for i, theme := range all {
		if theme.Name == m.theme.Name {
			m.setTheme(all[(i+1)%len(all)])
			break
		}
	}
	m.preferences.Theme = m.theme.Name
	m.remember()
	m.tell("The theme is " + m.theme.Name + ".")
}
