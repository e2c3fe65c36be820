package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"conclave/engine/scenario"
	"conclave/engine/suggest"
	"conclave/tui/lessons"
)

// openTarget reads a built-in lesson, or any other target.
func openTarget(target string, stdin io.Reader) (scenario.Source, error) {
	if lesson, found := lessons.Find(target); found {
		return lesson.Source(), nil
	}
	return scenario.Open(target, stdin)
}

// isBuiltIn reports whether a target is an algorithm or a lesson.
func (p *Program) isBuiltIn(target string) bool {
	_, unknown := p.Catalogue.Find(target)
	_, isLesson := lessons.Find(target)
	return unknown == nil || isLesson
}

func (p *Program) builtInNames() []string { return slices.Concat(p.Catalogue.Names(), lessons.Names()) }

// suggestLesson mends the error of a target that names nothing, if it is nearer to a lesson than to any algorithm.
func (p *Program) suggestLesson(target string, err error) error {
	if p.isBuiltIn(target) || isFile(target) {
		return err
	}
	if nearest, near := suggest.Nearest(target, p.builtInNames()); near && slices.Contains(lessons.Names(), nearest) {
		return suggest.Unknown("lesson", target, lessons.Names())
	}
	return err
}

func listLessons(table io.Writer) {
	fmt.Fprintln(table, "\nLessons, in order: \"conclave NAME\" opens one")
	for _, l := range lessons.All() {
		fmt.Fprintf(table, "  %s\t%s\n", l.Name, l.Summary())
	}
}

func lessonCompletions() (names []string) {
	for _, l := range lessons.All() {
		names = append(names, cobra.CompletionWithDesc(l.Name, "lesson: "+l.Summary()))
	}
	return names
}
