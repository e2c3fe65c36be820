package timeline

import (
	"errors"
	"hash/maphash"
	"slices"

	"conclave/engine"
)

// Bookmark is a timeline's branch and cursor at one moment. It costs nothing to make and never changes, so another
// goroutine may follow it.
type Bookmark struct {
	Position int

	root, whole *engine.Setup
	edits       []*edit
	known       int
	complete    bool
}

// Bookmark returns where the timeline is.
func (t *Timeline) Bookmark() Bookmark {
	b := t.branch
	return Bookmark{t.Position(), b.root, b.whole, slices.Clip(b.edits), b.known, b.complete}
}

// SameRun reports whether two bookmarks are in branches of one run.
func (b Bookmark) SameRun(other Bookmark) bool { return b.root == other.root }

// SameBranch reports whether two bookmarks are in one branch, with the same actions.
func (b Bookmark) SameBranch(other Bookmark) bool { return b.whole == other.whole }

// Equal reports whether two bookmarks are of one place, with as much known beyond it.
func (b Bookmark) Equal(other Bookmark) bool {
	return b.Position == other.Position && b.SameBranch(other) && b.known == other.known && b.complete == other.complete
}

// Following returns a timeline that has only a bookmark's branch, with its cursor there.
func Following(mark Bookmark) *Timeline {
	t := &Timeline{}
	t.add(&Branch{Label: "the shared run", root: mark.root, whole: mark.root, seed: maphash.MakeSeed()})
	t.Switch(t.branches[0])
	t.Follow(mark)
	return t
}

// Follow moves a timeline made by Following to another bookmark of the same run. It replays only what differs.
func (t *Timeline) Follow(mark Bookmark) {
	b := t.branch
	if !slices.Equal(b.edits, mark.edits) {
		shared := partingStep(b, &Branch{root: mark.root, edits: mark.edits, known: b.known})
		b.marks, b.digests = t.marksUpTo(shared), b.digests.upTo(shared)
		b.edits, b.known, b.visited, b.complete = mark.edits, shared, shared, false
		t.checkpoints = t.checkpoints.upTo(shared - 1)
		t.pages.forgetAfter(shared)
		t.sim, t.last = t.restore(max(min(shared, mark.Position)-1, 0)), nil
	}
	b.whole = mark.whole
	t.Seek(mark.Position)
	if b.known < mark.known {
		t.observeUpTo(t.restore(b.known), mark.known)
	}
	b.complete = b.complete || mark.complete
}

// Allowance is what a copy may do beyond what was known when it was made.
type Allowance struct {
	Events  int // an event counts once, and once more for each four messages that it sends
	Actions int
}

// ErrSpent is the error of an action in a copy that has used up its allowance.
var ErrSpent = errors.New("this copy has run as far as a copy may")

// A copy keeps this fraction of the checkpoints and records that a timeline does, since there may be many.
const copyThrift = 8

// Copy returns a timeline with only the present branch, which goes on by itself, in any goroutine.
func (t *Timeline) Copy(allowance Allowance) *Timeline {
	b := *t.branch
	b.edits, b.marks.buckets, b.digests = slices.Clone(b.edits), slices.Clone(b.marks.buckets), digests{skipped: b.known}
	b.Parent = 0
	c := &Timeline{
		branch: &b, sim: t.sim.clone(), last: t.last, checkpoints: slices.Clone(t.checkpoints),
		pages: pages{byNumber: map[int]*page{}}, diverged: t.diverged, left: &allowance,
	}
	c.add(&b)
	for number := t.Position()/pageSize - 1; number <= t.Position()/pageSize; number++ {
		if near := t.pages.byNumber[number]; near != nil {
			c.pages.byNumber[number] = &page{events: near.events, weight: near.weight}
			c.pages.weight += near.weight
		}
	}
	return c
}

// Left returns what remains of a copy's allowance.
func (t *Timeline) Left() Allowance { return *t.left }

// spent reports whether the timeline is a copy that may run no new event.
func (t *Timeline) spent() bool { return t.left != nil && t.left.Events <= 0 }

func (t *Timeline) chargeEvent(e *engine.Event) {
	if t.left != nil {
		t.left.Events -= Weigh(e)
	}
}

func (t *Timeline) chargeAction() error {
	if t.left == nil {
		return nil
	}
	if t.spent() || t.left.Actions <= 0 {
		return ErrSpent
	}
	t.left.Actions--
	return nil
}

// share returns the timeline's part of a budget of memory.
func (t *Timeline) share(budget int) int {
	if t.left != nil {
		return budget / copyThrift
	}
	return budget
}
