package engine

import "testing"

func TestEachQuorumPropertyIsJudgedByItself(t *testing.T) {
	for name, c := range map[string]struct {
		quorums [][]ID
		want    QuorumProperties
	}{
		"triangle":  {[][]ID{{1, 2}, {2, 3}, {3, 1}}, QuorumProperties{true, true, true, true, [2]ID{}}},
		"two camps": {[][]ID{{1, 2}, {1, 2}, {3, 4}, {3, 4}}, QuorumProperties{false, true, true, true, [2]ID{1, 3}}},
		"star":      {[][]ID{{1}, {1, 2}, {1, 3}}, QuorumProperties{true, false, false, true, [2]ID{}}},
		"others":    {[][]ID{{2, 3}, {3, 1}, {1, 2}}, QuorumProperties{true, true, true, false, [2]ID{}}},
	} {
		quorums := map[ID]Set{}
		for i, members := range c.quorums {
			quorums[ID(i+1)] = SetOf(members...)
		}
		if got := CheckQuorums(quorums); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
