package engine

import "slices"

// Lesson is what a scenario that teaches has beside its run. It changes nothing in the run.
type Lesson struct {
	Source    string // the file, or the name of a built-in lesson
	Summary   string
	Challenge *Challenge // or nil
}

// Challenge is a task for the student, in a run of its own.
type Challenge struct {
	Task, Hint, Moral string
	Goal              string // claims that hold once the task is done
	Allowed           []Verb // empty allows every action
	Start             *Setup
	Solution          []Action // it follows the start's script
}

// Cue is what goes with a caption.
type Cue struct {
	Show   []Remark // what the screen brings up
	Expect []Remark // claims about the run at that moment
}

// Remark is one line of a cue, and where it was written.
type Remark struct{ Text, Source string }

// WithoutClaims returns a copy of a script whose captions expect nothing. Even an action added after a claim can make
// it false: a run is not deadlocked while its script goes on.
func WithoutClaims(script []Action) []Action {
	script = slices.Clone(script)
	for i, a := range script {
		if a.Cue != nil {
			script[i].Cue = &Cue{Show: a.Cue.Show}
		}
	}
	return script
}

// Taken returns the actions of the script that lie behind the run. Do not change them.
func (s *Sim) Taken() []Action {
	if s.script.stepsLeft > 0 {
		return s.setup.Script[:s.script.next-1]
	}
	return s.setup.Script[:s.script.next]
}

// Allows reports whether the student may use a verb.
func (c *Challenge) Allows(verb Verb) bool {
	return len(c.Allowed) == 0 || verb == DoStep || slices.Contains(c.Allowed, verb)
}

// Solved returns the challenge's run with its solution.
func (c *Challenge) Solved() *Setup {
	return c.Start.WithScript(slices.Concat(c.Start.Script, c.Solution))
}
