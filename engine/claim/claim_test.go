package claim_test

import (
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/claim"
	"conclave/engine/scenario"
)

func played(t *testing.T, algorithm, until string, actions ...string) *engine.Sim {
	t.Helper()
	built, err := scenario.Named(algorithm).Build(algorithms.Catalogue(), scenario.Overrides{Do: actions, Until: until})
	if err != nil {
		t.Fatal(err)
	}
	sim := engine.NewSim(built.Setup)
	sim.KeepDetail()
	if err := sim.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	return sim
}

// judge takes statements, each with a part of the error that it should give, or "".
func judge(t *testing.T, sim *engine.Sim, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		claims, err := claim.Parse(text, sim.Setup())
		if err == nil {
			err = claims.Check(sim)
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, not %q", text, err, want)
		}
	}
}

func TestStatementsAboutMutualExclusion(t *testing.T) {
	judge(t, played(t, "ricart-agrawala", "5", "request 2", "request 3", "at 4.5 request 1"), map[string]string{
		"inside = 3; entered = 2, 3; waiting=1": "",
		"flying 1->2 REQUEST = 1; flying >= 2":  "",
		"flying 2->1 = 0; flying reply < 1":     "",
		"violated = none; down != 1; quiet=no":  "",
		"entered has 3; state 1 = waiting":      "",
		"entered = 3, 2":                        "entered is 2, 3",
		"inside = 3; sent > 10":                 `"sent > 10" is false at time 4.5: sent is 10`,
		"inside == 3; sent == 10":               "",
		"inside = none":                         "inside is 3",
		"down has 1":                            "down is none",
		"election-time < 5":                     "election-time is none",
		"insid = 3":                             `did you mean "inside"`,
		"inside = 9":                            `"9" is none of the nodes`,
		"inside < 2":                            "not a number",
		"sent has 2":                            "one number",
		"sent = NaN":                            "not a number",
		"sent REPLAY = 2":                       `did you mean "REPLY"`,
		"clock = 2":                             `write "clock N"`,
		"inside 2 = 2":                          `write "inside"`,
		"violated has dedlock":                  `did you mean "deadlock"`,
		"inside":                                "cannot read",
		"inside = ,":                            "a value is missing",
		" = 3":                                  "cannot read",
	})
}

func TestStatementsAboutElections(t *testing.T) {
	judge(t, played(t, "bully", "25", "kill 5", "elect 1", "at 30 join 6"), map[string]string{
		"leaders = 4; leader 1 = 4; state 5 = down; state 4 = leader": "",
		"election-time = 22; election-messages = 19":                  "",
		"leader 6 = 6":     "leader 6 is none",
		"entries = 0":      "entries is none",
		"state 1 = inside": "unknown state",
	})
}

func TestEveryFactCanBeAskedOfEveryAlgorithm(t *testing.T) {
	for _, name := range algorithms.Catalogue().Names() {
		sim := played(t, name, "1", "kill 1")
		for _, fact := range claim.Facts {
			read := false
			for _, value := range []string{"1", "down", "yes", "livelock"} {
				subject := fact.Name + strings.Repeat(" 1", strings.Count(fact.Takes, "N"))
				equal, err := claim.Parse(subject+" = "+value, sim.Setup())
				if err != nil {
					continue
				}
				unequal, _ := claim.Parse(subject+" != "+value, sim.Setup())
				if read = true; equal.Check(sim) == nil && unequal.Check(sim) == nil {
					t.Errorf("%s: %s both is and is not %s", name, subject, value)
				}
			}
			if !read {
				t.Errorf("%s: %s takes no value", name, fact.Name)
			}
		}
	}
}
