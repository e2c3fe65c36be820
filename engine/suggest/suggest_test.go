package suggest

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	names := []string{"maekawa", "maekawa:no-inquire", "ricart-agrawala", "ring"}
	if i, err := Find("algorithm", " RING ", names); i != 3 || err != nil {
		t.Errorf("got %d, %v", i, err)
	}
	for typed, want := range map[string]string{
		"meakawa":    `did you mean "maekawa"?`,
		"irgn":       `did you mean "ring"?`,
		"ricart":     `did you mean "ricart-agrawala"?`,
		"paxos":      "of maekawa, maekawa:no-inquire, ricart-agrawala, ring",
		"\x1b[2Jabc": `"\x1b[2Jabc"`,
	} {
		if _, err := Find("algorithm", typed, names); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %s", typed, err, want)
		}
	}
}
