package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"conclave/engine"
	"conclave/engine/suggest"
)

// ParseAction reads one line of the action language, and checks that it could apply in a run of the setup.
func ParseAction(line string, setup *engine.Setup) (engine.Action, error) {
	p := newParser(setup)
	a, err := p.action(line)
	if err != nil {
		return engine.Action{}, err
	}
	return a, p.checkSides(a)
}

// parser reads actions, and remembers what the earlier ones allow.
type parser struct {
	setup  *engine.Setup
	family engine.Family
	nodes  engine.Set // those that have joined included
	looped bool
}

func newParser(setup *engine.Setup) *parser {
	p := &parser{setup: setup, family: setup.Algorithm.Family(), nodes: engine.SetOf(setup.Nodes...)}
	for i := range setup.Script {
		p.remember(&setup.Script[i])
	}
	return p
}

func (p *parser) remember(a *engine.Action) {
	p.looped = p.looped || a.Verb == engine.DoLoop
	if a.Verb == engine.DoJoin {
		p.nodes.Add(a.Node)
	}
}

// line is an action as it was written.
type line struct {
	place
	text string
}

// parseScript reads a whole script for a setup that has none.
func parseScript(lines []line, setup *engine.Setup) ([]engine.Action, error) {
	lines, cues, err := takeCues(lines)
	if err != nil {
		return nil, err
	}
	if len(lines) > MaxActions {
		return nil, tooManyActions(lines[MaxActions].place)
	}
	p, script, latest := newParser(setup), make([]engine.Action, len(lines)), engine.Time(0)
	for i, l := range lines {
		a, err := p.action(l.text)
		if err != nil {
			return nil, l.wrap(err)
		}
		if a.Timed && a.At < latest {
			return nil, l.errorf("time goes back: \"at %v\" comes after \"at %v\", and a script runs in order", a.At, latest)
		}
		a.Source, a.Cue, latest = l.String(), cues[i], max(latest, a.At)
		script[i] = a
		p.remember(&a)
	}
	// A partition may name a node that joins later.
	for i := range script {
		if err := p.checkSides(script[i]); err != nil {
			return nil, lines[i].wrap(err)
		}
	}
	return script, nil
}

func tooManyActions(at place) error { return at.errorf("a script has at most %d actions", MaxActions) }

func (p *parser) action(text string) (a engine.Action, err error) {
	verb, rest := cutWord(Clean(text))
	if strings.EqualFold(verb, "at") {
		var when string
		when, rest = cutWord(rest)
		if a.At, err = parseTime(strings.TrimRight(when, ":,")); err != nil {
			return a, fmt.Errorf("\"at\" takes a time in seconds: %w", err)
		}
		a.Timed = true
		verb, rest = cutWord(rest)
	}
	form, err := p.form(strings.TrimSuffix(narrow(verb), ":"))
	if err != nil {
		return a, err
	}
	a.Verb = form.Verb
	if err = form.parse(p, &a, rest); err != nil {
		return a, form.explain(err, rest)
	}
	return a, nil
}

var (
	lateTime     = regexp.MustCompile(`(?i)^(.*?)\s*\b(at\s+[\d.]+)$`)
	severalNodes = regexp.MustCompile(`(?i)^(all|\d+([\s,]+\d+)+)$`)
)

// explain replaces the error about an action's arguments if it can tell what was meant.
func (f Form) explain(err error, arguments string) error {
	typed := strings.TrimSpace(string(f.Verb) + " " + arguments)
	switch late := lateTime.FindStringSubmatch(typed); {
	case late != nil && f.Verb != engine.DoSay:
		return fmt.Errorf("the time comes first: write %.60q", late[2]+" "+late[1])
	case f.Verb != engine.DoPartition && f.Verb != engine.DoSay && strings.Contains(arguments, ";"):
		return fmt.Errorf("cannot read %.60q: each action needs a line, or a --do, of its own", typed)
	case f.Verb != engine.DoDelay && strings.HasPrefix(f.Usage, string(f.Verb)+" N") && severalNodes.MatchString(arguments):
		return fmt.Errorf("cannot read %.60q: write %s, once for each node", typed, f.Usage)
	case errors.Is(err, errShape):
		return fmt.Errorf("cannot read %.60q: write %s", typed, f.Usage)
	}
	return err
}

func (p *parser) form(verb string) (Form, error) {
	i := slices.IndexFunc(forms, func(f Form) bool { return strings.EqualFold(string(f.Verb), verb) })
	switch {
	case verb == "":
		return Form{}, errors.New("an action is missing, such as \"kill 1\"")
	case i < 0 && otherWords[strings.ToLower(verb)] != "":
		return Form{}, suggest.Unknown("action", verb, []string{string(otherWords[strings.ToLower(verb)])})
	case i < 0:
		return Form{}, suggest.Unknown("action", verb, verbNames(Forms(p.setup.Algorithm)))
	case !forms[i].suits(p.family):
		hint := map[engine.Verb]string{engine.DoElect: `: did you mean "request"?`, engine.DoRequest: `: did you mean "elect"?`}
		return Form{}, fmt.Errorf("%q belongs to %v, and %s is for %v%s",
			forms[i].Verb, forms[i].only[0], p.setup.Algorithm.FullName(), p.family, hint[forms[i].Verb])
	}
	return forms[i], nil
}
