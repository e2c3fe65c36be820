package claim

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/suggest"
)

// kind is what a fact's values are.
type kind uint8

const (
	number kind = iota
	nodes
	sequence // of nodes
	properties
	state
	yesOrNo
)

// parse returns a value in the spelling that facts give it.
func (k kind) parse(word string, setup *engine.Setup) (string, error) {
	switch k {
	case number:
		if n, err := strconv.ParseFloat(word, 64); err != nil || math.IsNaN(n) {
			return "", fmt.Errorf("%.24q is not a number", word)
		}
		return word, nil
	case properties:
		return among("property", word, words(append(setup.Algorithm.Family().Properties(), engine.Starvation)))
	case state:
		return among("state", word, stateNames(setup.Algorithm))
	case yesOrNo:
		return among("answer", word, []string{"yes", "no"})
	default:
		id, err := parseNode(word, setup)
		return id.String(), err
	}
}

func among(what, word string, names []string) (string, error) {
	i, err := suggest.Find(what, word, names)
	if err != nil {
		return "", err
	}
	return names[i], nil
}

func stateNames(a *engine.Algorithm) []string {
	if a.Family() == engine.Election {
		names := []string{engine.DownState}
		for s := range engine.State(max(len(a.Phases), int(engine.FirstPhase))) {
			names = append(names, a.StateName(s))
		}
		return names
	}
	return append(words([]engine.Phase{engine.Idle, engine.Waiting, engine.Inside}), engine.DownState)
}

func parseNode(word string, setup *engine.Setup) (engine.ID, error) {
	known := engine.SetOf(setup.Nodes...)
	for i := range setup.Script {
		if a := &setup.Script[i]; a.Verb == engine.DoJoin {
			known.Add(a.Node)
		}
	}
	for id := range known.All() {
		if id.String() == word {
			return id, nil
		}
	}
	return engine.Nobody, fmt.Errorf("%.24q is none of the nodes %v", word, known)
}

// about is what follows a fact's name: a node, or a link and a message type.
type about struct {
	node, to engine.ID
	message  string
}

func (f *Fact) parseAbout(given []string, setup *engine.Setup) (a about, err error) {
	a = about{node: engine.Nobody, to: engine.Nobody}
	misread := fmt.Errorf("write %q before the relation", f.Usage())
	for word := range strings.FieldsSeq(f.Takes) {
		switch {
		case len(given) == 0 && word == takesNode:
			return a, misread
		case len(given) == 0:
			continue
		case word == takesNode:
			a.node, err = parseNode(given[0], setup)
		case word == takesType:
			a.message, err = among("message type", given[0], setup.Algorithm.MessageNames())
		default:
			from, to, isLink := strings.Cut(given[0], "->")
			if !isLink {
				continue
			}
			if a.node, err = parseNode(from, setup); err == nil {
				a.to, err = parseNode(to, setup)
			}
		}
		if given = given[1:]; err != nil {
			return a, err
		}
	}
	if len(given) > 0 {
		return a, misread
	}
	return a, nil
}

func words[T any](values []T) []string {
	return wordsOf(values, func(value T) string { return fmt.Sprint(value) })
}

func wordsOf[T any](values []T, word func(T) string) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = word(value)
	}
	return all
}
