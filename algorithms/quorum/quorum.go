// Package quorum builds Maekawa's quorums for any number of nodes: any two meet, all have one size, each node is in
// equally many, and each is in its own.
package quorum

import (
	"math/bits"
	"slices"
)

// largestSearch is the last n whose smallest cover is found by search.
const largestSearch = 40

// For returns the quorum of each of n positions, as ascending positions from 0.
func For(n int) [][]int {
	if n == 7 { // the paper's own plane
		return [][]int{{0, 1, 3}, {1, 5, 6}, {2, 3, 5}, {3, 4, 6}, {1, 2, 4}, {0, 4, 5}, {0, 2, 6}}
	}
	cover := differenceCover(n)
	quorums := make([][]int, n)
	for position := range quorums {
		quorums[position] = shifted(cover, position, n)
	}
	return quorums
}

// differenceCover returns a set that holds 0 and whose differences give every residue mod n, so that any two shifts
// of it meet.
func differenceCover(n int) []int {
	if n <= largestSearch {
		return smallestCover(n) // at 13, 21 and 31 it is a Singer set
	}
	if set := singerSet(n); set != nil {
		return set
	}
	return wichmannRuler(n / 2)
}

func shifted(set []int, by, n int) []int {
	result := make([]int, len(set))
	for i, member := range set {
		result[i] = (member + by) % n
	}
	slices.Sort(result)
	return result
}

// smallestCover returns the lexicographically first of the smallest covers.
func smallestCover(n int) []int {
	if n <= 1 {
		return []int{0}
	}
	// Some two members differ by 1, so the first cover starts with 0 and 1.
	for size := 2; ; size++ {
		start := append(make([]int, 0, size), 0, 1)
		if cover := extend(start, 1|1<<1|1<<(n-1), size, n); cover != nil {
			return cover
		}
	}
}

// extend completes a cover to a size, or returns nil. The residues that it gives so far are the bits of covered.
func extend(cover []int, covered uint64, size, n int) []int {
	have := len(cover)
	if differencesToCome := size*(size-1) - have*(have-1); bits.OnesCount64(covered)+differencesToCome < n {
		return nil
	}
	if have == size {
		return cover
	}
	for next := cover[have-1] + 1; next < n; next++ {
		more := covered
		for _, member := range cover {
			more |= 1<<(next-member) | 1<<(n-next+member)
		}
		if whole := extend(append(cover, next), more, size, n); whole != nil {
			return whole
		}
	}
	return nil
}

// wichmannRuler returns the marks of the Wichmann ruler with the fewest that measures every distance up to length.
func wichmannRuler(length int) []int {
	for marks := 3; ; marks++ {
		for r := 0; 4*r+3 <= marks; r++ {
			if s := marks - 4*r - 3; 4*r*(r+s+2)+3*(s+1) >= length {
				return wichmannMarks(r, s)
			}
		}
	}
}

func wichmannMarks(r, s int) []int {
	marks := []int{0}
	for _, run := range []struct{ gap, times int }{{1, r}, {r + 1, 1}, {2*r + 1, r}, {4*r + 3, s}, {2*r + 2, r + 1}, {1, r}} {
		for range run.times {
			marks = append(marks, marks[len(marks)-1]+run.gap)
		}
	}
	return marks
}
