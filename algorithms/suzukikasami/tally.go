package suzukikasami

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"conclave/engine"
)

// tally is a number for each node, in id order. Ids may be far apart, so it lists only the numbers above 0.
type tally []count

type count struct {
	node   engine.ID
	number int
}

func (t tally) find(id engine.ID) (int, bool) {
	return slices.BinarySearchFunc(t, id, func(c count, id engine.ID) int { return int(c.node - id) })
}

func (t tally) of(id engine.ID) int {
	if i, found := t.find(id); found {
		return t[i].number
	}
	return 0
}

func (t *tally) set(id engine.ID, number int) {
	switch i, found := t.find(id); {
	case found && number == 0:
		*t = slices.Delete(*t, i, i+1)
	case found:
		(*t)[i].number = number
	case number > 0:
		*t = slices.Insert(*t, i, count{id, number})
	}
}

func (t tally) pack() engine.Payload {
	packed := engine.Payload{Numbers: make([]int, len(t))}
	for i, c := range t {
		packed.Members.Add(c.node)
		packed.Numbers[i] = c.number
	}
	return packed
}

func (t *tally) unpack(packed *engine.Payload) {
	*t = (*t)[:0]
	for id := range packed.Members.All() {
		*t = append(*t, count{id, packed.Numbers[len(*t)]})
	}
}

// list writes the numbers of some nodes, in id order. Of a large group it writes only the first few above 0, with
// their ids.
func (t tally) list(nodes engine.Set) string {
	const mostInFull, few = 20, 6
	var words []string
	if nodes.Len() <= mostInFull {
		for id := range nodes.All() {
			words = append(words, strconv.Itoa(t.of(id)))
		}
		return "[" + strings.Join(words, " ") + "]"
	}
	for _, c := range t[:min(len(t), few)] {
		words = append(words, fmt.Sprintf("%v:%d", c.node, c.number))
	}
	if len(t) > few {
		words = append(words, fmt.Sprintf("and %d more", len(t)-few))
	}
	return "{" + strings.Join(words, " ") + "}"
}
