package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"conclave/engine"
	"conclave/engine/scenario"
	"conclave/tui"
)

func TestSteppingBackShowsTheSameScreen(t *testing.T) {
	u := demo(t, "maekawa").isAt(0).sees("for the first event").press("right right right right right").settle()
	before := u.frame
	if u.press("right right left left").settle().isAt(5); u.frame != before || len(u.pending) > 0 {
		t.Errorf("the screen differs, or a paused screen waits for something:\n%s", u.screen())
	}
	u.press("home").isAt(0).press("left").sees("This is the start of the run.")
	u.press("end right").sees("This is the end of the run.")
}

func TestKeysAreActions(t *testing.T) {
	u := blank(t, "ricart-agrawala").press("r").did("request 1")
	u.press("tab x").did("kill 2").press("x").sees("2 is already down.").press("v").did("revive 2")
	u.press("d d").did("delay 2 2").press("D").did("delay 2 1").press("D D").sees("2 is not delayed.")
	u.press("3 p").did("pause 3").press("p").did("resume 3").press("e").sees("no use in this run")
	u.press("shift+tab P").sees(":partition 1,2 | 3").press("enter").did("partition 1,2 | 3").press("h").did("heal")
	u.press("L down enter enter").did("delay 2->3 2")
	u.press("1 n R").did("release 1")

	u = blank(t, "fast-bully").press("e").did("elect 1").press("!").did("fire 1").press("j").did("join 6")
	u.press("6").sees("Node 6").press("left").sees("Node 1")
}

func TestMessagesArePickedAndActedOn(t *testing.T) {
	u := blank(t, "ricart-agrawala").press("m").sees("No message is in flight.")
	u.press("r X").sees("Pick a message first").press("m").sees("Picked: REQUEST (1,1) from 1 to 2", "X drop")
	u.press("u").did("duplicate 1->2 REQUEST").press("esc").lacks("Picked").click("1→3").press("g").did("deliver 1->3 REQUEST").lacks("Picked")
	u.press("M L").sees(":delay 3->1 2").press("esc X").did("drop 3->1 REPLY")
}

func TestTwoQuickDigitsAreOneNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := openScreen(t, "maekawa", scenario.Overrides{Nodes: "13"}).press("1 2").sees("Node 12").press("1")
		time.Sleep(time.Second)
		u.press("3").sees("Node 3").press("0").sees("There is no node 0.")
	})
}

func TestStandstillIsExplained(t *testing.T) {
	blank(t, "ricart-agrawala").press("3 x 2 r end").sees("2 waits for 3, which is down.").press("3 v end").sees("Nothing is left to happen.")
	openScreen(t, "lamport", scenario.Overrides{Until: "1.5", Do: []string{"request 1"}}).press("end").sees("its end time has come")
}

func TestPlaybackWaitsAtCaptionsAndViolations(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := openScreen(t, "lamport", scenario.Overrides{Do: []string{"request 1", "at 1.5 say Look here.", "at 9 request 2"}})
		u.press("space").settle().did("at 1.5 say Look here.").sees("” Look here.", "space play")

		u = demo(t, "maekawa:no-inquire").sees("✓ no deadlock")
		for range 10 {
			if u.press("space").settle(); len(u.sim().Violations()) > 0 {
				break
			}
		}
		u.sees("✗ deadlock", "will wait for ever", "space play").press("left").sees("✓ no deadlock")
	})
}

func TestMessagesGlideAndActionsHappenAtTheTimeShown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := blank(t, "lamport").press("r space").wait(20).press("space").isAt(1).sees("t=0.44")
		u.press("2 x").did("at 0.44 kill 2")
		if u.wait(1); len(u.pending) > 0 {
			t.Error("the screen ticks while paused")
		}
	})
}

func TestAStepChangesTheStateAtOnceAndThenGlides(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := openScreen(t, "ricart-agrawala", scenario.Overrides{Nodes: "2", Blank: true}).press("r right").isAt(2).sees("t=1.00")
		from, began := u.find("[REQUEST").X, time.Now()
		midway := u.wait(2).find("[REQUEST").X
		if to := u.settle().find("[REQUEST").X; from >= midway || midway >= to || time.Since(began) > time.Second/2 {
			t.Errorf("the message went by columns %d, %d and %d, and ticks went on for %v", from, midway, to, time.Since(began))
		}
	})
}

