package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"conclave/algorithms"
	"conclave/engine/scenario"
	"conclave/engine/versus"
	"conclave/tui"
)

func sideBySide(t testing.TB, left, right string, o scenario.Overrides) *user {
	t.Helper()
	pair, err := versus.Open(scenario.Named(left), algorithms.Catalogue(), o, right)
	if err != nil {
		t.Fatal(err)
	}
	return openScreen(t, "", o, func(o *tui.Options) { o.Pair = pair })
}

// bothDid checks the last step of each side.
func (u *user) bothDid(left, right string) *user {
	u.Helper()
	for side, want := range []string{left, right} {
		if last := u.model.Race().Sides[side].Last(); last == nil || last.Headline() != want {
			u.Fatalf("side %d did not end with %q:\n%s", side, want, u.screen())
		}
	}
	return u
}

func TestSideBySideRacesOnOneClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := sideBySide(t, "bully", "fast-bully", scenario.Overrides{}).resize(80, 24).sees("Bully", "Fast Bully", "5, the highest, crashes")
		u.press("+ + + + space").settle().sees("t=23.00", "The crash cost Bully 19 messages", "19 ■", "■ 12", "22.0 s", "4.0 s").lacks("Bully: The crash")
	})
}

func TestSideBySideStepsBackAsItSteppedForward(t *testing.T) {
	u := sideBySide(t, "maekawa", "sqrtn-g", scenario.Overrides{})
	var screens []string
	for range 40 {
		screens = append(screens, u.screen())
		u.press("right")
	}
	for i := range screens {
		if want := screens[len(screens)-1-i]; u.press("left").screen() != want {
			t.Fatalf("back gives\n%s\nwhere forward gave\n%s", u.screen(), want)
		}
	}
}

func TestKeysActOnBothSides(t *testing.T) {
	u := sideBySide(t, "maekawa", "sqrtn-g", scenario.Overrides{Blank: true}).sees("Both are at rest.")
	u.press("2 r").bothDid("request 2", "request 2").press("end 3 x").bothDid("kill 3", "kill 3")
	if race := u.model.Race(); race.Sides[0].Now() != race.Sides[1].Now() {
		t.Errorf("the crash came at %v on one side and %v on the other", race.Sides[0].Now(), race.Sides[1].Now())
	}
	u.press("v").bothDid("revive 3", "revive 3").press("w d").bothDid("delay 3 1", "delay 3 1").press("left").bothDid("revive 3", "revive 3")
	u.press("w").do("set g 1").bothDid("say", "set g 1").sees(`Maekawa: "set g 1" does not apply here.`)
}

func TestOneSidesCaptionsBearItsName(t *testing.T) {
	u := sideBySide(t, "maekawa", "maekawa:no-inquire", scenario.Overrides{}).press("]").sees("INQUIRE: 1, 2 and 6 have each locked")
	u.press("end").sees("✗ deadlock", "✓ mutual exclusion").lacks("at rest")
}

func TestSideBySideIsReachedAndLeft(t *testing.T) {
	u := demo(t, "bully").press("| enter").sees("bully vs fast-bully", "crashes and 1 notices")
	u.press("c").sees("Bully · Code", "NOMINATION").press("c w right |").lacks(" vs ").sees("fast-bully", "Node 1").did("kill 5")
	blank(t, "lamport").press("2 r enter").write("side by").press("enter").write("central").press("enter right").bothDid("request 2", "request 2")
	demo(t, "").resize(200, 60).click("maekawa vs sqrtn-g").press("1 3 enter").sees("√N/G", "N=13")
}

func TestAFarJumpSideBySideLeavesTheScreenAlive(t *testing.T) {
	u := sideBySide(t, "maekawa", "sqrtn-g", scenario.Overrides{Set: []string{"think=20"}})
	race := u.model.Race()
	u.press("end").isAt(0).sees("On the way: ").press("2").wait(1).sees("On the way").press("esc").settle().isAt(0)
	u.press("# 2 5 0 0 0 enter").isAt(0).sees("On the way to event 25000").settle().isAt(25000).lacks("On the way")
	for side, line := range race.Sides {
		if next := line.Event(line.Position() + 1); next.Time < race.Now() {
			t.Errorf("side %d is behind the clock", side)
		}
	}
	if u.press("end").settle(); u.sim().Steps() < 30_000 {
		t.Errorf("from the last event known, end goes on only to %d", u.sim().Steps())
	}
	here := u.sim().Steps()
	u.press("end").sees("On the way").press("|").settle().isAt(here)
}

func TestAJumpPastTheEndOfOneSideStopsThere(t *testing.T) {
	u := sideBySide(t, "bully", "fast-bully", scenario.Overrides{}).press("# 9 9 9 9 9 enter").settle()
	steps, _ := u.model.Timeline().Length()
	u.isAt(steps)
}

func TestADiagramThatIsCutWithinAMomentStillGivesItsTime(t *testing.T) {
	sideBySide(t, "bully", "fast-bully", scenario.Overrides{}).resize(80, 24).press("end y").lacks("│ t" + strings.Repeat(" ", 36))
}

func TestKeysThatNeedOneRunSayHowToGetIt(t *testing.T) {
	for key := range strings.FieldsSeq("k b / Q") {
		sideBySide(t, "bully", "fast-bully", scenario.Overrides{}).press(key).sees("That needs one run: | goes on")
	}
}

// BenchmarkSideBySide times a keypress to its frame at 200×50, with 13 busy nodes on each side.
func BenchmarkSideBySide(b *testing.B) {
	for _, position := range []int{100, 1_000_000} {
		u := sideBySide(b, "maekawa", "sqrtn-g", scenario.Overrides{Nodes: "13", Set: []string{"think=20", "delay=0.5..1.5"}}).resize(200, 50)
		for race := u.model.Race(); race.Position() < position; {
			race.Seek(min(race.Position()+1000, position))
		}
		for _, keys := range []string{"esc", "y", "c", "a"} {
			b.Run(fmt.Sprintf("step=%d/%s", position, keys), func(b *testing.B) {
				u.press(keys)
				for i := 0; b.Loop(); i++ {
					u.send(keyPress([]string{"left", "right"}[i/64%2]))
				}
			})
		}
	}
}
