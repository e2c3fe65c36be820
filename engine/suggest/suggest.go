// Package suggest finds names as users type them, and offers the nearest valid one when it cannot.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest is as much of a wrong name as is compared and shown.
const longest = 60

// Find returns the position of name among names, in any letter case. The error says what kind of name was wanted
// and offers the nearest.
func Find(kind, name string, names []string) (int, error) {
	name = strings.TrimSpace(name)
	if i := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) }); i >= 0 {
		return i, nil
	}
	return 0, Unknown(kind, name, names)
}

// Unknown returns the error for a name that is not among names.
func Unknown(kind, name string, names []string) error {
	name = fmt.Sprintf("%.*s", longest, name)
	if len(names) == 0 {
		return fmt.Errorf("unknown %s %q: there is none here", kind, name)
	}
	nearest, near := Nearest(name, names)
	if !near && 1 < len(names) && len(names) <= 24 {
		return fmt.Errorf("unknown %s %q: the nearest is %q, of %s", kind, name, nearest, strings.Join(names, ", "))
	}
	return fmt.Errorf("unknown %s %q: did you mean %q?", kind, name, nearest)
}

// Nearest returns the nearest of some names, and whether it is near enough to be what was meant.
func Nearest(name string, names []string) (string, bool) {
	name = fmt.Sprintf("%.*s", longest, name)
	distance := func(known string) int {
		typed, known := strings.ToLower(strings.TrimLeft(name, "-")), strings.ToLower(strings.TrimLeft(known, "-"))
		if typed != "" && strings.HasPrefix(known, typed) || slices.Equal(letters(typed), letters(known)) {
			return 1
		}
		return levenshtein.ComputeDistance(typed, known)
	}
	nearest := slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	return nearest, distance(nearest) <= max(2, len(name)/2)
}

// letters is equal for two words that differ only by swapped letters.
func letters(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
