package ricartagrawala

import (
	"slices"
	"testing"

	"conclave/engine"
)

func TestEveryDistinctRequestIsKeptInIDOrder(t *testing.T) {
	members, r := engine.SetOf(0, 3, 70, 9), engine.NewRequest
	var d deferrals
	d.add(r(8, 9), members)
	d.clear()
	for _, request := range []engine.Request{r(1, 70), r(5, 3), r(2, 3), r(4, 0), r(5, 3), r(2, 3)} {
		d.add(request, members)
	}
	if got, want := slices.Collect(d.all()), []engine.Request{r(4, 0), r(5, 3), r(2, 3), r(1, 70)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
