// Package claim reads and judges statements about a run, such as "inside = 2; sent REPLY <= 4". They are what a
// lesson's captions expect, and the goals of its challenge.
package claim

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
	"conclave/engine/suggest"
)

// Claims is some statements that must all hold.
type Claims []statement

type statement struct {
	text, subject string
	fact          *Fact
	about         about
	relation      string
	values        []string
}

var shape = regexp.MustCompile(`^([^<>=!]+?) *(<=|>=|!=|==?|<|>| has ) *(.+)$`)

// Parse reads statements that are separated by semicolons, and checks that they could hold in a run of the setup.
func Parse(text string, setup *engine.Setup) (Claims, error) {
	var claims Claims
	for part := range strings.SplitSeq(text, ";") {
		s, err := parseStatement(strings.TrimSpace(part), setup)
		if err != nil {
			return nil, err
		}
		claims = append(claims, s)
	}
	return claims, nil
}

func parseStatement(text string, setup *engine.Setup) (statement, error) {
	// The arrow of a link is no relation.
	parts := shape.FindStringSubmatch(strings.ReplaceAll(text, "->", "→"))
	if parts == nil {
		return statement{}, fmt.Errorf("cannot read %.60q: write a fact, one of = != < <= > >= has, and a value, as in \"inside = 2\"", text)
	}
	s := statement{text: text, subject: strings.ReplaceAll(parts[1], "→", "->"), relation: strings.Replace(strings.TrimSpace(parts[2]), "==", "=", 1)}
	words := strings.Fields(s.subject)
	i, err := suggest.Find("fact", words[0], factNames())
	if err != nil {
		return s, err
	}
	s.fact = &Facts[i]
	if s.about, err = s.fact.parseAbout(words[1:], setup); err != nil {
		return s, err
	}
	return s, s.parseValues(parts[3], setup)
}

func (s *statement) parseValues(text string, setup *engine.Setup) error {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,(){}[]", r) })
	switch numeric := s.fact.kind == number; {
	case numeric && (s.relation == "has" || len(words) != 1):
		return fmt.Errorf("%s is one number: compare it with = != < <= > or >=", s.fact.Name)
	case !numeric && strings.ContainsAny(s.relation, "<>"):
		return fmt.Errorf("%s is not a number: compare it with = != or has", s.fact.Name)
	case !numeric && len(words) == 1 && words[0] == none && s.relation != "has":
		return nil
	case len(words) == 0:
		return errors.New("a value is missing")
	}
	for _, word := range words {
		value, err := s.fact.kind.parse(word, setup)
		if err != nil {
			return err
		}
		s.values = append(s.values, value)
	}
	return nil
}

const none = "none"

// Check returns nil if every statement holds in a run that keeps its detail, or else says what is so instead.
func (c Claims) Check(sim *engine.Sim) error {
	for _, s := range c {
		if actual := s.read(sim); !s.holds(actual) {
			return fmt.Errorf("%q is false at time %v: %s is %s", s.text, sim.Now(), s.subject, cmp.Or(strings.Join(actual, ", "), none))
		}
	}
	return nil
}

func (s statement) read(sim *engine.Sim) []string {
	if s.about.node != engine.Nobody && !sim.Has(s.about.node) { // it has yet to join
		return nil
	}
	return s.fact.read(sim, s.about)
}

func (s statement) holds(actual []string) bool {
	switch {
	case s.fact.kind == number:
		return len(actual) == 1 && compares(actual[0], s.relation, s.values[0])
	case s.relation == "has":
		return !slices.ContainsFunc(s.values, func(value string) bool { return !slices.Contains(actual, value) })
	case s.fact.kind == sequence:
		return slices.Equal(actual, s.values) == (s.relation == "=")
	}
	return slices.Equal(slices.Sorted(slices.Values(actual)), slices.Sorted(slices.Values(s.values))) == (s.relation == "=")
}

// compares relates two numbers that are known to be well written.
func compares(left, relation, right string) bool {
	a, _ := strconv.ParseFloat(left, 64)
	b, _ := strconv.ParseFloat(right, 64)
	return map[string]bool{"=": a == b, "!=": a != b, "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[relation]
}
