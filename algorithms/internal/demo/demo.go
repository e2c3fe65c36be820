// Package demo helps an algorithm to write its demonstration.
package demo

import (
	"fmt"
	"slices"

	"conclave/engine"
)

// Script is a demonstration being written. Its captions hold for the default delay of 1, so they fall between whole
// seconds, when all the messages of a round have arrived.
type Script struct {
	engine.Demo
}

// Titled starts a script.
func Titled(title string) *Script { return &Script{engine.Demo{Title: title}} }

// Do adds an action.
func (s *Script) Do(format string, args ...any) {
	s.Script = append(s.Script, fmt.Sprintf(format, args...))
}

// Each adds one action for each node, in the order given.
func (s *Script) Each(format string, nodes ...engine.ID) {
	for _, id := range nodes {
		s.Do(format, id)
	}
}

// Say adds a caption at a time in seconds.
func (s *Script) Say(at float64, format string, args ...any) {
	s.Do("at %v say %s", at, fmt.Sprintf(format, args...))
}

// Ranked returns a setup's ids in ascending order.
func Ranked(s *engine.Setup) []engine.ID { return slices.Sorted(slices.Values(s.Nodes)) }

// Messages writes a number of messages in words.
func Messages(n int) string {
	if n == 1 {
		return "1 message"
	}
	return fmt.Sprintf("%d messages", n)
}

// Fitted returns an algorithm's Demo: its own for two nodes or more, and one that suits any algorithm for a lone node.
func Fitted(several func(*engine.Setup) *Script) func(*engine.Setup) engine.Demo {
	return func(setup *engine.Setup) engine.Demo {
		if len(setup.Nodes) > 1 {
			return several(setup).Demo
		}
		verb := engine.DoRequest
		if setup.Algorithm.Family() == engine.Election {
			verb = engine.DoElect
		}
		s := Titled("A node on its own")
		s.Do("%s %v", verb, setup.Nodes[0])
		s.Do("say A lone node has nobody to ask, so it sends no message. The algorithm needs more nodes to show its idea.")
		return s.Demo
	}
}
