// Package check tries every ordering of an algorithm's events within bounds, and turns a violation into a run.
//
// A model (model.go) gives each distinct node state, message and link content a small number, and remembers what each
// handler did, so that a state of the whole system is a row of numbers and a step is a few look-ups. Each strategy has
// its own file: reduced.go tries for a quick proof, breadth.go visits every state, cycles.go looks for fair cycles, and
// random.go samples runs. docs/checking.md says why the reductions are sound.
package check
