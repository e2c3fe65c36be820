package suzukikasami

import (
	"testing"

	"conclave/engine"
)

func TestListStaysShort(t *testing.T) {
	var numbers tally
	for _, id := range []engine.ID{9, 2, 3, 4, 5, 6, 7, 8} {
		numbers.set(id, int(id)%3+1)
	}
	for n, want := range map[int]string{4: "[0 3 1 2]", 1000: "{2:3 3:1 4:2 5:3 6:1 7:2 and 2 more}"} {
		if got := numbers.list(engine.SetOf(engine.Numbered(n)...)); got != want {
			t.Errorf("N=%d: %s, want %s", n, got, want)
		}
	}
}
