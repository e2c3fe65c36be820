package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"conclave/engine"
	"conclave/engine/check"
	"conclave/engine/files"
	"conclave/engine/scenario"
)

const (
	maxCheckWorkers = 256
	minCheckMemory  = 1 << 20
)

var boundFlags = []string{"requests", "requesters", "crashes", "revivals", "drops"}

type checkFlags struct {
	requests, requesters, maxMemory, save     string
	crashes, revivals, drops, workers, random int
	force, asJSON                             bool
}

func (p *Program) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check TARGET",
		Short: "Try every ordering of events, and show the shortest run that goes wrong",
		Long: `Try every order of requests, deliveries and timers, with faults within the bounds
given. It answers "holds", a proof within those bounds; "violated", with the
shortest such run; or "incomplete". With no bound and no --nodes it uses bounds
that suit the algorithm. The target's script and times play no part.

` + targetHelp,
		Example: `  conclave check maekawa:as-published --save deadlock.yaml
  conclave check lamport --nodes 2 --set fifo=false
  conclave check bully --nodes 3 --crashes 1 --revivals 2
  conclave check maekawa:no-inquire --nodes 21 --random 1000`,
		Args: oneTarget,
	}
	overrides := p.addTargetFlags(cmd)
	f, flags := &checkFlags{}, cmd.Flags()
	for _, unused := range []string{"until", "do", "blank"} {
		flags.Lookup(unused).Hidden = true
	}
	flags.StringVar(&f.requests, "requests", "1", "each requester asks, or starts an election, up to `R` times, or \"forever\"")
	flags.StringVar(&f.requesters, "requesters", "all", "the `NODES` that ask, such as 1,2,6")
	flags.IntVar(&f.crashes, "crashes", 0, "up to `COUNT` crashes, beyond an election's first")
	flags.IntVar(&f.revivals, "revivals", 0, "up to `COUNT` restarts of crashed nodes")
	flags.IntVar(&f.drops, "drops", 0, "up to `COUNT` lost messages")
	flags.IntVar(&f.random, "random", 0, "try only this many random `RUNS`, and shrink one that fails")
	flags.IntVar(&f.workers, "workers", 0, "search on `COUNT` cores (default all)")
	flags.StringVar(&f.maxMemory, "max-memory", "", "stop at this `SIZE`, such as 500MiB or 4G (default half of what is free, at most 8GiB)")
	flags.StringVar(&f.save, "save", "", "write the failing run to this `FILE`, as a scenario")
	flags.BoolVar(&f.force, "force", false, "replace the file if it is there")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	for _, name := range append([]string{"random", "workers", "max-memory"}, boundFlags...) {
		completeFlag(cmd, name, cobra.NoFileCompletions)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, suggested, err := p.loadForCheck(cmd, args[0], overrides)
		if err != nil {
			return err
		}
		options, err := f.options(cmd, s.Setup, suggested)
		if err != nil {
			return err
		}
		return f.check(cmd, s.Setup, options, suggested)
	}
	return cmd
}

// loadForCheck reads a target, and reports whether the user has left the bounds to the algorithm.
func (p *Program) loadForCheck(cmd *cobra.Command, target string, o *scenario.Overrides) (s *scenario.Scenario, suggested bool, err error) {
	if len(o.Do) > 0 || o.Until != "" {
		note(cmd, "check tries every ordering from the start, so --do and --until play no part")
	}
	suggested = o.Nodes == "" && !slices.ContainsFunc(boundFlags, cmd.Flags().Changed)
	o.Blank, o.Do = true, nil
	if s, err = p.load(cmd, target, o); err != nil {
		return nil, false, err
	}
	if n := s.Algorithm.Bounds.Nodes; suggested && s.File == "" && n > 0 {
		o.Nodes = strconv.Itoa(n)
		s, err = p.load(cmd, target, o)
	}
	return s, suggested, err
}

