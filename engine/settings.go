package engine

import (
	"fmt"
	"slices"

	"conclave/engine/suggest"
)

var off = []string{"off"}

// The settings that the engine itself reads.
var (
	DelaySetting = &Setting{"delay", "how long a message takes", DelayModel, "1", nil}
	FIFOSetting  = &Setting{"fifo", "a link delivers in the order sent", Choice, "true", []string{"true", "false"}}
	LossSetting  = &Setting{"loss", "chance that a message is lost", Chance, "0", nil}
	ClockSetting = &Setting{"clock", "logical clocks tick on all events, or on requests only", Choice, "events", []string{"events", "requests"}}
	MTTFSetting  = &Setting{"mttf", "mean time to a node's crash", Interval, "off", off}
	MTTRSetting  = &Setting{"mttr", "mean time to a crashed node's restart", Interval, "off", off}

	HoldSetting       = &Setting{"hold", "time in the critical section", Duration, "1", nil}
	ThinkSetting      = &Setting{"think", "mean time from a node's leaving to its next request", Interval, "off", off}
	ArrivalSetting    = &Setting{"arrival", "mean gap between new processes on each node", Interval, "off", off}
	recoverySetting   = &Setting{"recovery", "nodes keep a log and resend lost messages", Choice, "true", []string{"true", "false"}}
	retransmitSetting = &Setting{"retransmit", "wait before a lost message is sent again", Interval, "5", nil}

	PollSetting    = &Setting{"poll", "mean gap between a follower's polls of its coordinator", Interval, "off", off}
	suspectSetting = &Setting{"t1", "wait for the coordinator's answer to a poll", Interval, "5", nil}
)

var (
	commonSettings   = []*Setting{DelaySetting, FIFOSetting, LossSetting, ClockSetting, MTTFSetting, MTTRSetting}
	mutexSettings    = []*Setting{HoldSetting, ThinkSetting, ArrivalSetting, recoverySetting, retransmitSetting}
	electionSettings = []*Setting{PollSetting, suspectSetting}
)

// Settings holds a value for each of an algorithm's settings. It never changes: With makes a new one.
type Settings struct {
	algorithm *Algorithm
	declared  []*Setting
	values    []Value

	// What every event reads is kept ready.
	delay                                          Delay
	loss                                           float64
	fifo, recovery, stampsAll                      bool
	hold, retransmit, suspect                      Time
	poll, think, arrival, mttf, mttr, groupTimeout Time
	groupSize                                      int
}

// Defaults returns the algorithm's default settings.
func (a *Algorithm) Defaults() *Settings {
	s := &Settings{algorithm: a, declared: a.AllSettings()}
	for _, setting := range s.declared {
		value, err := setting.Parse(setting.Default)
		if err != nil {
			panic(fmt.Sprintf("%s declares a bad default: %v", a.FullName(), err))
		}
		s.values = append(s.values, value)
	}
	s.prepare()
	return s
}

// ParseSetting finds one of the algorithm's settings and reads a value for it, as a user typed them.
func (a *Algorithm) ParseSetting(name, text string) (*Setting, Value, error) {
	declared := a.AllSettings()
	names := make([]string, len(declared))
	for i, setting := range declared {
		names[i] = setting.Name
	}
	i, err := suggest.Find("setting", name, names)
	if err != nil {
		return nil, Value{}, fmt.Errorf("%s: %w", a.FullName(), err)
	}
	value, err := declared[i].Parse(text)
	if err == nil && a.Restless && declared[i] == DelaySetting && value.Delay == (Delay{}) {
		err = fmt.Errorf("%s needs a delay above 0: its messages never stop, so time would stand still", a.FullName())
	}
	return declared[i], value, err
}

// Declared returns the settings that have a value here.
func (s *Settings) Declared() []*Setting { return s.declared }

// Get returns a setting's value, or the zero Value for one that the algorithm does not have.
func (s *Settings) Get(setting *Setting) Value {
	if i := slices.Index(s.declared, setting); i >= 0 {
		return s.values[i]
	}
	return Value{}
}

// With returns the settings with one changed. The setting and its value come from Algorithm.ParseSetting.
func (s *Settings) With(setting *Setting, value Value) *Settings {
	changed := *s
	changed.values = slices.Clone(s.values)
	changed.values[slices.Index(s.declared, setting)] = value
	changed.prepare()
	return &changed
}

// Set returns the settings with one changed, by name and text.
func (s *Settings) Set(name, text string) (*Settings, error) {
	setting, value, err := s.algorithm.ParseSetting(name, text)
	if err != nil {
		return nil, err
	}
	return s.With(setting, value), nil
}

// FIFO reports whether links deliver in the order sent.
func (s *Settings) FIFO() bool { return s.fifo }

// Recovery reports whether the recovery layer is there.
func (s *Settings) Recovery() bool { return s.recovery }

// Group returns how many processes may share a request, and how long the first of them waits for the rest.
func (s *Settings) Group() (size int, timeout Time) { return s.groupSize, s.groupTimeout }

// Loaded reports whether requests or crashes come by themselves.
func (s *Settings) Loaded() bool { return s.think > 0 || s.arrival > 0 || s.mttf > 0 }

// Endless reports whether load or polls keep a run going for ever.
func (s *Settings) Endless() bool { return s.Loaded() || s.poll > 0 }

func (s *Settings) prepare() {
	s.delay = s.Get(DelaySetting).Delay
	s.loss = s.Get(LossSetting).Chance
	s.fifo = s.Get(FIFOSetting).Word == "true"
	s.recovery = s.Get(recoverySetting).Word == "true"
	s.stampsAll = s.Get(ClockSetting).Word == "events"
	s.hold = s.Get(HoldSetting).Time
	s.retransmit = s.Get(retransmitSetting).Time
	s.suspect = s.Get(suspectSetting).Time
	s.poll = s.Get(PollSetting).Time
	s.think = s.Get(ThinkSetting).Time
	s.arrival = s.Get(ArrivalSetting).Time
	s.mttf = s.Get(MTTFSetting).Time
	s.mttr = s.Get(MTTRSetting).Time
	s.groupSize, s.groupTimeout = 1, 0
	if s.algorithm.Grouping != nil {
		s.groupSize, s.groupTimeout = s.algorithm.Grouping(s)
	}
}
