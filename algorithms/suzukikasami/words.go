package suzukikasami

import (
	"fmt"

	"conclave/engine"
)

// inWords writes RN or LN, and cuts a long one short.
func inWords[T int | int32](numbers []T) string {
	const most, shown = 20, 10
	if len(numbers) <= most {
		return fmt.Sprint(numbers)
	}
	return fmt.Sprintf("%v and %d more", numbers[:shown], len(numbers)-shown)
}

func requestDetail(m engine.Message) string { return fmt.Sprintf("#%d", m.Data.Numbers[0]) }

func tokenDetail(m engine.Message) string {
	if len(m.Data.Nodes) == 0 {
		return ""
	}
	return "then " + engine.InWords(m.Data.Nodes)
}
