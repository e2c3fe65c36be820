package plain

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

type label struct{ text string }

func (l *label) String() string { return l.text }

type sample struct {
	number int
	lists  [][]int
	table  map[string][]float64
	named  fmt.Stringer
	pair   [2]*bool
	next   *sample
}

func newSample() *sample {
	return &sample{
		number: 1, lists: [][]int{{1}, {2, 3}}, table: map[string][]float64{"a": {1}, "b": {2}, "c": nil},
		named: &label{"x"}, pair: [2]*bool{new(true)}, next: &sample{number: 2},
	}
}

func TestAChangeShowsInTheEncodingAndNotInAClone(t *testing.T) {
	for name, change := range map[string]func(*sample){
		"number":    func(s *sample) { s.number++ },
		"element":   func(s *sample) { s.lists[1][0]++ },
		"grouping":  func(s *sample) { s.lists = [][]int{{1, 2}, {3}} },
		"map value": func(s *sample) { s.table["a"][0]++ },
		"map key":   func(s *sample) { delete(s.table, "c") },
		"interface": func(s *sample) { s.named.(*label).text = "y" },
		"array":     func(s *sample) { *s.pair[0] = false },
		"pointer":   func(s *sample) { s.next.number++ },
	} {
		original := newSample()
		before, clone := Encode(nil, original), Clone(original)
		change(original)
		if bytes.Equal(Encode(nil, original), before) {
			t.Errorf("%s: the encoding did not change", name)
		}
		if !bytes.Equal(Encode(nil, clone), before) {
			t.Errorf("%s: the clone changed", name)
		}
	}
}

func TestDataThatIsNotPlainIsNamed(t *testing.T) {
	loop := newSample()
	loop.next = loop
	for want, use := range map[string]func(){
		"refers to itself": func() { Clone(loop) },
		"holds a func()":   func() { Clone(&struct{ f func() }{}) },
		"holds a chan int": func() { Encode(nil, &struct{ c chan int }{}) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			use()
		}()
	}
}

func TestReplaceReachesEveryPlace(t *testing.T) {
	got, want := newSample(), newSample()
	Replace(got, strings.ToUpper)
	Replace(got, func(n int) int { return -n })
	want.number, want.lists, want.next.number = -1, [][]int{{-1}, {-2, -3}}, -2
	want.table, want.named = map[string][]float64{"A": {1}, "B": {2}, "C": nil}, &label{"X"}
	if !bytes.Equal(Encode(nil, got), Encode(nil, want)) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
