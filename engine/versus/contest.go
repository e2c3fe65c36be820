package versus

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/scenario"
)

// rehearsal is the most steps that are run in advance to time a script.
const rehearsal = 300_000

//go:embed classics.txt
var classics string

// Classic is a pairing that is worth offering.
type Classic struct {
	Algorithms [2]*engine.Algorithm
	Summary    string
}

// Classics returns the pairings that a catalogue has both sides of.
func Classics(cat engine.Catalogue) (all []Classic) {
	for line := range strings.Lines(classics) {
		parts := strings.SplitN(strings.TrimSpace(line), " ", 3)
		left, _ := cat.Find(parts[0])
		if right, _ := cat.Find(parts[1]); left != nil && right != nil {
			all = append(all, Classic{[2]*engine.Algorithm{left, right}, parts[2]})
		}
	}
	return all
}

// demonstrate gives the pair its script: a variant's own demonstration, which is written to show what sets it apart,
// or else a contest.
func (p *Pair) demonstrate() error {
	for _, side := range []int{1, 0} {
		a, other := p.Setups[side].Algorithm, p.Setups[1-side].Algorithm
		if a.Demo != nil && (a.Flaw != "" || a.Variant != "" && a.Name == other.Name) {
			return p.borrowDemonstration(side)
		}
	}
	p.hold(p.heats())
	return nil
}

func (p *Pair) borrowDemonstration(owner int) error {
	setup := p.Setups[owner]
	o := scenario.Overrides{Nodes: strconv.Itoa(len(setup.Nodes)), Seed: strconv.FormatUint(setup.Seed, 10)}
	if len(setup.Nodes) > 1 {
		o.Nodes = engine.Join(setup.Nodes, ",")
	}
	for _, entry := range scenario.ChangedSettings(setup) {
		o.Set = append(o.Set, strings.Replace(entry, ": ", "=", 1))
	}
	demo, err := scenario.Named(setup.Algorithm.FullName()).Build(engine.Catalogue{setup.Algorithm}, o)
	if err != nil {
		return err
	}
	setup.Settings = demo.Settings
	p.share(demo.Setup, owner)
	return p.carrySettings(demo.Setup, 1-owner, nil)
}

// heat is one part of a contest. It starts once both sides are at rest.
type heat struct {
	announce, name string
	actions        []engine.Action
}

func (p *Pair) heats() []heat {
	nodes := p.Setups[0].Nodes
	do := func(verb engine.Verb, ids ...engine.ID) (actions []engine.Action) {
		for _, id := range ids {
			actions = append(actions, engine.Action{Verb: verb, Node: id})
		}
		return actions
	}
	if lowest, top := slices.Min(nodes), slices.Max(nodes); p.Setups[0].Algorithm.Family() == engine.Election {
		all := []heat{
			{fmt.Sprintf("%v, the highest, crashes and %v notices.", top, lowest), "The crash", append(do(engine.DoKill, top), do(engine.DoElect, lowest)...)},
			{fmt.Sprintf("Now %v restarts.", top), "The restart", do(engine.DoRevive, top)},
			{fmt.Sprintf("Now %v raises a false alarm.", lowest), "The false alarm", do(engine.DoElect, lowest)},
		}
		if len(nodes) == 1 {
			return all[2:]
		}
		return all
	}
	const largestBurst = 12
	size := 1
	for _, setup := range p.Setups {
		group, _ := setup.Settings.Group()
		size = max(size, min(group, largestBurst))
	}
	askers := slices.Compact([]engine.ID{nodes[0], nodes[len(nodes)/2]})
	burst := heat{fmt.Sprintf("A request comes to %s.", engine.Join(askers, ", and another to ")), "Contention", do(engine.DoRequest, slices.Repeat(askers, size)...)}
	if size > 1 {
		burst.announce, burst.name = fmt.Sprintf("A burst of %d processes comes to %s.", size, engine.Join(askers, ", and another to ")), "The burst"
	}
	last := nodes[len(nodes)-1]
	return []heat{burst, {fmt.Sprintf("Now a lone process asks, on %v.", last), "The lone process", do(engine.DoRequest, last)}}
}

// hold writes a contest's script. Its captions give what each heat really cost, measured by a rehearsal.
func (p *Pair) hold(heats []heat) {
	var script []engine.Action
	var captions []int // their positions
	var start engine.Time
	for _, h := range heats {
		h.actions[0].Timed, h.actions[0].At = start > 0, start
		script = append(script, h.actions...)
		end, over := p.rehearse(script)
		if !over {
			break
		}
		captions, start = append(captions, len(script)), (end/engine.Second+1)*engine.Second
		script = append(script, engine.Action{Verb: engine.DoSay, Timed: true, At: start})
	}
	sims, before := [2]*engine.Sim{}, [2]Costs{}
	for side, setup := range p.Setups {
		sims[side] = engine.NewSim(setup.WithScript(slices.Clone(script)))
	}
	for i, position := range captions {
		var spent [2]string
		for side, sim := range sims {
			for next, more := sim.NextTime(); more && next < script[position].At && sim.Step(); {
				next, more = sim.NextTime()
			}
			now := costsOf(sim)
			spent[side], before[side] = Name(sim.Setup().Algorithm)+" "+now.since(before[side], sim.Setup().Algorithm.Family()), now
		}
		script[position].Text = fmt.Sprintf("%s cost %s; %s.", heats[i].name, spent[0], spent[1])
		if i+1 < len(heats) {
			script[position].Text += " " + heats[i+1].announce
		}
	}
	for _, setup := range p.Setups {
		setup.Title, setup.Script = strings.TrimPrefix(heats[0].announce, "Now "), script
	}
}

// rehearse returns when both sides have come to rest after a script, and false if one of them does not. Polls never
// rest, so they are left out.
func (p *Pair) rehearse(script []engine.Action) (end engine.Time, over bool) {
	for _, setup := range p.Setups {
		trial := setup.WithScript(script)
		if quiet, err := trial.Settings.Set(engine.PollSetting.Name, engine.PollSetting.Default); err == nil {
			trial.Settings = quiet
		}
		sim := engine.NewSim(trial)
		if sim.Advance(rehearsal); sim.Ending() != engine.Finished {
			return 0, false
		}
		end = max(end, sim.Now())
	}
	return end, true
}

// since says what has been spent since an earlier reading.
func (c Costs) since(earlier Costs, family engine.Family) string {
	messages := fmt.Sprint(c.Messages-earlier.Messages, " messages")
	if c.Messages-earlier.Messages == 1 {
		messages = "1 message"
	}
	seconds := c.Seconds - earlier.Seconds
	if family == engine.Election {
		return fmt.Sprintf("%s and %v s", messages, math.Round(10*seconds)/10)
	}
	switch served := c.Entries - earlier.Entries; served {
	case 0:
		return messages + " in vain"
	case 1:
		return fmt.Sprintf("%s and a wait of %v s", messages, math.Round(10*seconds)/10)
	default:
		return fmt.Sprintf("%s and a mean wait of %v s", messages, math.Round(10*seconds/float64(served))/10)
	}
}
