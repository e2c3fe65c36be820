package main

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/tui"
	"conclave/tui/lessons"
)

var inputs = flag.Int("inputs", 7500, "random inputs in all; each number gives other inputs")

// sitting is the most inputs before a screen is opened afresh, since random keys soon leave any mode for good.
const sitting = 500

// openings returns each target, followed by the keys that enter a mode.
func openings() []string {
	return slices.Concat(algorithms.Catalogue().Names(), lessons.Names(), []string{
		"", "maekawa Q", "fast-bully Q", "suzuki-kasami Q", "inquire Q",
		"sqrtn-g | enter", "bully | enter", "token-ring | enter",
		"recovery ) ) ) ) ) ) )", "nomination ) ) ) ) ) ) )",
	})
}

func TestRandomInputNeverBreaksTheScreen(t *testing.T) {
	all := openings()
	for seed, opening := range all {
		t.Run(opening, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(seed), uint64(*inputs)))
				for left := (*inputs + len(all) - 1) / len(all); left > 0; left -= sitting {
					m := newMonkey(t, opening, random)
					for i := range min(left, sitting) {
						m.input()
						if m.checkFrame(); i%125 == 124 {
							m.checkReplay()
						}
					}
				}
			})
		})
	}
}

// monkey is a user who does anything.
type monkey struct {
	*user
	*rand.Rand
	keys          []string
	width, height int
}

func newMonkey(t *testing.T, opening string, random *rand.Rand) *monkey {
	target, mode, _ := strings.Cut(opening, " ")
	u := openScreen(t, "", scenario.Overrides{}, func(o *tui.Options) {
		o.MayCompute = false
		if lesson, found := lessons.Find(target); found {
			o.Setup = staged(t, lesson.Source())
		} else if target != "" {
			o.Setup = build(t, scenario.Named(target), scenario.Overrides{})
		}
	})
	m := &monkey{user: u.press(mode), Rand: random, width: 140, height: 40}
	for _, b := range bindings() {
		m.keys = append(m.keys, b.Keys...)
	}
	return m
}

func (m *monkey) input() {
	pastes := []string{"kill 2", "set think 3", "set mttf 9", "set loss 0.3", "join 9", "loop", "at 3 kill 1", "step 40", "say 日本語 é\u202e", "\x1b[2J\x00\xff", strings.Repeat("long ", 3000)}
	at := tea.Mouse{X: m.IntN(m.width + 2), Y: m.IntN(m.height + 2), Button: tea.MouseLeft}
	switch m.IntN(20) {
	case 0:
		m.width, m.height = 1+m.IntN(1+m.IntN(220)), 1+m.IntN(1+m.IntN(70))
		m.resize(m.width, m.height)
	case 1, 2:
		m.send(tea.MouseClickMsg(at))
	case 3:
		at.Button = tea.MouseWheelUp + tea.MouseButton(m.IntN(2))
		m.send(tea.MouseWheelMsg(at))
	case 4:
		m.press(":").send(tea.PasteMsg{Content: pastes[m.IntN(len(pastes))]}).press("enter")
	case 5:
		m.wait(5)
	case 6, 7:
		m.press("esc right")
	default:
		m.press(m.keys[m.IntN(len(m.keys))])
	}
}

func (m *monkey) checkFrame() {
	rows := strings.Split(m.frame, "\n")
	for _, row := range rows {
		if ansi.StringWidth(row) > m.width || len(rows) != m.height {
			m.Fatalf("the frame is not %d×%d:\n%s", m.width, m.height, m.screen())
		}
	}
	if line := m.model.Timeline(); line != nil && line.Err() != nil {
		m.Fatalf("%v\n%s", line.Err(), scenario.Marshal(line.Setup()))
	}
}

// checkReplay saves the run, and plays the file as far as the cursor.
func (m *monkey) checkReplay() {
	line := m.model.Timeline()
	if line == nil {
		return
	}
	saved := scenario.Marshal(line.Setup())
	built, err := scenario.FromBytes("saved.yaml", saved).Build(algorithms.Catalogue(), scenario.Overrides{})
	if err != nil {
		m.Fatalf("%v\n%s", err, saved)
	}
	shown, replay := line.Sim(), engine.NewSim(built.Setup)
	replay.Advance(shown.Steps())
	sameSite := func(a, b engine.ID) bool { return slices.Equal(shown.Site(a).Encode(nil), replay.Site(b).Encode(nil)) }
	if replay.Now() != shown.Now() || !reflect.DeepEqual(replay.Counts(), shown.Counts()) || !slices.EqualFunc(shown.Nodes(), replay.Nodes(), sameSite) {
		m.Fatalf("the saved run differs at event %d:\n%s", shown.Steps(), saved)
	}
}
