package main

import (
	"fmt"
	"image/color"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/themes"
	"conclave/tui"
)

// viewKeys are the keys that each open one view.
const viewKeys = "c a A I y G l @ i $ o"

func TestEveryViewOpensZoomsAndCloses(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {140, 40}, {200, 50}} {
		u := demo(t, "maekawa").resize(size[0], size[1]).press("n")
		seen := map[string]string{}
		for key := range strings.FieldsSeq(viewKeys) {
			zoomed := u.press(key + " z").screen()
			if other, same := seen[zoomed]; same || strings.Count(zoomed, "\n╭─") != 1 {
				t.Errorf("at %v, %s zooms to what %q does, or to more than one pane:\n%s", size, key, other, zoomed)
			}
			seen[zoomed] = key
			u.press("esc esc").sees("Network", "Node 1", "quorum of 1", "Log")
		}
	}
}

func TestPanesFollowFocusTabsAndClicks(t *testing.T) {
	u := demo(t, "maekawa").press("n w z").lacks("Network").sees("Node 1").press("W").sees("to request:").press("z")
	u.click("Node 1").click("Timers").sees("hold").click("Costs").sees("INQUIRE").click("Locks").click("6     idle").sees("Node 6")
	u.click("x kill").did("kill 6").click("? help").sees("Time travel").send(tea.MouseClickMsg{Button: tea.MouseLeft}).lacks("Time travel")
}

func TestLogScrollsAndJumps(t *testing.T) {
	u := blank(t, "lamport").press("r 2 r 3 r end").lacks("request 1")
	wheel := u.find("Log")
	wheel.Y, wheel.Button = wheel.Y+1, tea.MouseWheelUp
	for range 10 {
		u.send(tea.MouseWheelMsg(wheel))
	}
	u.sees("request 1").press("pgdown").lacks("request 1").press("pgup up").click("request 2").isAt(2)
}

func TestFilter(t *testing.T) {
	rows := func(u *user) int { return len(regexp.MustCompile(` \d\.00  \S`).FindAllString(u.screen(), -1)) }
	u := blank(t, "ricart-agrawala").press("r end / enter z")
	for filter, want := range map[string]int{"": 6, "3": 2, "reply": 4, "reply 2": 2, "timer": 1, "zebra": 0} {
		if got := rows(u.press("/ ctrl+u").write(filter).press("enter")); got != want {
			t.Errorf("%q shows %d steps, not %d:\n%s", filter, got, want, u.screen())
		}
	}
	if u.press("/ ctrl+u 3 enter left left left"); rows(u) != 1 || rows(u.press("/ esc")) != 3 {
		t.Errorf("the filter does not follow the cursor, or outlives esc:\n%s", u.screen())
	}
}

func TestSpaceTimeKeys(t *testing.T) {
	u := demo(t, "lamport").press("n V").sees("space-time diagram").press("y")
	lamport := u.screen()
	if u.press("V").screen() == lamport {
		t.Error("vector clocks look like Lamport's")
	}
	u.press("< <").sees("concurrent").press("esc").lacks("concurrent")
}

func TestOtherKeyboardLayouts(t *testing.T) {
	u := blank(t, "lamport").send(tea.KeyPressMsg{Code: 'ч', Text: "ч", BaseCode: 'x'}).did("kill 1")
	u.press("d").send(tea.KeyPressMsg{Code: tea.KeyLeftShift}).send(tea.KeyPressMsg{Code: 'в', Text: "В", BaseCode: 'd', Mod: tea.ModShift}).did("delay 1 0")

	u.press("м").sees("enter opens a menu").press("enter")
	for !strings.Contains(u.screen(), "▶ revive the node") {
		u.press("down")
	}
	u.press("enter").did("revive 1").press("enter").write("select").press("enter down enter").sees("Node 2")
}

func TestMenuSearchesByTheStartsOfWords(t *testing.T) {
	blank(t, "sqrtn-g").press("enter").write("ki").lacks("skipping").press("enter").did("kill 1")
}

func TestThemes(t *testing.T) {
	u := demo(t, "maekawa").press("n")
	dark := u.frame
	if u.send(tea.BackgroundColorMsg{Color: color.White}).frame == dark {
		t.Error("a light terminal keeps the dark theme")
	}
	if u.press("T T ?"); strings.ContainsFunc(u.screen(), func(r rune) bool { return r > unicode.MaxASCII }) {
		t.Errorf("the ASCII theme has other characters:\n%s", u.screen())
	}
	openScreen(t, "maekawa", scenario.Overrides{}, func(o *tui.Options) { o.Files = u.files }).sees("+-").lacks("╭")

	u = openScreen(t, "maekawa", scenario.Overrides{}, func(o *tui.Options) { o.NoColour, o.Theme = true, themes.Light })
	if regexp.MustCompile(`[34]8;2;`).MatchString(u.press("n T t").frame) {
		t.Error("there is colour in spite of NO_COLOR")
	}
}