func TestAFarJumpLeavesTheScreenAlive(t *testing.T) {
	u := openScreen(t, "maekawa", scenario.Overrides{Set: []string{"think=20"}}).press("x v # 3 0 0 0 0 enter")
	u.isAt(2).sees("On the way to event 30000").press("2").wait(1).sees("Node 2", "On the way").press("esc").settle().isAt(2)
	u.press("# 3 0 0 0 0 enter right").settle().isAt(3).lacks("On the way")
	u.press("# 3 0 0 0 0 enter").settle().isAt(30000).press("F").settle().did("revive 1")
	u.press("end").settle().isAt(30000).press("home 3 x b up enter").settle().isAt(0)
	u.press("end").settle().press("b down enter").isAt(1).press("b up enter").sees("On the way").settle().isAt(30000)
}

func TestPlaybackGoesOnWhenTheUserActs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := blank(t, "lamport").press("space")
		if len(u.pending) > 0 {
			t.Error("the screen ticks with nothing to play")
		}
		began := time.Now()
		u.press("r").settle().sees("sent 6")
		slow := time.Since(began)
		u.press("+ + r").settle().sees("sent 12", "4×")
		if fast := time.Since(began) - slow; fast > slow/3 || u.files.preferences.Pace != 4 {
			t.Errorf("at four times the pace %v became %v, and %v is remembered", slow, fast, u.files.preferences.Pace)
		}
	})
}

func TestPromptCompletesRemembersAndExplains(t *testing.T) {
	u := blank(t, "maekawa").press(":").write("ki").press("tab").sees(":kill ", "N crashes").write("3").press("enter").did("kill 3")
	u.do("kil 2").sees(":kil 2", `"kill"`).isAt(1).press("esc").do("kill 3").sees("3 is already down").isAt(1)
	u.press("esc : up").sees(":kill 3").press("backspace 4 enter").did("kill 4")
	u.press(":").write("re").press("tab tab").sees(":release").press("ctrl+u").send(tea.PasteMsg{Content: "say \x1b[31mred\n"}).press("enter")
	if strings.Contains(u.frame, "\x1b[31m") {
		t.Error("a pasted escape sequence reached the terminal")
	}
	u.do("at 5 request 1").sees("is in the script").isAt(3).do("step").did("at 5 request 1")
}

func TestTuningIsRewindable(t *testing.T) {
	delay := func(u *user) string { return u.sim().Settings().Get(engine.DelaySetting).Text }
	u := blank(t, "bully").press("t").sees("t2").press("right").did("set delay 2").press("down right").did("set fifo false")
	u.press("up enter ctrl+u").write("soon").press("enter").sees("not a number").press("ctrl+u").write("exp:3").press("enter left").did("set delay exp:2")
	if u.press("esc"); delay(u) != "exp:2" || delay(u.press("home")) != "1" {
		t.Errorf("the delay is %s", delay(u))
	}
}

func TestJumps(t *testing.T) {
	u := openScreen(t, "ricart-agrawala", scenario.Overrides{Do: []string{"request 1", "at 5 kill 3", "at 6 revive 3", "at 7 request 2"}})
	u.press(".").isAt(1).press(".").isAt(3).press(".").isAt(5).press(",").isAt(3).press(", ,").isAt(0)
	u.press("n").isAt(5).press("f").did("at 5 kill 3").press("]").did("at 6 revive 3").press("f").sees("Found no later fault.")
	u.press("F").did("at 5 kill 3").press("N").isAt(5).press("[").sees("Found no earlier mark.")
	u.press("2 {").isAt(2).press("}").did("at 7 request 2").press("# 4 enter").isAt(4).press("# x enter").sees("not the number of an event")

	u = demo(t, "bully").press("n n")
	if u.model.Timeline().Last().Election == nil {
		t.Errorf("the second mark of an election is not its end:\n%s", u.screen())
	}
}

