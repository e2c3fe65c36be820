package check

// components numbers the strongly connected components of a graph, by Tarjan's method without recursion. The
// vertices are 0 to n-1, and edge returns the end of a vertex's i-th edge: skip to leave it out, or last if there is none.
func components(n int, edge func(from id, i int) id) (component []id) {
	type frame struct {
		vertex, order id
		next          int
	}
	component = make([]id, n) // 0 until it is settled
	low := make([]id, n)      // 0 until it is seen
	var calls []frame
	var open []id
	seen := id(0)
	enter := func(v id) {
		seen++
		low[v], open, calls = seen, append(open, v), append(calls, frame{vertex: v, order: seen})
	}
	for root := range id(n) {
		if low[root] == 0 {
			enter(root)
		}
		for len(calls) > 0 {
			f := &calls[len(calls)-1]
			switch to := edge(f.vertex, f.next); {
			case to == last:
				for low[f.vertex] == f.order && component[f.vertex] == 0 {
					component[open[len(open)-1]], open = f.order, open[:len(open)-1]
				}
				calls = calls[:len(calls)-1]
			case to != skip && low[to] == 0:
				enter(to)
			default:
				if to != skip && component[to] == 0 {
					low[f.vertex] = min(low[f.vertex], low[to])
				}
				f.next++
			}
		}
	}
	return component
}

const (
	skip id = -1 - iota
	last
)