func TestStartScreen(t *testing.T) {
	u := demo(t, "").resize(80, 24).press("down").sees("mutual exclusion ─", "lamport", "3 nodes").press("down down right").sees("8 nodes").press("1 3 enter").sees("maekawa", "event 0/")
	if len(u.sim().Nodes()) != 13 || len(u.sim().Setup().Script) == 0 {
		t.Errorf("opened %d nodes with the script %v", len(u.sim().Nodes()), u.sim().Setup().Script)
	}
	u.press("right H esc").isAt(1).press("H tab").click("raymond").click("raymond").sees("raymond", "Nothing is under way.")
}

func TestExperimentOpensFromTheStartScreen(t *testing.T) {
	u := demo(t, "").resize(140, 60).click("mutex-table").press("enter").wait(1).lacks("leader election").sees("esc back")
	u.press("esc").settle().sees("leader election")
}

// broken is a node that cannot describe itself.
type broken struct{ engine.Mutex }

func (*broken) Describe(*engine.Context, *engine.View) { panic("no view") }

func TestAPanicInADescriptionLeavesTheProgramRunning(t *testing.T) {
	a := &engine.Algorithm{Name: "broken", New: func() engine.Node { return new(broken) }}
	model := tui.New(tui.Options{Keys: keyMap(), Setup: engine.NewSetup(a, engine.Numbered(2))})
	model.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	if model.Update(keyPress("d")); !strings.Contains(model.View().Content, "no view") {
		t.Error("the cause is not shown")
	}
}

// BenchmarkKeyToFrame times a keypress to its finished frame at 200×50 with 13 busy nodes.
func BenchmarkKeyToFrame(b *testing.B) {
	setup := build(b, scenario.Named("maekawa"), scenario.Overrides{Nodes: "13", Set: []string{"think=20", "delay=0.5..1.5"}})
	for _, step := range []int{100, 1_000_000} {
		line := timeline.New(setup)
		line.Seek(step)
		for _, keys := range append(strings.Fields(viewKeys), "esc", "y V <", "y z", "/ 3 enter") {
			b.Run(fmt.Sprintf("step=%d/%s", step, keys), func(b *testing.B) {
				line.Seek(step)
				u := demo(b, "").resize(200, 50)
				u.model.Show(line)
				u.press(keys)
				for i := 0; b.Loop(); i++ {
					u.send(keyPress([]string{"left", "right"}[i/64%2]))
				}
			})
		}
	}
}

func BenchmarkActionToFrame(b *testing.B) {
	u := openScreen(b, "maekawa", scenario.Overrides{Nodes: "13"}).resize(200, 50).press("n")
	for b.Loop() {
		u.press("x").model.Timeline().Seek(20)
	}
}

func BenchmarkFirstFrame(b *testing.B) {
	for _, target := range [][2]string{{"maekawa", "13"}, {"maekawa", "1024"}, {"ricart-agrawala", "1024"}, {"bully", "1024"}} {
		b.Run(target[0]+"/nodes="+target[1], func(b *testing.B) {
			for b.Loop() {
				openScreen(b, target[0], scenario.Overrides{Nodes: target[1]})
			}
		})
	}
}

// BenchmarkMillionInFlight times a step while every node of the largest run has asked every other.
func BenchmarkMillionInFlight(b *testing.B) {
	var script []string
	for id := range engine.MaxNodes {
		script = append(script, fmt.Sprint("request ", id+1))
	}
	u := openScreen(b, "ricart-agrawala", scenario.Overrides{Nodes: "1024", Do: script}).press("# 2 0 0 0 enter").settle()
	for b.Loop() {
		u.press("right")
	}
}

func TestTheFirstScreenWastesNoRoom(t *testing.T) {
	u := demo(t, "maekawa").resize(80, 24).sees("node  lock", "7     free").lacks("more")
	u.press("# 1 4 enter").sees("7     (1,7)").resize(120, 36).sees("on LOCKED:")
	u.press("/").write("3->7").press("enter").sees("7 holds the lock of arbiter 3").lacks("7 learns")
	u.resize(200, 50).press("?").sees("node 1's request at clock 3")
	u.resize(80, 24).lacks("↑ │").press("down").sees("↑ │")
}

// BenchmarkFirstChart times the key that opens the most tangled chart, in a window that it has not been shown in.
func BenchmarkFirstChart(b *testing.B) {
	u := demo(b, "fast-bully")
	for i := 0; b.Loop(); i++ {
		b.StopTimer()
		u.press("esc").resize(130+i%70, 36+i/70%14)
		time.Sleep(time.Second / 2)
		b.StartTimer()
		u.press("a")
	}
}

func TestAChartIsLaidOutBeforeItIsAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := demo(t, "fast-bully").press("right").resize(171, 43)
		allocated := func(keys string) uint64 {
			var before, after runtime.MemStats
			synctest.Wait()
			runtime.ReadMemStats(&before)
			u.press(keys)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		first := allocated("a z")
		if u.press("z a"); first > 2*allocated("a z") {
			t.Errorf("the first showing allocated %d bytes, over twice as many as the second", first)
		}
	})
}
