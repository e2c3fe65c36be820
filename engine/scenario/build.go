package scenario

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"conclave/engine"
)

// Overrides holds the flags that change a target, as they were typed. An empty one was not given.
type Overrides struct {
	Nodes, Seed, Until string
	Set, Do            []string
	Blank              bool // leave the demonstration out
}

// Scenario is a checked setup, with where it came from.
type Scenario struct {
	*engine.Setup
	File          string            // the file's name, or "" if an algorithm was named
	Demonstration bool              // the script is the algorithm's own
	NodesGiven    bool              // the file or a flag chose the nodes
	Given         []*engine.Setting // the settings that the file or a flag chose
	Notes         []string          // what the author should know of how the file was read
}

// Build checks the source with its overrides and returns the scenario. An algorithm that is named with no actions and
// no background load gets its demonstration.
func (s Source) Build(cat engine.Catalogue, o Overrides) (*Scenario, error) {
	doc, algorithm, err := s.resolve(cat)
	if err != nil {
		return nil, err
	}
	b := builder{Scenario: &Scenario{File: doc.name, Notes: doc.notes}, catalogue: cat, values: maps.Clone(doc.values)}
	for key, text := range map[string]string{"nodes": o.Nodes, "seed": o.Seed, "until": o.Until} {
		if text != "" {
			b.values[key] = typed(place{name: "--" + key}, text)
		}
	}
	if err := b.readNodes(algorithm); err != nil {
		return nil, err
	}
	if err := b.readKeys(); err != nil {
		return nil, err
	}
	if err := b.readSettingFlags(o.Set); err != nil {
		return nil, err
	}
	if doc.name == "" && len(o.Do) == 0 && !o.Blank && !b.Settings.Loaded() && algorithm.Demo != nil {
		err = b.demonstrate()
	} else {
		b.Script, err = parseScript(slices.Concat(doc.script, flagLines(o.Do)), b.Setup)
	}
	if err != nil {
		return nil, err
	}
	if err := b.readLesson(doc, cat); err != nil {
		return nil, err
	}
	if err := b.checkCaptions(o); err != nil {
		return nil, err
	}
	return b.Scenario, nil
}

// resolve returns the source's document and algorithm. The document of an algorithm's name is empty.
func (s Source) resolve(cat engine.Catalogue) (*document, *engine.Algorithm, error) {
	if s.mayName || s.document == nil {
		if algorithm, err := cat.Find(s.name); err == nil || s.document == nil {
			return &document{values: map[string]*value{}}, algorithm, err
		}
	}
	doc, err := s.document()
	if err != nil {
		return nil, nil, err
	}
	if err := doc.checkKeys(cat); err != nil {
		return nil, nil, err
	}
	v := doc.values["algorithm"]
	if v == nil {
		return nil, nil, place{doc.name, 1}.errorf("no algorithm is named: add a line such as \"algorithm: %s\"", cat[0].Name)
	}
	name, err := v.single("algorithm")
	if err != nil {
		return nil, nil, err
	}
	algorithm, err := cat.Find(narrow(name))
	return doc, algorithm, v.wrap(err)
}

func flagLines(actions []string) []line {
	lines := make([]line, len(actions))
	for i, text := range actions {
		lines[i] = line{place{name: fmt.Sprintf("--do %.40q", text)}, text}
	}
	return lines
}

type builder struct {
	*Scenario
	catalogue engine.Catalogue
	values    map[string]*value
	nodes     engine.Set
}

func (b *builder) readNodes(a *engine.Algorithm) (err error) {
	nodes, v := engine.Numbered(a.Nodes), b.values["nodes"]
	if b.NodesGiven = v != nil; v != nil && v.shape == scalar {
		nodes, err = ParseNodes(v.text)
		err = v.wrap(err)
	} else if v != nil {
		nodes, err = v.ids("nodes")
	}
	if err == nil {
		b.Setup, b.nodes = engine.NewSetup(a, nodes), engine.SetOf(nodes...)
	}
	return err
}

