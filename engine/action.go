package engine

import (
	"fmt"
	"strings"
)

// Verb is what an action does.
type Verb string

// The verbs of the action language.
const (
	DoRequest   Verb = "request"
	DoRelease   Verb = "release"
	DoElect     Verb = "elect"
	DoKill      Verb = "kill"
	DoRevive    Verb = "revive"
	DoJoin      Verb = "join"
	DoDelay     Verb = "delay"
	DoPause     Verb = "pause"
	DoResume    Verb = "resume"
	DoPartition Verb = "partition"
	DoHeal      Verb = "heal"
	DoDeliver   Verb = "deliver"
	DoDrop      Verb = "drop"
	DoDuplicate Verb = "duplicate"
	DoFire      Verb = "fire"
	DoSet       Verb = "set"
	DoSay       Verb = "say"
	DoStep      Verb = "step"
	DoLoop      Verb = "loop"
)

// Action is one line of a script. Each verb uses only the fields that name it.
type Action struct {
	Verb  Verb
	Timed bool // it has an "at"
	At    Time

	Node     ID   // the node acted on, or a link's sender
	Link     bool // delay, deliver, drop, duplicate: it is about the link from Node to To
	To       ID
	Name     string // deliver, drop, duplicate: a message type; fire: a timer; empty for any
	Skip     int    // deliver, drop, duplicate: pass over this many older such messages
	Resource string // request, release, fire; empty for the first, or for any
	Atomic   bool   // request
	Length   Time   // delay
	Sides    [][]ID // partition; nodes on no side form one more
	Setting  *Setting
	Value    Value  // set
	Text     string // say
	Cue      *Cue   // say; nil if it has none
	Count    int    // step

	Source string // where it was written, for messages: "demo.yaml:7"
}

// String returns the action as a line of a script.
func (a Action) String() string {
	words := append([]string{string(a.Verb)}, a.arguments()...)
	line := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	if a.IsCaption() {
		line += " " + a.Text
	}
	if a.Timed {
		return fmt.Sprintf("at %v %s", a.At, line)
	}
	return line
}

func (a Action) arguments() []string {
	target := a.Node.String()
	if a.Link {
		target += "->" + a.To.String()
	}
	switch a.Verb {
	case DoHeal, DoLoop, DoSay:
		return nil
	case DoSet:
		return []string{a.Setting.Name, a.Value.Text}
	case DoStep:
		return []string{fmt.Sprint(a.Count)}
	case DoDelay:
		return []string{target, a.Length.String()}
	case DoPartition:
		sides := make([]string, len(a.Sides))
		for i, side := range a.Sides {
			sides[i] = Join(side, ",")
		}
		return []string{strings.Join(sides, " | ")}
	default:
		words := []string{target, a.Name, a.Resource}
		if a.Skip > 0 {
			words = append(words, fmt.Sprint(a.Skip+1))
		}
		if a.Atomic {
			words = append(words, "atomic")
		}
		return words
	}
}

// IsCaption reports whether the action only says something.
func (a Action) IsCaption() bool { return a.Verb == DoSay }

// Without returns a script with some actions left out. The action after one of them inherits its time.
func Without(script []Action, unwanted func(Action) bool) []Action {
	var kept []Action
	var gone Action
	for _, a := range script {
		if !a.Timed {
			a.Timed, a.At = gone.Timed, gone.At
		}
		if gone = a; !unwanted(a) {
			kept, gone = append(kept, a), Action{}
		}
	}
	return kept
}
