package sweep

import (
	"fmt"
	"regexp"
	"strings"

	"conclave/engine"
)

// Failure is a property that one run violated, or a limit or a fault in the code that ended it.
type Failure struct {
	engine.Violation        // the first in the run; it has no property if the run failed
	Times            int    `json:"times"`
	Seed             uint64 `json:"seed"`
	Replay           string `json:"replay"` // a shell command
}

func (at *point) failuresOf(sim *engine.Sim) []Failure {
	var failures []Failure
	add := func(v engine.Violation, times int) {
		seed := sim.Setup().Seed
		failures = append(failures, Failure{v, times, seed, at.replay(seed, v)})
	}
	for _, v := range sim.Violations() {
		add(v, sim.TimesViolated(v.Property))
	}
	if err := sim.Err(); err != nil {
		add(engine.Violation{Time: sim.Now(), Nodes: []engine.ID{}, Text: err.Error()}, 1)
	}
	return failures
}

// replay returns the command that plays a run again. Under load it stops just after the violation, so that the
// transcript ends with it. A deadlock is judged at the end of a run, so there the end stays where it was.
func (at *point) replay(seed uint64, v engine.Violation) string {
	words := []string{"conclave", "run", at.target}
	if len(at.target) > 1 && at.target[0] == '-' {
		words[2] = "./" + at.target // or it would be read as a flag
	}
	flag := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, "--"+name, value)
			}
		}
	}
	flag("nodes", at.flags.Nodes)
	flag("seed", fmt.Sprint(seed))
	if until := at.setup.Until; until != engine.Never {
		if v.Property != engine.Deadlock && len(at.setup.Script) == 0 {
			until = min(until, (v.Time/engine.Second+1)*engine.Second)
		}
		flag("until", until.String())
	}
	flag("set", at.flags.Set...)
	flag("do", at.flags.Do...)
	for i, word := range words {
		words[i] = quoted(word)
	}
	return strings.Join(words, " ")
}

var needsNoQuotes = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

func quoted(word string) string {
	if needsNoQuotes.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
