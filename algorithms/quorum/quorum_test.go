package quorum

import (
	"slices"
	"testing"

	"conclave/engine"
)

// TestEverySize leans on the construction: shifts of a difference cover that holds 0 have all four properties.
func TestEverySize(t *testing.T) {
	for n := 1; n <= engine.MaxNodes; n++ {
		cover, covered := differenceCover(n), make([]bool, n)
		for _, a := range cover {
			for _, b := range cover {
				covered[(a-b+n)%n] = true
			}
		}
		distinct := len(slices.Compact(slices.Clone(cover))) == len(cover)
		if cover[0] != 0 || !slices.IsSorted(cover) || !distinct || slices.Max(cover) >= n || slices.Contains(covered, false) {
			t.Errorf("%v is no difference cover mod %d", cover, n)
		}
	}
}

func TestFourProperties(t *testing.T) {
	sizes := []int{273, 500, 993, engine.MaxNodes}
	for n := 1; n <= 100; n++ {
		sizes = append(sizes, n)
	}
	all := engine.QuorumProperties{Intersection: true, EqualEffort: true, EqualResponsibility: true, SelfInclusion: true}
	for _, n := range sizes {
		quorums := map[engine.ID]engine.Set{}
		for position, members := range For(n) {
			var quorum engine.Set
			for _, member := range members {
				quorum.Add(engine.ID(member))
			}
			quorums[engine.ID(position)] = quorum
		}
		if got := engine.CheckQuorums(quorums); got != all || len(quorums) != n {
			t.Errorf("N=%d: %d quorums with %+v", n, len(quorums), got)
		}
	}
}

func TestSizes(t *testing.T) {
	for _, row := range []struct{ from, to, most int }{
		{1, 1, 1}, {2, 3, 2}, {4, 7, 3}, {8, 13, 4}, {14, 19, 5}, {20, 20, 6}, {21, 21, 5}, {22, 28, 6},
		{50, 50, 9}, {100, 100, 12}, {500, 500, 27}, {1000, 1000, 39},
	} {
		for n := row.from; n <= row.to; n++ {
			if k := len(For(n)[0]); k > row.most {
				t.Errorf("N=%d: K is %d, want at most %d", n, k, row.most)
			}
		}
	}
}

func TestPlanesAreAsSmallAsCanBe(t *testing.T) {
	for _, q := range []int{2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 17, 19, 23, 25, 27, 29, 31} {
		if k := len(For(q*q + q + 1)[0]); k != q+1 {
			t.Errorf("the plane of order %d has K=%d, want %d", q, k, q+1)
		}
	}
}

func TestSearchFindsTheFirstCover(t *testing.T) {
	for n, want := range map[int][]int{4: {0, 1, 2}, 6: {0, 1, 3}, 13: {0, 1, 3, 9}, 21: {0, 1, 4, 14, 16}, 31: {0, 1, 3, 8, 12, 18}} {
		if got := differenceCover(n); !slices.Equal(got, want) {
			t.Errorf("N=%d: the cover is %v, want %v", n, got, want)
		}
	}
}

func BenchmarkEverySize(b *testing.B) {
	for b.Loop() {
		for n := 1; n <= engine.MaxNodes; n++ {
			For(n)
		}
	}
}
