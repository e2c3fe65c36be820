package sweep

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Job is a sweep under way. Its methods may be called from any goroutine.
type Job struct {
	plan   *Plan
	cancel context.CancelFunc
	done   chan struct{}
	shares []atomic.Uint64 // for each worker, the bits of how much work it has done

	mu       sync.Mutex
	waiting  []task       // the longest first
	outcomes [][]*outcome // by point and seed
	finished int
	err      error
}

type task struct{ point, nth int }

// Start begins the plan's runs on some workers; 0 means one for each core. The job ends early when ctx does.
func (p *Plan) Start(ctx context.Context, workers int) *Job {
	workers = min(cmp.Or(workers, runtime.GOMAXPROCS(0)), p.Runs())
	ctx, cancel := context.WithCancel(ctx)
	j := &Job{plan: p, cancel: cancel, done: make(chan struct{}), shares: make([]atomic.Uint64, workers)}
	for i := range p.points {
		j.outcomes = append(j.outcomes, make([]*outcome, p.spec.Seeds))
		for nth := range p.spec.Seeds {
			j.waiting = append(j.waiting, task{i, nth})
		}
	}
	slices.SortStableFunc(j.waiting, func(a, b task) int { return cmp.Compare(p.points[b.point].cost, p.points[a.point].cost) })
	var working sync.WaitGroup
	for worker := range workers {
		working.Go(func() { j.work(ctx, worker) })
	}
	go func() {
		working.Wait()
		cancel()
		close(j.done)
	}()
	return j
}

func (j *Job) work(ctx context.Context, worker int) {
	defer func() {
		if cause := recover(); cause != nil {
			j.mu.Lock()
			defer j.mu.Unlock()
			j.err = fmt.Errorf("the sweep failed: %v", cause)
			j.cancel()
		}
	}()
	var done float64
	for t, more := j.take(worker); more && ctx.Err() == nil; t, more = j.take(worker) {
		at := j.plan.points[t.point]
		advanced := func(share float64) { j.shares[worker].Store(math.Float64bits(done + share*at.cost)) }
		if o := j.plan.play(ctx, at, t.nth, advanced); o != nil {
			advanced(1)
			done += at.cost
			j.record(t, o)
		}
	}
}

// take gives the first worker the shortest run, so that there is soon something to show, and the others the longest,
// so that none is left to run alone at the end.
func (j *Job) take(worker int) (t task, more bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	switch last := len(j.waiting) - 1; {
	case last < 0:
		return task{}, false
	case worker == 0:
		t, j.waiting = j.waiting[last], j.waiting[:last]
	default:
		t, j.waiting = j.waiting[0], j.waiting[1:]
	}
	return t, true
}

func (j *Job) record(t task, o *outcome) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.outcomes[t.point][t.nth] = o
	j.finished++
}

// Stop ends the job early. What is finished is kept.
func (j *Job) Stop() { j.cancel() }

// Done is closed when no worker is left.
func (j *Job) Done() <-chan struct{} { return j.done }

// Err returns the panic that ended the job, if one did.
func (j *Job) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err
}

// Progress is how far a job has come.
type Progress struct {
	Finished, Runs int
	Share          float64 // an estimate of the work done, from 0 to 1
}

// Progress returns how far the job has come.
func (j *Job) Progress() Progress {
	var done, all float64
	for i := range j.shares {
		done += math.Float64frombits(j.shares[i].Load())
	}
	for _, at := range j.plan.points {
		all += at.cost * float64(j.plan.spec.Seeds)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return Progress{j.finished, j.plan.Runs(), min(done/all, 1)}
}

// Results sums up the runs that are finished. The order in which they finished plays no part.
func (j *Job) Results() *Results {
	j.mu.Lock()
	outcomes := make([][]*outcome, len(j.outcomes))
	for i, all := range j.outcomes {
		outcomes[i] = slices.DeleteFunc(slices.Clone(all), func(o *outcome) bool { return o == nil })
	}
	j.mu.Unlock()
	return j.plan.summarise(outcomes)
}

// Wait returns the results once the job has ended.
func (j *Job) Wait() (*Results, error) {
	<-j.done
	return j.Results(), j.Err()
}
