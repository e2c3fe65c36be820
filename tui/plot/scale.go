package plot

import (
	"math"
	"slices"
	"strconv"
)

// scale maps values to a share of an axis's length.
type scale struct {
	low, high float64
	log       bool
	ticks     []float64
}

func (s scale) share(value float64) float64 {
	share := (value - s.low) / (s.high - s.low)
	if s.log {
		share = math.Log(max(value, s.low)/s.low) / math.Log(s.high/s.low)
	}
	if math.IsNaN(share) {
		return 0.5
	}
	return min(max(share, 0), 1)
}

// extents returns the least and greatest value that each axis must show.
func (p *Plot) extents() (x, y [2]float64) {
	xs, ys := slices.Clone(p.X.Marks), slices.Clone(p.Y.Marks)
	for _, s := range p.Series {
		for _, at := range s.Points {
			if xs = append(xs, at.X); !at.Unbounded {
				ys = append(ys, at.Y, at.Y+at.Error)
			}
		}
	}
	return extent(xs, p.X.Log), extent(ys, p.Y.Log)
}

func extent(values []float64, log bool) [2]float64 {
	values = slices.DeleteFunc(values, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) || log && v <= 0 })
	if len(values) == 0 {
		return [2]float64{1, 1}
	}
	return [2]float64{slices.Min(values), slices.Max(values)}
}

// across returns the scale of X, which ends where the values do. Its ticks are the marks, if those are few.
func (p *Plot) across(extent [2]float64, steps int) scale {
	s := scale{low: extent[0], high: extent[1], log: p.X.Log, ticks: slices.Sorted(slices.Values(p.X.Marks))}
	if len(s.ticks) == 0 || len(s.ticks) > 2*steps {
		round := roundScale(extent, s.log, steps)
		s.ticks = slices.DeleteFunc(round.ticks, func(tick float64) bool { return tick < s.low || tick > s.high })
	}
	return s
}

// up returns the scale of Y, with round ends and at most some steps between them.
func (p *Plot) up(extent [2]float64, steps int) scale {
	if !p.Y.Log {
		extent[0] = min(extent[0], 0)
	}
	return roundScale(extent, p.Y.Log, steps)
}

func roundScale(extent [2]float64, log bool, steps int) scale {
	steps = max(steps, 2)
	if extent[0] == extent[1] {
		extent[1] += max(math.Abs(extent[1]), 1)
	}
	var ticks []float64
	if log {
		ticks = logTicks(extent, steps)
	} else {
		ticks = linearTicks(extent, steps)
	}
	return scale{ticks[0], ticks[len(ticks)-1], log, ticks}
}

// multiples returns those of a step that just enclose an extent: at least two.
func multiples(extent [2]float64, step float64) (first, count int) {
	const slack = 1e-9
	first = int(math.Floor(extent[0]/step + slack))
	return first, max(int(math.Ceil(extent[1]/step-slack))-first, 1) + 1
}

func linearTicks(extent [2]float64, steps int) (ticks []float64) {
	power := math.Pow10(int(math.Floor(math.Log10((extent[1] - extent[0]) / float64(steps)))))
	for _, factor := range []float64{1, 2, 2.5, 5, 10, 20} {
		if first, count := multiples(extent, factor*power); count <= steps+1 || factor == 20 {
			for i := range count {
				ticks = append(ticks, float64(first+i)*factor*power)
			}
			break
		}
	}
	return ticks
}

// logTicks steps by 1, 3, 10, 30 if there is room, and otherwise by whole powers of ten.
func logTicks(extent [2]float64, steps int) (ticks []float64) {
	decades := [2]float64{math.Log10(extent[0]), math.Log10(extent[1])}
	first, count := multiples(decades, 1)
	for i := range count {
		ticks = append(ticks, math.Pow10(first+i), 3*math.Pow10(first+i))
	}
	for len(ticks) > 2 && ticks[1] <= extent[0] {
		ticks = ticks[1:]
	}
	for len(ticks) > 2 && ticks[len(ticks)-2] >= extent[1] {
		ticks = ticks[:len(ticks)-1]
	}
	for stride := 1; len(ticks) > steps+1; stride++ {
		first, count = multiples(decades, float64(stride))
		ticks = ticks[:0]
		for i := range count {
			ticks = append(ticks, math.Pow10((first+i)*stride))
		}
	}
	return ticks
}

// tickLabel writes a round value briefly.
func tickLabel(value float64) string {
	suffix := ""
	switch {
	case value >= 1e6:
		value, suffix = value/1e6, "M"
	case value >= 1e4:
		value, suffix = value/1e3, "k"
	}
	return strconv.FormatFloat(value, 'g', 6, 64) + suffix
}
