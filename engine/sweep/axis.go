package sweep

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// NodesAxis is the one name that may be varied although it is no setting.
const NodesAxis = "nodes"

// Axis is one thing that a sweep varies.
type Axis struct {
	Name   string
	Values []string
	Means  map[string]Level // if the values are names for groups of settings
}

// Level is what a named value stands for. A target that lacks one of its settings leaves it out.
type Level struct {
	Says  string
	Set   []string
	Until string
}

// ParseAxis reads NAME=V1,V2,... in which any value may be a range, FROM:TO:STEP.
func ParseAxis(text string) (Axis, error) {
	name, list, found := strings.Cut(text, "=")
	axis := Axis{Name: strings.ToLower(strings.TrimSpace(name))}
	if !found || axis.Name == "" {
		return Axis{}, errors.New("write NAME=V1,V2,... or NAME=FROM:TO:STEP")
	}
	if instead, mistaken := notVaried[axis.Name]; mistaken {
		return Axis{}, errors.New(instead)
	}
	for item := range strings.SplitSeq(list, ",") {
		values, err := expand(strings.TrimSpace(item))
		if err != nil {
			return Axis{}, err
		}
		if axis.Values = append(axis.Values, values...); len(axis.Values) > MaxRows {
			return Axis{}, errTooManyValues
		}
	}
	return axis, nil
}

// notVaried says what to write in place of the names that people try to vary.
var notVaried = map[string]string{
	"seed":      "every row runs over several seeds: --seeds says how many, and --seed the first",
	"algorithm": "name each algorithm as a target, as in \"conclave sweep NAME NAME\"",
}

var errTooManyValues = fmt.Errorf("that is more values than the limit of %d rows in a sweep", MaxRows)

// expand returns the values of a range, or a plain value as it is.
func expand(item string) ([]string, error) {
	if item == "" {
		return nil, errors.New("a value is missing: write the list with commas, and no spaces")
	}
	parts := strings.Split(item, ":")
	if _, numeric := number(parts[0]); len(parts) == 1 || len(parts) == 2 && !numeric {
		return []string{item}, nil
	}
	if len(parts) == 2 {
		parts = append(parts, "1")
	}
	if len(parts) != 3 {
		return nil, fmt.Errorf("%.40q is not a range: write FROM:TO:STEP", item)
	}
	var bounds [3]float64
	for i, part := range parts {
		var numeric bool
		if bounds[i], numeric = number(part); !numeric {
			return nil, fmt.Errorf("%.20q is not a number, as each part of FROM:TO:STEP must be", part)
		}
	}
	return steps(bounds[0], bounds[1], bounds[2])
}

func steps(from, to, step float64) ([]string, error) {
	const slack = 1e-9 // so that 0.1:0.3:0.1 reaches 0.3
	count := math.Floor((to-from)/step+slack) + 1
	switch {
	case step <= 0:
		return nil, errors.New("the step of a range must be above 0")
	case to < from:
		return nil, fmt.Errorf("the range is empty: %v is above %v", from, to)
	case count > MaxRows:
		return nil, errTooManyValues
	}
	values := make([]string, int(count))
	for i := range values {
		values[i] = decimal(from + float64(i)*step)
	}
	return values, nil
}

// number reads a finite number.
func number(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return n, err == nil && !math.IsInf(n, 0) && !math.IsNaN(n)
}

// decimal writes a number without the noise that binary arithmetic leaves in its last digits.
func decimal(n float64) string {
	rounded, _ := number(strconv.FormatFloat(n, 'g', 13, 64))
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Numbers returns the axis's values as numbers, or nil if any is not one.
func (a Axis) Numbers() []float64 {
	numbers := make([]float64, len(a.Values))
	for i, value := range a.Values {
		var numeric bool
		if numbers[i], numeric = number(value); !numeric {
			return nil
		}
	}
	return numbers
}
