package queue

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAscendingQueueMatchesASet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, values := range []int{8, 4 * short} {
		var q Of[int]
		set := map[int]bool{}
		for range 1200 {
			switch item := random.IntN(values); {
			case random.IntN(4) > 0:
				q.Insert(item)
				set[item] = true
			case random.IntN(2) == 0 && len(q) > 0:
				delete(set, q.Pop())
			default:
				q.Remove(item)
				delete(set, item)
			}
			if want := slices.Sorted(maps.Keys(set)); !slices.Equal(q, want) {
				t.Fatalf("the queue is %v, want %v", q, want)
			}
		}
	}
}

func TestArrivalOrder(t *testing.T) {
	var q Of[int]
	for i := range 2 * short {
		q.Push(-i)
	}
	for i := range 2 * short {
		if head := q.Pop(); head != -i {
			t.Fatalf("item %d is %d", i, head)
		}
	}
}