func (v *value) ids(what string) ([]engine.ID, error) {
	words, err := v.words(what)
	if err != nil {
		return nil, err
	}
	ids, err := parseIDs(words)
	return ids, v.wrap(err)
}

func (b *builder) readKeys() error {
	readers := map[string]func(*value) error{
		"title": singly("title", b.readTitle), "seed": singly("seed", b.readSeed), "until": singly("until", b.readUntil),
		"set": b.readSettings, "clocks": b.readClocks, "quorums": b.readQuorums, "leader": singly("leader", b.readLeader),
		"tree": b.readTree, "resources": b.readResources,
	}
	for _, key := range keys {
		v, read := b.values[key], readers[key]
		if v == nil || read == nil {
			continue
		}
		if !applies(key, b.Algorithm) {
			b.Notes = append(slices.Clip(b.Notes), fmt.Sprintf("%v: %s has no %s, so this key changes nothing", v.place, b.Algorithm.FullName(), key))
			continue
		}
		if err := read(v); err != nil {
			return err
		}
	}
	return nil
}

// applies reports whether a key means anything to an algorithm.
func applies(key string, a *engine.Algorithm) bool {
	switch key {
	case "quorums":
		return a.Quorums != nil
	case "leader":
		return a.Leader != nil || a.Family() == engine.Election
	case "tree":
		return a.Tree
	case "resources":
		return a.Family() == engine.MutualExclusion
	}
	return true
}

// singly makes the reader of a key that has a single value.
func singly(what string, read func(text string) error) func(*value) error {
	return func(v *value) error {
		text, err := v.single(what)
		if err != nil {
			return err
		}
		return v.wrap(read(text))
	}
}

func (b *builder) readTitle(text string) (err error) {
	b.Title, err = prose("title", text)
	return err
}

func (b *builder) readSeed(text string) (err error) {
	b.Seed, err = whole("the seed", text, 0, math.MaxUint64)
	return err
}

func (b *builder) readUntil(text string) (err error) {
	if b.Until, err = parseTime(text); err != nil {
		return fmt.Errorf("the end time is in seconds: %w", err)
	}
	return nil
}

func (b *builder) readLeader(text string) (err error) {
	if !slices.Contains([]string{"none", "nobody"}, strings.ToLower(strings.TrimSpace(text))) {
		b.Leader, err = member(text, b.nodes)
		return err
	}
	b.Leader = engine.Nobody
	return nil
}

func (b *builder) readSettings(v *value) error {
	pairs, err := v.entries("set", "{delay: 2, fifo: false}")
	for _, p := range pairs {
		before := len(b.Given)
		if err := singly(fmt.Sprintf("%.40q", p.key.text), func(text string) error { return b.set(p.key.text, text) })(p.value); err != nil {
			return err
		}
		if len(b.Given) == before {
			return p.key.errorf("%s is set twice", Clean(p.key.text))
		}
	}
	return err
}

func (b *builder) readSettingFlags(flags []string) error {
	for _, flag := range flags {
		at := place{name: fmt.Sprintf("--set %.40s", Clean(flag))}
		name, text := CutSetting(flag)
		if text == "" {
			return at.errorf("write --set NAME=VALUE, such as --set delay=2")
		}
		if err := b.set(name, text); err != nil {
			return at.wrap(err)
		}
	}
	return nil
}

func (b *builder) set(name, text string) error {
	if key := strings.ToLower(name); slices.Contains([]string{"nodes", "seed", "until"}, key) {
		return fmt.Errorf("%s is no setting: it has a key of its own, and the flag --%[1]s", key)
	}
	if owner := b.catalogue.WithSetting(name); owner != nil && !b.Algorithm.HasSetting(name) {
		return fmt.Errorf("%s has no setting %q, which is for algorithms such as %s: \"conclave list %[1]s\" shows its own",
			b.Algorithm.FullName(), name, owner.Name)
	}
	setting, value, err := b.Algorithm.ParseSetting(name, narrow(text))
	if err != nil {
		return err
	}
	if b.Settings = b.Settings.With(setting, value); !slices.Contains(b.Given, setting) {
		b.Given = append(b.Given, setting)
	}
	return nil
}
