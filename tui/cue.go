package tui

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/suggest"
)

// Stage finishes a setup that has just been built, with what only the screen knows: it puts this key map's keys in
// place of each "{key COMMAND}", and checks what the captions ask to show.
func (k KeyMap) Stage(setup *engine.Setup) error {
	for i := range setup.Script {
		a := &setup.Script[i]
		if err := k.spell(&a.Text); err != nil {
			return fmt.Errorf("%s: %w", a.Source, err)
		}
		if _, err := readShow(a.Cue, setup); err != nil {
			return err
		}
	}
	if setup.Lesson == nil || setup.Lesson.Challenge == nil {
		return nil
	}
	c := setup.Lesson.Challenge
	if err := cmp.Or(k.spell(&c.Task), k.spell(&c.Hint), k.spell(&c.Moral)); err != nil {
		return fmt.Errorf("%s: challenge: %w", setup.Lesson.Source, err)
	}
	return nil
}

var keyReference = regexp.MustCompile(`\{key +([^{}]*)\}`)

func (k KeyMap) spell(text *string) (err error) {
	if len(k) == 0 || !strings.Contains(*text, "{key") {
		return nil
	}
	var commands, spellings []string
	for b := range k.in(InRun) {
		spelling := k.keyCap(b.Command)
		if b.Key() == "" {
			spelling = fmt.Sprintf("the menu's %q", b.Help)
		}
		commands, spellings = append(commands, string(b.Command)), append(spellings, spelling)
	}
	*text = keyReference.ReplaceAllStringFunc(*text, func(reference string) string {
		name := keyReference.FindStringSubmatch(reference)[1]
		i, unknown := suggest.Find("command", name, commands)
		if bound := k.first(InRun, name); unknown != nil && bound != "" {
			unknown = fmt.Errorf("%q is a key: name its command, as in {key %s}", name, bound)
		}
		err = cmp.Or(err, unknown)
		return spellings[i]
	})
	return err
}

// keyCap returns a command's key as captions write it.
func (k KeyMap) keyCap(command Command) string { return "`" + k.key(command) + "`" }

// readShow returns the changes to the screen that a cue asks for.
func readShow(cue *engine.Cue, setup *engine.Setup) (changes []func(*Model), err error) {
	if cue == nil {
		return nil, nil
	}
	for _, remark := range cue.Show {
		for item := range strings.SplitSeq(remark.Text, ",") {
			change, err := readShowItem(strings.ToLower(strings.TrimSpace(item)), setup)
			if err != nil {
				return nil, fmt.Errorf("%s: show: %w", remark.Source, err)
			}
			changes = append(changes, change)
		}
	}
	return changes, nil
}

func readShowItem(item string, setup *engine.Setup) (func(*Model), error) {
	if word, number, numbered := strings.Cut(item, " "); numbered && (word == "node" || word == "event") {
		n, err := strconv.ParseUint(strings.TrimSpace(number), 10, 31)
		joins := func(a engine.Action) bool { return a.Verb == engine.DoJoin && a.Node == engine.ID(n) }
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s takes a number, not %.24q", word, number)
		case word == "event":
			return func(m *Model) { m.event = int(n) }, nil
		case n > uint64(engine.MaxID) || !slices.Contains(setup.Nodes, engine.ID(n)) && !slices.ContainsFunc(setup.Script, joins):
			return nil, fmt.Errorf("there is no node %d among %v", n, engine.SetOf(setup.Nodes...))
		}
		return func(m *Model) { m.selectNode(engine.ID(n)) }, nil
	}
	names := []string{"zoom", "vectors"}
	changes := []func(*Model){func(m *Model) { m.zoomed = true }, func(m *Model) { m.vectors = true }}
	for _, v := range allViews() {
		if v.fits(setup) {
			names = append(names, strings.TrimPrefix(string(v.command), "show-"))
			changes = append(changes, func(m *Model) { m.raise(m.view(v.command)) })
		}
	}
	i, err := suggest.Find("view", item, names)
	return changes[i], err
}

// followCue sets the panes as the last of some captions to say so wants them.
func (m *Model) followCue(captions []*engine.Action) {
	for _, caption := range slices.Backward(captions) {
		changes, _ := readShow(caption.Cue, m.line.Setup()) // Stage has refused what is unreadable
		if len(changes) == 0 {
			continue
		}
		m.desk, m.event, m.flight = newDesk(), 0, nil
		for _, change := range changes {
			change(m)
		}
		return
	}
}
