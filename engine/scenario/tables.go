package scenario

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"conclave/engine"
)

// byNode reads a table that has at most one entry for each node. It returns the nodes that have none.
func (b *builder) byNode(v *value, what, example string, read func(engine.ID, *value) error) (engine.Set, error) {
	pairs, err := v.entries(what, example)
	missing := b.nodes.Clone()
	for _, p := range pairs {
		id, err := member(p.key.text, b.nodes)
		if err != nil {
			return missing, p.key.errorf("%s: %w", what, err)
		}
		if !missing.Has(id) {
			return missing, p.key.errorf("%s: node %v is given twice", what, id)
		}
		missing.Remove(id)
		if err := read(id, p.value); err != nil {
			return missing, err
		}
	}
	return missing, err
}

// node reads a value that names one of the nodes.
func (b *builder) node(what string, v *value) (engine.ID, error) {
	text, err := v.single(what)
	if err != nil {
		return engine.Nobody, err
	}
	id, err := member(text, b.nodes)
	if err != nil {
		return id, v.errorf("%s: %w", what, err)
	}
	return id, nil
}

func (b *builder) readClocks(v *value) error {
	b.Clocks = map[engine.ID]uint64{}
	_, err := b.byNode(v, "clocks", "{1: 40, 2: 33}", func(id engine.ID, v *value) error {
		return singly("a clock", func(text string) (err error) {
			b.Clocks[id], err = whole("a clock", text, 0, maxClock)
			return err
		})(v)
	})
	return err
}

// readQuorums accepts quorums that do not meet, since showing what goes wrong with them is a lesson.
func (b *builder) readQuorums(v *value) error {
	missing, err := b.byNode(v, "quorums", "{1: [1, 2], 2: [2, 3], 3: [3, 1]}", func(id engine.ID, v *value) error {
		members, err := v.ids("a quorum")
		b.Quorums[id] = engine.SetOf(members...)
		if strangers := b.Quorums[id].Minus(b.nodes); !strangers.Empty() {
			return v.errorf("the quorum of %v: %w", id, noSuchNode(strangers.Max(), b.nodes))
		}
		return err
	})
	if err == nil && !missing.Empty() {
		return v.errorf("quorums: each of the %d nodes needs one, and there is none for %v", len(b.Nodes), missing)
	}
	return err
}

func (b *builder) readTree(v *value) error {
	b.Tree = map[engine.ID]engine.ID{}
	roots, err := b.byNode(v, "tree", "{2: 1, 3: 1}", func(child engine.ID, v *value) error {
		parent, err := b.node("the parent of "+child.String(), v)
		if err != nil {
			return err
		}
		path := []engine.ID{child}
		for above, has := parent, true; has; above, has = b.Tree[above] {
			if path = append(path, above); above == child {
				return v.errorf("tree: the parents go round in a circle: %.80s", engine.Join(path, " -> "))
			}
		}
		b.Tree[child] = parent
		return nil
	})
	if err == nil && roots.Len() > 1 {
		return v.errorf("tree: %v have no parent, and only the root may have none", roots)
	}
	return err
}

func (b *builder) readResources(v *value) error {
	pairs, err := v.entries("resources", "{printer: 1, disk: 2}")
	if err != nil || len(pairs) == 0 {
		return err
	}
	if len(pairs) > engine.MaxResources {
		return v.errorf("a run has at most %d resources, and this has %d", engine.MaxResources, len(pairs))
	}
	b.Resources = nil
	for _, p := range pairs {
		name := resourceName(p.key.text)
		switch {
		case name == "" || utf8.RuneCountInString(name) > maxNameLength:
			return p.key.errorf("a resource's name has from 1 to %d characters", maxNameLength)
		case slices.ContainsFunc(strings.Fields(name), isAtomic):
			return p.key.errorf("%q is a word of the request action, so it cannot be in a resource's name", atomicWord)
		case slices.ContainsFunc(b.Resources, func(r engine.Resource) bool { return strings.EqualFold(r.Name, name) }):
			return p.key.errorf("the resource %q is given twice", name)
		}
		home, err := b.node("the home of "+name, p.value)
		if err != nil {
			return err
		}
		b.Resources = append(b.Resources, engine.Resource{Name: name, Home: home})
	}
	return nil
}

// resourceName gives the ways of typing one name the same spelling.
func resourceName(text string) string {
	return norm.NFC.String(strings.Join(strings.Fields(Clean(text)), " "))
}
