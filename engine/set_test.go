package engine

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"conclave/engine/plain"
)

func TestSetAgreesWithAList(t *testing.T) {
	id := rapid.Map(rapid.OneOf(rapid.IntRange(0, 200), rapid.IntRange(62, 66)), func(n int) ID { return ID(n) })
	rapid.Check(t, func(t *rapid.T) {
		a, b, x := rapid.SliceOf(id).Draw(t, "a"), rapid.SliceOf(id).Draw(t, "b"), id.Draw(t, "x")
		check := func(name string, got Set, keep func(ID) bool) {
			var want []ID
			highest := Nobody
			for id := range ID(201) {
				if keep(id) {
					want, highest = append(want, id), id
				}
				if got.Has(id) != keep(id) {
					t.Fatalf("%s is wrong about %v", name, id)
				}
			}
			if !slices.Equal(got.IDs(), want) || got.Len() != len(want) || got.Empty() != (want == nil) || got.Max() != highest {
				t.Fatalf("%s is %v, not %v", name, got.IDs(), want)
			}
			if !bytes.Equal(plain.Encode(nil, &got), plain.Encode(nil, new(SetOf(want...)))) {
				t.Fatalf("%s does not look like an equal set", name)
			}
		}
		inA, inB := func(id ID) bool { return slices.Contains(a, id) }, func(id ID) bool { return slices.Contains(b, id) }
		set := SetOf(a...)
		check("minus", set.Minus(SetOf(b...)), func(id ID) bool { return inA(id) && !inB(id) })
		check("shared", set.Shared(SetOf(b...)), func(id ID) bool { return inA(id) && inB(id) })
		check("above", set.Above(x), func(id ID) bool { return inA(id) && id > x })
		check("below", set.Below(x), func(id ID) bool { return inA(id) && id < x })
		if set.Rank(x) != set.Below(x).Len() {
			t.Fatalf("%v has the rank %d in %v", x, set.Rank(x), set)
		}
		set.AddAll(SetOf(b...))
		set.Remove(x)
		set.Remove(Nobody)
		check("changed", set, func(id ID) bool { return (inA(id) || inB(id)) && id != x })
	})
}
