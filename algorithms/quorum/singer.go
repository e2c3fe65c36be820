package quorum

// singerSet returns a perfect difference set that holds 0 if n is q²+q+1 for a prime power q, and otherwise nil.
//
// The powers of a generator of the field with q³ elements, taken mod n, are the points of a projective plane. Those
// whose trace x + x^q + x^q² is zero form a line.
func singerSet(n int) []int {
	q := 2
	for q*q+q+1 < n {
		q++
	}
	p := primeOf(q)
	if q*q+q+1 != n || p == 0 {
		return nil
	}
	f := field{prime: p, size: q * q * q}
	powers := f.generatorPowers()
	var line []int
	for i := range n {
		if f.add(f.add(powers[i], powers[i*q%len(powers)], 1), powers[i*q*q%len(powers)], 1) == 0 {
			line = append(line, i)
		}
	}
	return shifted(line, n-line[0], n)
}

// primeOf returns the prime of which q is a power, or 0.
func primeOf(q int) int {
	p := 2
	for q%p != 0 {
		p++
	}
	for q%p == 0 {
		q /= p
	}
	if q != 1 {
		return 0
	}
	return p
}

// field is a finite field. An element is a polynomial in x, whose coefficients are a number's digits in base prime.
type field struct {
	prime, size int
}

// add returns a + times×b.
func (f field) add(a, b, times int) (sum int) {
	for place := 1; place < f.size; place *= f.prime {
		sum += (a/place + times*(b/place)) % f.prime * place
	}
	return sum
}

// generatorPowers returns 1, x, x², ... under the first reduction of x's highest power that makes them all the
// elements but zero.
func (f field) generatorPowers() []int {
	powers := make([]int, 0, f.size)
	for reduction := 1; ; reduction++ {
		if reduction%f.prime == 0 {
			continue // x would have no inverse, and never come back to 1
		}
		powers = powers[:0]
		for power := 1; power != 1 || len(powers) == 0; {
			powers = append(powers, power)
			power *= f.prime
			power = f.add(power%f.size, reduction, power/f.size)
		}
		if len(powers) == f.size-1 {
			return powers
		}
	}
}
