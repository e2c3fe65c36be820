package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"conclave/engine"
	"conclave/engine/suggest"
)

// errShape stands for an action with words missing or left over. Its message becomes the action's usage.
var errShape = errors.New("wrong shape")

const atomicWord = "atomic"

// link matches "1->2" and the arrows that editors and keyboards make of it.
var link = regexp.MustCompile(`^([^\s>→⟶➔➜⇒=–—−-]+)\s*(?:[-–—−=]*\s?>|[→⟶➔➜⇒]|to\s)\s*(\S+)\s*(.*)$`)

func (*parser) nothing(_ *engine.Action, rest string) error {
	if rest != "" {
		return errShape
	}
	return nil
}

// node reads the node that an action starts with, and returns what follows.
func (p *parser) node(a *engine.Action, text string) (rest string, err error) {
	word, rest := cutWord(text)
	if word == "" {
		return "", errShape
	}
	a.Node, err = member(word, p.nodes)
	return rest, err
}

func (p *parser) oneNode(a *engine.Action, text string) error {
	rest, err := p.node(a, text)
	return cmp.Or(err, p.nothing(a, rest))
}

func (p *parser) join(a *engine.Action, text string) (err error) {
	word, rest := cutWord(text)
	if word == "" || rest != "" {
		return errShape
	}
	switch a.Node, err = parseID(word); {
	case err != nil:
		return err
	case slices.Contains(p.setup.Nodes, a.Node):
		return fmt.Errorf("node %v is in the group from the start: join takes a new id, and revive restarts a node", a.Node)
	case !p.nodes.Has(a.Node) && p.nodes.Len() >= engine.MaxNodes:
		return fmt.Errorf("a run has at most %d nodes", engine.MaxNodes)
	}
	return nil
}

func (p *parser) request(a *engine.Action, text string) error {
	rest, err := p.node(a, text)
	words := strings.Fields(rest)
	if i := slices.IndexFunc(words, isAtomic); i >= 0 {
		a.Atomic, words = true, slices.Delete(words, i, i+1)
	}
	return cmp.Or(err, p.resource(a, strings.Join(words, " "), atomicWord))
}

func isAtomic(word string) bool { return strings.EqualFold(word, atomicWord) }

func (p *parser) release(a *engine.Action, text string) error {
	rest, err := p.node(a, text)
	return cmp.Or(err, p.resource(a, rest))
}

// resource reads an optional resource. The other words are what else could have been meant in its place.
func (p *parser) resource(a *engine.Action, name string, others ...string) error {
	if name == "" {
		return nil
	}
	names := resourceNames(p.setup.Resources)
	if i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, resourceName(name)) }); i >= 0 {
		a.Resource = names[i]
		return nil
	}
	if names == nil {
		return fmt.Errorf("%.40q is not understood: a resource would go there, and this scenario names no resources", name)
	}
	return suggest.Unknown("resource", name, append(names, others...))
}

func (p *parser) fire(a *engine.Action, text string) error {
	rest, err := p.node(a, text)
	if err != nil || rest == "" {
		return err
	}
	timer, resource := cutWord(rest)
	timers := p.setup.Algorithm.TimerNames()
	i, err := suggest.Find("timer", timer, timers)
	if err == nil && p.resource(a, resource) == nil {
		a.Name = timers[i]
		return nil
	}
	if p.resource(a, rest) == nil {
		return nil
	}
	return cmp.Or(err, p.resource(a, resource))
}

// link reads the link that an action starts with, and returns what follows.
func (p *parser) link(a *engine.Action, text string) (rest string, err error) {
	parts := link.FindStringSubmatch(narrow(text))
	if parts == nil {
		return "", errShape
	}
	a.Link = true
	if a.Node, err = member(parts[1], p.nodes); err != nil {
		return "", err
	}
	if a.To, err = member(parts[2], p.nodes); err == nil && a.Node == a.To {
		err = fmt.Errorf("there is no link from %v to itself: a node handles its own messages at once", a.To)
	}
	return parts[3], err
}

func (p *parser) delay(a *engine.Action, text string) error {
	rest, err := p.link(a, text)
	if !a.Link && !strings.Contains(text, "->") {
		rest, err = p.node(a, text)
	}
	if err != nil {
		return err
	}
	if len(strings.Fields(rest)) != 1 {
		return errShape
	}
	if a.Length, err = parseTime(rest); err != nil {
		return fmt.Errorf("a delay is in seconds: %w", err)
	}
	return nil
}

func (p *parser) message(a *engine.Action, text string) error {
	rest, err := p.link(a, text)
	if err != nil {
		return err
	}
	word, after := cutWord(rest)
	if word != "" && !unicode.IsDigit(rune(word[0])) {
		types := p.setup.Algorithm.MessageNames()
		i, err := suggest.Find("message type", word, types)
		if err != nil {
			return err
		}
		a.Name = types[i]
		word, after = cutWord(after)
	}
	if word == "" || after != "" {
		return p.nothing(a, after)
	}
	nth, err := whole("a message's place among those in flight", word, 1, math.MaxInt32)
	a.Skip = int(nth) - 1
	return err
}

func (p *parser) partition(a *engine.Action, text string) error {
	var all []string
	for side := range strings.SplitSeq(narrow(text), "|") {
		items := listed(side)
		if len(items) == 0 || len(all) > engine.MaxNodes {
			return errShape
		}
		ids, err := parseIDs(items)
		if err != nil {
			return err
		}
		a.Sides, all = append(a.Sides, ids), append(all, items...)
	}
	_, err := parseIDs(all)
	return err
}

// checkSides checks a partition against the nodes that are known by now.
func (p *parser) checkSides(a engine.Action) error {
	for _, id := range slices.Concat(a.Sides...) {
		if !p.nodes.Has(id) {
			return noSuchNode(id, p.nodes)
		}
	}
	if len(a.Sides) == 1 && len(a.Sides[0]) == p.nodes.Len() {
		return errors.New("all the nodes are on one side: put a | between the sides")
	}
	return nil
}

func (p *parser) set(a *engine.Action, text string) (err error) {
	name, value := CutSetting(text)
	if value == "" {
		return errShape
	}
	a.Setting, a.Value, err = p.setup.Algorithm.ParseSetting(name, value)
	return err
}

// CutSetting splits "NAME VALUE", "NAME=VALUE" or "NAME: VALUE".
func CutSetting(text string) (name, value string) {
	text = strings.TrimSpace(narrow(text))
	if i := strings.IndexAny(text, " \t=:"); i >= 0 {
		return text[:i], strings.TrimLeft(text[i:], " \t=:")
	}
	return text, ""
}

func (*parser) say(a *engine.Action, text string) (err error) {
	if text == "" {
		return errShape
	}
	a.Text, err = prose("caption", text)
	return err
}

func (*parser) step(a *engine.Action, text string) error {
	count, err := whole("a count of steps", cmp.Or(text, "1"), 0, math.MaxInt32)
	a.Count = int(count)
	return err
}

func (p *parser) loop(a *engine.Action, text string) error {
	if p.looped {
		return errors.New("a script has only one loop: the lines after the first already repeat for ever")
	}
	return p.nothing(a, text)
}
