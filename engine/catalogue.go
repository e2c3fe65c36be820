package engine

import (
	"slices"
	"strings"

	"conclave/engine/suggest"
)

// Catalogue is the algorithms that a program offers, each variant after its algorithm.
type Catalogue []*Algorithm

// Names returns every full name.
func (c Catalogue) Names() []string {
	names := make([]string, len(c))
	for i, a := range c {
		names[i] = a.FullName()
	}
	return names
}

// Find returns the algorithm with a full name, in any letter case.
func (c Catalogue) Find(name string) (*Algorithm, error) {
	i, err := suggest.Find("algorithm", strings.ReplaceAll(name, " ", ""), c.Names())
	if err != nil {
		return nil, err
	}
	return c[i], nil
}

// WithSetting returns the first algorithm that has a setting, or nil.
func (c Catalogue) WithSetting(name string) *Algorithm {
	if i := slices.IndexFunc(c, func(a *Algorithm) bool { return a.HasSetting(name) }); i >= 0 {
		return c[i]
	}
	return nil
}
