// Package lessons holds the built-in lessons. Each is a scenario file, named for its place in the course and for the
// lesson: 01-clocks.yaml.
package lessons

import (
	"embed"
	"io/fs"
	"slices"
	"strings"

	"conclave/engine/scenario"
)

//go:embed *.yaml
var files embed.FS

// Lesson is a built-in lesson.
type Lesson struct {
	Name string
	Text []byte
}

// All returns the lessons in the order of the course.
func All() (all []Lesson) {
	paths, _ := fs.Glob(files, "*.yaml") // the files are in the program, so nothing here can fail
	for _, path := range paths {
		text, _ := files.ReadFile(path)
		_, name, _ := strings.Cut(strings.TrimSuffix(path, ".yaml"), "-")
		all = append(all, Lesson{name, text})
	}
	return all
}

// Names returns the lessons' names, in order.
func Names() (names []string) {
	for _, l := range All() {
		names = append(names, l.Name)
	}
	return names
}

// Find returns the lesson with a name, in any letter case.
func Find(name string) (Lesson, bool) { return near(name, 0) }

// After returns the lesson that follows a built-in one.
func After(name string) (Lesson, bool) { return near(name, 1) }

func near(name string, offset int) (Lesson, bool) {
	all := All()
	i := slices.IndexFunc(all, func(l Lesson) bool { return strings.EqualFold(l.Name, name) })
	if i < 0 || i+offset == len(all) {
		return Lesson{}, false
	}
	return all[i+offset], true
}

// Source returns the lesson as a target.
func (l Lesson) Source() scenario.Source { return scenario.FromBytes(l.Name, l.Text) }

// Summary returns what the lesson teaches, in a line.
func (l Lesson) Summary() string { return l.Source().Summary() }
