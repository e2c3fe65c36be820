package scenario_test

import (
	"slices"
	"testing"

	"conclave/engine"
	"conclave/engine/scenario"
)

const (
	mutex    = "algorithm: sqrtn-g\nresources: {printer: 1, Laser Printer: 2, 프린터: 3}\n"
	election = "algorithm: bully\nscript: [join 9, loop]\n"
)

var spellings = map[string]string{
	"request 1":                         "request 1",
	"  REQUEST\t2  PRINTER  Atomic ":    "request 2 printer atomic",
	"request 2 atomic laser  printer":   "request 2 Laser Printer atomic",
	"release 3 프린터":                     "release 3 프린터",
	"At 1.50: Kill ３":                   "at 1.5 kill 3",
	"delay 2 .5":                        "delay 2 0.5",
	"delay 1 -> 2 3":                    "delay 1->2 3",
	"delay 1 → 2 0":                     "delay 1->2 0",
	"drop 1–>2":                         "drop 1->2",
	"drop 1 to 2":                       "drop 1->2",
	"deliver 1->2 locked 2":             "deliver 1->2 LOCKED 2",
	"deliver 1->2 locked 1":             "deliver 1->2 LOCKED",
	"duplicate 1-->2 3":                 "duplicate 1->2 3",
	"partition 1, 2|3 4 | {5}":          "partition 1,2 | 3,4 | 5",
	"partition 7":                       "partition 7",
	"fire 1":                            "fire 1",
	"fire 1 HOLD printer":               "fire 1 hold printer",
	"fire 1 laser printer":              "fire 1 Laser Printer",
	"set Delay = 1 .. 2":                "set delay 1..2",
	"set delay exp:2":                   "set delay exp:2",
	"set fifo no":                       "set fifo false",
	"say: Two  spaces: kept, # and all": "say Two  spaces: kept, # and all",
	"say \x1b[31mred\u202e\a":           "say [31mred",
	"step":                              "step 1",
	"at 0 loop":                         "at 0 loop",
}

func TestActionsAsPeopleTypeThem(t *testing.T) {
	setup := mustBuild(t, mutex)
	for typed, want := range spellings {
		for _, line := range []string{typed, want} {
			if a, err := scenario.ParseAction(line, setup); err != nil || a.String() != want {
				t.Errorf("%q gave %q, %v; want %q", line, a, err, want)
			}
		}
	}
}

func TestActionsThatCanNeverApply(t *testing.T) {
	for _, c := range []struct{ file, line, want string }{
		{mutex, "", "an action is missing"},
		{mutex, "at 3", "an action is missing"},
		{mutex, "reqest 1", `did you mean "request"`},
		{mutex, "\x1b[2Jkil 1", `unknown action "[2Jkil"`},
		{mutex, "elect 1", `"elect" belongs to leader election`},
		{mutex, "join 8", `"join" belongs to leader election`},
		{mutex, "kill 8", "there is no node 8: the nearest is 7"},
		{mutex, "kill", "write kill N"},
		{mutex, "kill 1 2", "write kill N, once for each node"},
		{mutex, "request 1,2", "once for each node"},
		{mutex, "request all", "once for each node"},
		{mutex, "request 1; request 2", "each action needs a line"},
		{mutex, "kill 1 at 5", `write "at 5 kill 1"`},
		{mutex, "heal at 5", `write "at 5 heal"`},
		{mutex, "Crash 1", `did you mean "kill"`},
		{mutex, "restart 1", `did you mean "revive"`},
		{mutex, "kill 1.5", `not "1.5"`},
		{mutex, "kill -1", `not "-1"`},
		{mutex, "at 1,5 kill 1", "decimal point"},
		{mutex, "at -1 kill 1", "below 0"},
		{mutex, "at NaN kill 1", "not a number"},
		{mutex, "request 1 prnter", `did you mean "printer"`},
		{mutex, "request 1 atomc", `did you mean "atomic"`},
		{mutex, "delay 1", "write delay N SECONDS"},
		{mutex, "delay 1->2", "write delay N SECONDS"},
		{mutex, "delay 1 -2", "below 0"},
		{mutex, "delay 1->1 2", "no link from 1 to itself"},
		{mutex, "drop 1 2", "write drop A->B"},
		{mutex, "drop 1->9", "there is no node 9"},
		{mutex, "drop 1->2 LOKED", `did you mean "LOCKED"`},
		{mutex, "drop 1->2 LOCKED 0", "from 1"},
		{mutex, "fire 1 hol", `did you mean "hold"`},
		{mutex, "partition 1,2 | 2,3", "node 2 is listed twice"},
		{mutex, "partition 1 |", "write partition"},
		{mutex, "partition 1 | 8", "there is no node 8"},
		{mutex, "partition 1,2,3,4,5,6,7", "all the nodes are on one side"},
		{mutex, "set hodl 2", `did you mean "hold"`},
		{mutex, "set loss 2", "above the limit of 1"},
		{mutex, "say", "write say TEXT"},
		{mutex, "step 1.5", "whole number"},
		{mutex, "heal 1", "write heal"},
		{election, "request 1", `did you mean "elect"`},
		{election, "join 3", "in the group from the start"},
		{election, "join 65536", "from 0 to 65535"},
		{election, "loop", "only one loop"},
		{"algorithm: lamport", "request 1 printer", "names no resources"},
	} {
		_, err := scenario.ParseAction(c.line, mustBuild(t, c.file))
		wantError(t, err, c.want)
	}
}

func TestThePromptKnowsTheScriptsJoins(t *testing.T) {
	if _, err := scenario.ParseAction("kill 9", mustBuild(t, election)); err != nil {
		t.Error(err)
	}
}

func TestComplete(t *testing.T) {
	setup := mustBuild(t, "algorithm: lamport")
	for typed, want := range map[string][]string{
		"re":             {"request", "release", "revive", "resume"},
		"el":             nil,
		"at 3 K":         {"at 3 kill"},
		"kill ":          {"kill 1", "kill 2", "kill 3"},
		"kill 1 ":        nil,
		"drop 1":         {"drop 1->"},
		"drop 1->":       {"drop 1->2", "drop 1->3"},
		"drop 1->2 rep":  {"drop 1->2 REPLY"},
		"partition 1 | ": {"partition 1 | 2", "partition 1 | 3"},
		"set fi":         {"set fifo"},
		"set fifo ":      {"set fifo true", "set fifo false"},
		"fire 2 ret":     {"fire 2 retransmit"},
		"say ki":         nil,
	} {
		if got := scenario.Complete(typed, setup); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", typed, got, want)
		}
	}
}

func FuzzAction(f *testing.F) {
	for line := range spellings {
		f.Add(line)
	}
	setups := []*engine.Setup{mustBuild(f, mutex), mustBuild(f, election)}
	f.Fuzz(func(t *testing.T, line string) {
		for _, setup := range setups {
			scenario.Complete(line, setup)
			a, err := scenario.ParseAction(line, setup)
			if err != nil {
				if hasControl(err.Error()) {
					t.Fatalf("the error has a control character: %q", err)
				}
				continue
			}
			if again, err := scenario.ParseAction(a.String(), setup); err != nil || again.String() != a.String() || hasControl(a.String()) {
				t.Fatalf("%q came back as %q, %v", a, again, err)
			}
			checkSaving(t, setup.WithScript(append(slices.Clone(setup.Script), a)))
		}
	})
}
