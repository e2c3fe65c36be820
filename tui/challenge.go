package tui

import (
	"errors"
	"fmt"
	"strings"

	"conclave/engine"
	"conclave/engine/claim"
	"conclave/engine/timeline"
	"conclave/themes"
)

// attempt is a student's go at a lesson's challenge.
type attempt struct {
	opening int // the step at which the student takes over
	hinted  bool
	met     bool // the goal has held, at the cursor or before it

	solution *engine.Setup // once it has been asked for
	judged   *engine.Setup // the run that the referee follows
	referee  *claim.Referee
}

func (m *Model) beginChallenge(a *attempt) {
	g := m.guide
	m.Show(timeline.New(g.Challenge.Start))
	m.guide, g.attempt, a.opening = g, a, claim.Opening(g.Challenge)
	m.seek(a.opening)
}

// permit returns why a challenge does not let the student take an action, or nil.
func (m *Model) permit(action engine.Action) error {
	if m.guide == nil || m.guide.attempt == nil || m.guide.attempt.met {
		return nil
	}
	c := m.guide.Challenge
	if m.line.Position() < m.guide.attempt.opening {
		return fmt.Errorf("the challenge starts after event %d", m.guide.attempt.opening)
	}
	if c.Allows(action.Verb) {
		return nil
	}
	verbs := make([]string, len(c.Allowed))
	for i, verb := range c.Allowed {
		verbs[i] = string(verb)
	}
	return errors.New("this challenge allows only " + strings.Join(verbs, ", "))
}

// judge asks the referee about the run up to the cursor. Playback and jumps stop where the goal is met.
func (m *Model) judge() {
	a := m.guide.attempt
	if run := m.line.Setup(); run != a.judged {
		a.referee, _ = claim.NewReferee(m.guide.Challenge, run) // the goal was read with the file
		a.judged = run
	}
	met := a.referee.Judge(m.line.Position()) == nil
	if met && !a.met {
		m.seek(a.referee.MetAt())
	}
	a.met = met
}

// helpWithChallenge gives the hint, and after that the solution, as a branch of its own.
func (m *Model) helpWithChallenge() {
	c, a := m.guide.Challenge, m.guide.attempt
	if !a.hinted && c.Hint != "" {
		a.hinted = true
		return
	}
	a.solution = c.Solved()
	m.line.Load(a.solution, "the solution")
	m.seek(a.opening)
}

func (m *Model) challengeNotices() []notice {
	g, keys := m.guide, m.options.Keys
	c, a := g.Challenge, g.attempt
	again := keys.keyCap(PreviousCaption) + " start again"
	if a.met {
		verdict := "Solved! "
		if b := m.line.Branch(); b.Number > 1 && b.Parent == 0 { // the solution, or the checker's run
			verdict = "That does it. "
		}
		return []notice{{themes.Yes, verdict + c.Moral, good}, waysNotice(keys.keyCap(Play)+" "+g.sequel(), again)}
	}
	if m.line.Setup() == a.solution {
		return []notice{{"”", "A solution: " + solutionInWords(c) + ".", spoken}, waysNotice(keys.keyCap(Play)+" watch it", again)}
	}
	all, help := []notice{{"?", "Challenge: " + c.Task, spoken}}, " hint"
	if a.hinted {
		all = append(all, notice{themes.Dot, "Hint: " + c.Hint, plain})
	}
	if a.hinted || c.Hint == "" {
		help = " solution"
	}
	ways := []string{keys.keyCap(Hint) + help, again, keys.keyCap(NextCaption) + " skip"}
	switch _, more := m.line.NextTime(); {
	case m.line.Setup() == c.Start:
		ways[1] = keys.keyCap(PreviousCaption) + " back"
	case m.line.Position() >= claim.MaxChallengeSteps:
		ways = append([]string{"Too long to judge."}, ways...)
	case !more:
		ways = append([]string{"Not there yet."}, ways...)
	case !m.playing:
		ways = append([]string{keys.keyCap(Play) + " play"}, ways...)
	}
	return append(all, waysNotice(ways...))
}

// challengeWords returns what a challenge says, without its line of keys, or nil outside one.
func (m *Model) challengeWords() []notice {
	if m.guide == nil || m.guide.attempt == nil {
		return nil
	}
	all := m.challengeNotices()
	return all[:len(all)-1]
}

func solutionInWords(c *engine.Challenge) string {
	lines := make([]string, len(c.Solution))
	for i, action := range c.Solution {
		lines[i] = action.String()
	}
	return strings.Join(lines, "; ")
}
