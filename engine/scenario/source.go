// Package scenario reads and writes scenario files and the action language. It checks all that the engine trusts.
package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"conclave/engine"
	"conclave/engine/files"
)

// The limits of a scenario.
const (
	MaxFileSize = 32 << 20
	MaxActions  = 500_000
	MaxText     = 2000 // characters in a title or a caption
	maxClock    = 1_000_000_000_000

	maxNameLength = 40 // of a resource
	maxLines      = 4 * MaxActions
	maxYAMLSize   = 8 << 20
	maxMarks      = 500_000
	maxNesting    = 16
	maxAliases    = 2 * engine.MaxNodes
	maxKeys       = 4 * engine.MaxNodes
)

// Source is a target that has been read: an algorithm's name, or a file's contents. It is safe for concurrent use.
type Source struct {
	name     string
	mayName  bool                      // it could be an algorithm's name
	document func() (*document, error) // nil if there is no such file
}

// Open reads a target: an algorithm's name, a file, or "-" for stdin. A name wins over a file of the same name.
func Open(target string, stdin io.Reader) (Source, error) {
	if target == "-" {
		return read("standard input", stdin)
	}
	source, err := readFile(target)
	if strings.ContainsAny(target, `./\`) {
		return source, err
	}
	source.name, source.mayName = Clean(target), true
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !strings.Contains(target, ":") {
		source.document = func() (*document, error) { return nil, err }
	}
	return source, nil
}

// FromBytes returns the source of a file's contents. The name is for messages.
func FromBytes(name string, data []byte) Source {
	name = Clean(name)
	return Source{name: name, document: sync.OnceValues(func() (*document, error) { return parseDocument(name, data) })}
}

// Named returns the source of an algorithm's name. It touches no file.
func Named(algorithm string) Source { return Source{name: Clean(algorithm), mayName: true} }

// Name returns the target as messages name it.
func (s Source) Name() string { return s.name }

func readFile(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, unreadable(path, err)
	}
	defer file.Close()
	return read(path, file)
}

func read(name string, from io.Reader) (Source, error) {
	data, err := io.ReadAll(io.LimitReader(from, MaxFileSize+1))
	if err != nil {
		return Source{}, unreadable(name, err)
	}
	return FromBytes(name, data), nil
}

func unreadable(name string, err error) error {
	return fmt.Errorf("cannot read %s: %w", Clean(name), files.Cause(err))
}

// place is where something was written: a line of a file, a whole file, or a flag.
type place struct {
	name string
	line int
}

func (p place) String() string {
	if p.line == 0 {
		return p.name
	}
	return fmt.Sprintf("%s:%d", p.name, p.line)
}

// wrap puts the place before an error, if there is one.
func (p place) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%v: %w", p, err)
}

func (p place) errorf(format string, args ...any) error { return p.wrap(fmt.Errorf(format, args...)) }