func TestBarIsClickedAndDragged(t *testing.T) {
	u := blank(t, "lamport").press("r end 2 x r v home")
	u.click("✕").did("kill 2").send(tea.MouseMotionMsg{X: 0}).isAt(0).send(tea.MouseReleaseMsg{}).send(tea.MouseMotionMsg{X: 100}).isAt(0)
}

func TestBranchesAreListedAndSwitched(t *testing.T) {
	u := demo(t, "maekawa").press("b").sees("only one branch").press("end")
	end := u.sim().Steps()
	u.press("home right right right 2 x").sees("This is branch 2").press("b").sees("kill 2, after event 3 of branch 1", "you are here")
	if u.press("up enter end").isAt(end).sees("branch 1"); u.sim().Node(2).Down {
		t.Error("the kill is in the first branch")
	}
}

func TestCheckLoadsTheFailingRunAsABranch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		u := demo(t, "maekawa:no-inquire").press("right right right k").sees("Trying every ordering").settle()
		u.sees("found a way to deadlock", "branch 2").isAt(3).press("end").sees("✗ deadlock")

		u = blank(t, "ricart-agrawala").press("r 2 r k").settle().sees("Every property holds")
		u.press("k esc").settle().lacks("Every property holds").lacks("Trying")
	})
}

func TestSavingAsksBeforeItOverwrites(t *testing.T) {
	u := blank(t, "lamport").press("r 2 x s enter").sees("Saved lamport-run.yaml.")
	first := u.files.written["lamport-run.yaml"]
	if script := build(t, scenario.FromBytes("saved", []byte(first)), scenario.Overrides{}).Script; fmt.Sprint(script) != "[request 1 kill 2]" {
		t.Errorf("saved %v", script)
	}
	u.press("v s").sees("lamport-run-2.yaml").press("ctrl+u").write("lamport-run.yaml").press("enter").sees("Replace it").press("enter")
	if u.sees("is already there"); u.files.written["lamport-run.yaml"] != first {
		t.Error("two presses of enter overwrote a file")
	}
	if u.press("enter down enter").sees("Saved"); !strings.Contains(u.files.written["lamport-run.yaml"], "revive 2") {
		t.Error("the file was not replaced")
	}
}

func TestExport(t *testing.T) {
	u := demo(t, "maekawa").press("E").write("mermaid").press("enter enter").sees("Saved maekawa-run.mmd.")
	if !strings.Contains(u.files.written["maekawa-run.mmd"], "RELINQUISH") {
		t.Errorf("exported %q", u.files.written)
	}
	u = openScreen(t, "lamport", scenario.Overrides{Set: []string{"think=5"}}).press("# 9 enter E").sees("events 1 to 9").press("up enter enter")
	if lines := strings.Count(u.files.written["lamport-run.jsonl"], "\n"); lines != 9 {
		t.Errorf("exported %d steps of an endless run, not the 9 up to the cursor", lines)
	}
}

func TestAGuestHasNoFilesAndNoShell(t *testing.T) {
	u := openScreen(t, "maekawa", scenario.Overrides{}, func(o *tui.Options) { o.Files, o.MaySuspend, o.MayCompute = nil, false, false })
	for _, key := range []string{"s", "E", "k", "ctrl+z"} {
		u.press(key).sees("no use in this run")
	}
	if u.press("T + enter").write("save").sees("Nothing matches."); len(u.pending) > 0 {
		t.Error("a guest started something")
	}
}

func TestQuitting(t *testing.T) {
	for _, keys := range []string{"q", "ctrl+c", ": ctrl+c", ": q enter", "H q", "enter up enter"} {
		if !demo(t, "bully").press(keys).settle().quit {
			t.Errorf("%q does not quit", keys)
		}
	}
	if slices.ContainsFunc([]string{": q", "? q", "t q", "esc"}, func(keys string) bool { return demo(t, "bully").press(keys).settle().quit }) {
		t.Error("leaving a dialog quits")
	}
}
