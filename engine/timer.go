package engine

import "slices"

// Timer is one of a node's timers. An algorithm's own are positions in Algorithm.Timers.
type Timer uint8

// MaxTimers is the most timers that an algorithm may have.
const MaxTimers = 8

// The engine's timers.
const (
	HoldTimer  Timer = MaxTimers + iota // the process inside leaves
	GroupTimer                          // a group stops waiting for more processes
	retransmitTimer
	suspectTimer // a poll has had no answer; this and all after it are background
	pollTimer
	thinkTimer
	arrivalTimer
	crashTimer
	repairTimer
	timerCount
)

var engineTimers = [timerCount]string{
	HoldTimer: "hold", GroupTimer: "group", retransmitTimer: "retransmit", suspectTimer: "t1", pollTimer: "poll",
	thinkTimer: "think", arrivalTimer: "arrival", crashTimer: "mttf", repairTimer: "mttr",
}

// background reports whether the timer belongs to the load or the failure detector, and not to the protocol.
func (t Timer) background() bool { return t >= suspectTimer }

// TimerName returns the name of one of the algorithm's timers or the engine's.
func (a *Algorithm) TimerName(t Timer) string {
	if t < MaxTimers {
		return a.Timers[t]
	}
	return engineTimers[t]
}

// TimerNames returns the name of every timer that the fire action accepts.
func (a *Algorithm) TimerNames() []string {
	timers := []Timer{HoldTimer, retransmitTimer, thinkTimer, arrivalTimer}
	if a.Family() == Election {
		timers = []Timer{suspectTimer, pollTimer}
	}
	if a.Grouping != nil {
		timers = append(timers, GroupTimer)
	}
	names := slices.Clone(a.Timers)
	for _, t := range append(timers, crashTimer, repairTimer) {
		names = append(names, engineTimers[t])
	}
	return names
}
