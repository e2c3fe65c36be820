package scenario

import (
	"slices"

	"conclave/engine"
)

// Form is how one action is written.
type Form struct {
	Verb  engine.Verb
	Usage string // "request N [RESOURCE] [atomic]"
	Help  string

	only  []engine.Family // nil for every family
	parse func(p *parser, a *engine.Action, rest string) error
}

var (
	mutexOnly    = []engine.Family{engine.MutualExclusion}
	electionOnly = []engine.Family{engine.Election}
)

var forms = []Form{
	{engine.DoRequest, "request N [RESOURCE] [atomic]", "a process on N asks for the critical section", mutexOnly, (*parser).request},
	{engine.DoRelease, "release N [RESOURCE]", "N leaves the critical section now", mutexOnly, (*parser).release},
	{engine.DoElect, "elect N", "N gives its coordinator up and starts an election", electionOnly, (*parser).oneNode},
	{engine.DoKill, "kill N", "N crashes", nil, (*parser).oneNode},
	{engine.DoRevive, "revive N", "N restarts from stable storage", nil, (*parser).oneNode},
	{engine.DoJoin, "join N", "a node with the new id N enters the group", electionOnly, (*parser).join},
	{engine.DoDelay, "delay N SECONDS, or delay A->B SECONDS", "slow a node's or a link's messages from now on", nil, (*parser).delay},
	{engine.DoPause, "pause N", "N freezes, and loses nothing", nil, (*parser).oneNode},
	{engine.DoResume, "resume N", "N goes on after a pause", nil, (*parser).oneNode},
	{engine.DoPartition, "partition 1,2 | 3,4,5", "lose the messages that cross between the sides", nil, (*parser).partition},
	{engine.DoHeal, "heal", "end the partition", nil, (*parser).nothing},
	{engine.DoDeliver, "deliver A->B [TYPE] [NTH]", "deliver a message in flight now", nil, (*parser).message},
	{engine.DoDrop, "drop A->B [TYPE] [NTH]", "lose a message in flight", nil, (*parser).message},
	{engine.DoDuplicate, "duplicate A->B [TYPE] [NTH]", "repeat a message in flight", nil, (*parser).message},
	{engine.DoFire, "fire N [TIMER] [RESOURCE]", "make a timer expire now", nil, (*parser).fire},
	{engine.DoSet, "set NAME VALUE", "change a setting from now on", nil, (*parser).set},
	{engine.DoSay, "say TEXT", "show a caption", nil, (*parser).say},
	{engine.DoStep, "step [COUNT]", "run the next events", nil, (*parser).step},
	{engine.DoLoop, "loop", "the lines after this repeat for ever", nil, (*parser).loop},
}

// otherWords are what textbooks and other tools call the verbs, for which spelling would suggest the wrong one.
var otherWords = map[string]engine.Verb{
	"crash": engine.DoKill, "fail": engine.DoKill, "restart": engine.DoRevive, "recover": engine.DoRevive,
	"lose": engine.DoDrop, "split": engine.DoPartition, "freeze": engine.DoPause, "slow": engine.DoDelay,
	"timeout": engine.DoFire, "print": engine.DoSay,
}

// Forms returns the actions that can apply to an algorithm.
func Forms(a *engine.Algorithm) []Form {
	family := a.Family()
	return slices.DeleteFunc(slices.Clone(forms), func(f Form) bool { return !f.suits(family) })
}

func (f Form) suits(family engine.Family) bool {
	return f.only == nil || slices.Contains(f.only, family)
}

func verbNames(forms []Form) []string {
	return namesOf(forms, func(f Form) string { return string(f.Verb) })
}

func resourceNames(resources []engine.Resource) []string {
	if resources[0].Name == "" {
		return nil
	}
	return namesOf(resources, func(r engine.Resource) string { return r.Name })
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

func settingName(s *engine.Setting) string { return s.Name }
