package timeline

import (
	"fmt"
	"hash/maphash"
	"slices"
	"sort"

	"conclave/engine"
)

// MaxBranches is the most branches that a timeline keeps. Past it, the oldest but the first makes way.
const MaxBranches = 200

// Branch is one way that the run can go: a setup, and the actions that the user took on top of it.
type Branch struct {
	Number int    // counting from 1, in order of making
	Parent int    // the number of the branch that it left, or 0
	Fork   int    // the last step that it shares with its parent
	Label  string // what made it

	root, whole *engine.Setup // without the edits, and with them
	edits       []*edit

	known    int  // steps that have been run
	complete bool // no more follow
	visited  int  // the furthest that the cursor has been
	leftAt   int  // where the cursor was when it went to another branch

	marks                  marks
	digests                digests
	seed                   maphash.Seed
	inFlight, mostInFlight int
}

// edit is an action of the user's, taken after a step.
type edit struct {
	step   int
	action engine.Action
	later  bool // it is set for a later time, so it is not the next step
}

// Length returns how many of the branch's steps are known, and whether those are all.
func (b *Branch) Length() (steps int, complete bool) { return b.known, b.complete }

func (b *Branch) editsBefore(step int) int {
	return sort.Search(len(b.edits), func(i int) bool { return b.edits[i].step >= step })
}

func (b *Branch) editsAt(step int) []*edit { return b.edits[b.editsBefore(step):b.editsBefore(step+1)] }

// actionAfter returns the user's action that is the step after another, or nil.
func (b *Branch) actionAfter(step int) *engine.Action {
	if edits := b.editsAt(step); len(edits) > 0 && !edits[len(edits)-1].later {
		return &edits[len(edits)-1].action
	}
	return nil
}

func (b *Branch) record(e *engine.Event) {
	b.known = e.Step
	b.marks.add(e)
	b.digests.add(digest(b.seed, e))
	if b.inFlight += len(e.Sent); e.Message != nil {
		b.inFlight = max(b.inFlight-1, 0)
	}
	b.mostInFlight = max(b.mostInFlight, b.inFlight)
}

// Branch returns the branch that the cursor is in.
func (t *Timeline) Branch() *Branch { return t.branch }

// Branches returns all the branches, oldest first. Do not change the result.
func (t *Timeline) Branches() []*Branch { return t.branches }

// Switch moves the cursor to where it last was in one of the timeline's branches.
func (t *Timeline) Switch(to *Branch) { t.Seek(t.Enter(to)) }

// Enter moves the cursor to the start of one of the timeline's branches, and returns where it last was there.
func (t *Timeline) Enter(to *Branch) (step int) {
	if t.branch != nil {
		t.branch.leftAt = t.Position()
		t.checkpoints = t.checkpoints.upTo(partingStep(t.branch, to) - 1)
	}
	t.branch, t.pages, t.last = to, pages{byNumber: map[int]*page{}}, nil
	t.sim = t.start()
	return to.leftAt
}

// partingStep returns the step after which two branches first differ.
func partingStep(a, b *Branch) int {
	if a.root != b.root {
		return 0
	}
	same := 0
	for same < min(len(a.edits), len(b.edits)) && a.edits[same] == b.edits[same] {
		same++
	}
	step := min(a.known, b.known)
	for _, branch := range []*Branch{a, b} {
		if same < len(branch.edits) {
			step = min(step, branch.edits[same].step)
		}
	}
	return step
}

// Load adds another run as a branch, and moves the cursor to its start.
func (t *Timeline) Load(setup *engine.Setup, label string) {
	b := &Branch{Label: label, root: setup, whole: setup, seed: maphash.MakeSeed()}
	t.add(b)
	t.Switch(b)
	t.scout()
}

func (t *Timeline) add(b *Branch) {
	t.made++
	b.Number = t.made
	if len(t.branches) == MaxBranches {
		t.branches = slices.Delete(t.branches, 1, 2)
	}
	t.branches = append(t.branches, b)
}

// Act takes an action at the cursor and moves past it. An action for a later time is only put in the script. The
// scenario's own later actions still follow; the user's stay in the old branch. An action that does not apply is
// refused, and nothing changes.
func (t *Timeline) Act(a engine.Action) error {
	if a.Timed = a.Timed && a.At > t.sim.Now(); !a.Timed {
		a.At = 0
	}
	return t.edit(&edit{t.Position(), a, a.Timed})
}

// ActAt takes an action at a moment between the cursor and the next step, or else as Act does.
func (t *Timeline) ActAt(a engine.Action, moment engine.Time) error {
	if next, more := t.sim.NextTime(); a.Timed || moment <= t.sim.Now() || more && moment > next {
		return t.Act(a)
	}
	timed := a
	timed.Timed, timed.At = true, moment
	trial := t.sim.Clone()
	if trial.Insert(timed) != nil || !trial.Step() || trial.Now() != moment {
		return t.Act(a)
	}
	return t.edit(&edit{t.Position(), timed, false})
}

func (t *Timeline) edit(change *edit) error {
	if err := t.sim.CanApply(change.action); err != nil {
		return err
	}
	if change.action.Verb == engine.DoStep {
		return fmt.Errorf("%q moves the cursor and changes nothing", change.action)
	}
	if err := t.chargeAction(); err != nil {
		return err
	}
	if change.action.Verb == engine.DoLoop {
		return fmt.Errorf("%q needs the lines that repeat, so it belongs in a scenario file", change.action)
	}
	b := t.cut(change)
	b.edits = append(b.edits, change)
	if change.later {
		t.checkpoints = t.checkpoints.upTo(change.step - 1)
		t.reinsert(t.sim, change.action)
	} else {
		t.Step()
	}
	b.whole = t.sim.Setup()
	t.scout()
	return nil
}

// cut forgets what follows the cursor. If that is worth keeping, the cursor moves to a new branch first.
func (t *Timeline) cut(change *edit) *Branch {
	old, step := t.branch, change.step
	kept := old.editsBefore(step + 1)
	if old.actionAfter(step) != nil {
		kept--
	}
	b := *old
	b.edits, b.marks, b.digests = slices.Clone(old.edits[:kept]), t.marksUpTo(step), old.digests.upTo(step)
	b.known, b.visited, b.complete = step, step, false
	t.checkpoints = t.checkpoints.upTo(step)
	t.pages.forgetAfter(step)

	asWritten := len(old.edits) == 0 && len(old.root.Script) > 0 && step < old.known
	if step == old.visited && !asWritten {
		*old = b
		return old
	}
	untimed := change.action
	untimed.Timed = change.later
	old.leftAt, b.Parent, b.Fork, b.Label = step, old.Number, step, untimed.String()
	t.branch = &b
	t.add(t.branch)
	return t.branch
}
