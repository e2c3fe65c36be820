package engine

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"conclave/engine/suggest"
)

// Setting declares one tunable value. Flags, files, the tuning panel, sweeps and the list all derive from it.
type Setting struct {
	Name    string
	Help    string
	Type    SettingType
	Default string
	Words   []string // values beside those of the type, such as "off" or "auto"; for a Choice, the only ones
}

// SettingType is the kind and range of a setting's value.
type SettingType uint8

// The types of settings.
const (
	Duration   SettingType = iota // seconds, from 0 to MaxTime
	Interval                      // seconds, above 0
	Count                         // a whole number from 1 to MaxCount
	Chance                        // from 0 to 1
	DelayModel                    // D, LOW..HIGH or exp:MEAN
	Choice                        // one of the setting's words
)

// MaxCount is the largest value of a Count setting.
const MaxCount = 1_000_000

// Value is a setting's value. Word is set for one of the setting's words; otherwise the field of its type is.
type Value struct {
	Text   string // as it is written in a file
	Word   string
	Time   Time
	Count  int
	Chance float64
	Delay  Delay
}

func (v Value) String() string { return v.Text }

// Delay is a model of message delay: exponential if Mean is above 0, otherwise uniform from Low to High.
type Delay struct {
	Low, High, Mean Time
}

// Accepts says in words which values the setting takes.
func (s *Setting) Accepts() string {
	forms := [...][]string{
		Duration:   {"seconds"},
		Interval:   {"seconds above 0"},
		Count:      {"a whole number from 1"},
		Chance:     {"a number from 0 to 1"},
		DelayModel: {"seconds", "LOW..HIGH", "exp:MEAN"},
		Choice:     nil,
	}[s.Type]
	return strings.Join(append(forms, s.Words...), " or ")
}

// synonyms are other ways in which people write the settings' words.
var synonyms = map[string][]string{"true": {"yes", "on"}, "false": {"no", "off"}, "off": {"none", "no", "false"}}

// Parse reads a value of the setting as a user typed it.
func (s *Setting) Parse(text string) (Value, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, word := range s.Words {
		if text == word || slices.Contains(synonyms[word], text) {
			return Value{Text: word, Word: word}, nil
		}
	}
	if s.Type == Choice {
		return Value{}, suggest.Unknown("value of "+s.Name, text, s.Words)
	}
	value, err := s.Type.parse(text)
	if err != nil {
		return Value{}, fmt.Errorf("%s takes %s: %w", s.Name, s.Accepts(), err)
	}
	return value, nil
}

func (t SettingType) parse(text string) (Value, error) {
	switch t {
	case Count:
		n, err := parseNumber(text, MaxCount)
		if err == nil && (n < 1 || n != math.Trunc(n)) {
			err = fmt.Errorf("%.20q is not one", text)
		}
		return Value{Text: strconv.Itoa(int(n)), Count: int(n)}, err
	case Chance:
		p, err := parseNumber(text, 1)
		return Value{Text: strconv.FormatFloat(p, 'f', -1, 64), Chance: p}, err
	case DelayModel:
		return parseDelay(text)
	default:
		length, err := ParseTime(text)
		if err == nil && length == 0 && t == Interval {
			err = errors.New("0 is too short")
		}
		return Value{Text: length.String(), Time: length}, err
	}
}

func parseDelay(text string) (Value, error) {
	if name, mean, found := strings.Cut(text, ":"); found && strings.TrimSpace(name) == "exp" {
		m, err := ParseTime(mean)
		return Value{Text: "exp:" + m.String(), Delay: Delay{Mean: m}}, err
	}
	lowText, highText, ranged := strings.Cut(text, "..")
	low, err := ParseTime(lowText)
	if err != nil || !ranged {
		return Value{Text: low.String(), Delay: Delay{Low: low, High: low}}, err
	}
	high, err := ParseTime(highText)
	if err == nil && high < low {
		err = fmt.Errorf("%v is above %v", low, high)
	}
	return Value{Text: low.String() + ".." + high.String(), Delay: Delay{Low: low, High: high}}, err
}

// ParseTime reads a number of seconds as a user typed it.
func ParseTime(text string) (Time, error) {
	seconds, err := parseNumber(text, MaxTime.Seconds())
	t := Time(math.Round(seconds * float64(Second)))
	if err == nil && t == 0 && seconds > 0 {
		err = fmt.Errorf("%.20q is below the smallest step of time, %v", text, Time(1))
	}
	return t, err
}

var (
	plainNumber = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	commaNumber = regexp.MustCompile(`^[\d.]*,[\d,.]+$`)
)

func parseNumber(text string, most float64) (float64, error) {
	text = strings.TrimSpace(text)
	if commaNumber.MatchString(text) {
		return 0, fmt.Errorf("%.20q has a comma: write a decimal point, and no separator for thousands", text)
	}
	if !plainNumber.MatchString(text) {
		return 0, fmt.Errorf("%.20q is not a number", text)
	}
	n, err := strconv.ParseFloat(text, 64)
	if n < 0 {
		return 0, fmt.Errorf("%.20q is below 0", text)
	}
	if err != nil || n > most {
		return 0, fmt.Errorf("%.20q is above the limit of %.0f", text, most)
	}
	return math.Abs(n), nil
}