func (f *checkFlags) options(cmd *cobra.Command, setup *engine.Setup, suggested bool) (o check.Options, err error) {
	o = check.Options{Bounds: check.Suggested(setup), Random: f.random, Workers: f.workers}
	if !suggested {
		if o.Bounds, err = f.bounds(); err != nil {
			return o, err
		}
	}
	switch given := cmd.Flags().Changed; {
	case given("workers") && (f.workers < 1 || f.workers > maxCheckWorkers):
		err = fmt.Errorf("--workers must be from 1 to %d, not %d", maxCheckWorkers, f.workers)
	case given("random") && f.random < 1:
		err = fmt.Errorf("--random takes a number of runs from 1, not %d", f.random)
	case given("save") && f.save == "":
		err = usageError(cmd, "--save has no value")
	case given("max-memory"):
		o.MaxMemory, err = parseMemory(f.maxMemory)
	default:
		o.MaxMemory = check.SafeMemory()
	}
	return o, err
}

func (f *checkFlags) bounds() (b engine.Bounds, err error) {
	b = engine.Bounds{Requests: engine.Forever, Crashes: f.crashes, Revivals: f.revivals, Drops: f.drops}
	if !strings.EqualFold(f.requests, "forever") {
		if b.Requests, err = strconv.Atoi(f.requests); err != nil || b.Requests < 0 {
			return b, fmt.Errorf("--requests takes a whole number or \"forever\", not %.40q", f.requests)
		}
	}
	if strings.EqualFold(f.requesters, "all") {
		return b, nil
	}
	var requesters engine.Set
	for word := range strings.SplitSeq(f.requesters, ",") {
		node, err := strconv.ParseUint(strings.TrimSpace(word), 10, 16)
		if err != nil {
			return b, fmt.Errorf("--requesters takes nodes such as 1,2,6, or \"all\", and %.40q is not one", word)
		}
		requesters.Add(engine.ID(node))
	}
	b.Requesters = requesters.IDs()
	return b, nil
}

var memorySize = regexp.MustCompile(`^(\d+\.?\d*) ?(?:([KMGT])I?)?B?$`)

// parseMemory reads a number of bytes. Every unit is a power of 1024.
func parseMemory(text string) (int64, error) {
	match := memorySize.FindStringSubmatch(strings.ToUpper(text))
	if match == nil {
		return 0, fmt.Errorf("--max-memory takes a size such as 500MiB or 4G, not %.40q", text)
	}
	bytes, _ := strconv.ParseFloat(match[1], 64)
	if match[2] != "" {
		bytes = math.Ldexp(bytes, 10*(1+strings.Index("KMGT", match[2])))
	}
	if bytes < minCheckMemory {
		return 0, fmt.Errorf("--max-memory must be at least 1MiB, not %.40q: give a unit, as in 500MiB or 4G", text)
	}
	return int64(min(bytes, 1<<60)), nil
}

func (f *checkFlags) check(cmd *cobra.Command, setup *engine.Setup, options check.Options, suggested bool) error {
	if files.Taken(f.save) && !f.force {
		return fmt.Errorf("%s is already there: --force replaces it", f.save)
	}
	progress := newCheckProgress(cmd.ErrOrStderr(), options)
	options.Progress = progress.show
	result, err := check.Run(cmd.Context(), setup, options)
	progress.clear()
	if err != nil {
		return err
	}
	report := checkReport{result, setup, options, suggested}
	if f.asJSON {
		err = printJSON(cmd, report.json())
	} else {
		err = report.write(cmd.OutOrStdout())
	}
	if err == nil && f.save != "" {
		err = f.saveRun(cmd, result.Counterexample)
	}
	switch {
	case err != nil || result.Verdict == check.Holds:
		return err
	case result.Verdict == check.Violated:
		return statusViolated
	default:
		return statusIncomplete
	}
}

func (f *checkFlags) saveRun(cmd *cobra.Command, found *check.Counterexample) error {
	if found == nil {
		note(cmd, "no run failed, so %s is not written", f.save)
		return nil
	}
	setup := *found.Setup
	setup.Title = fmt.Sprintf("A run of %s that ends in a violation: %s", setup.Algorithm.FullName(), found.Violation.Property)
	err := scenario.Save(f.save, &setup, f.force)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w: --force replaces it", err)
	}
	if err == nil {
		note(cmd, "saved the run: \"conclave %s\" steps through it", f.save)
	}
	return err
}
