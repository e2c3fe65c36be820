package engine

import (
	"cmp"
	"errors"
	"fmt"
)

// CanApply returns why an action would change nothing now, or nil if it applies. An action for a later time is
// judged when that comes.
func (s *Sim) CanApply(a Action) error {
	if s.stopped != Running {
		return fmt.Errorf("the run has ended: %v", s.stopped)
	}
	if a.Timed && a.At > s.now {
		return nil
	}
	switch a.Verb {
	case DoSay, DoStep, DoLoop, DoSet, DoPartition:
		return nil
	case DoHeal:
		return refuseIf(!s.network.partitioned, "there is no partition to heal")
	case DoJoin:
		return cmp.Or(
			refuseIf(s.Has(a.Node), "%v is already in the group", a.Node),
			refuseIf(len(s.ring) == MaxNodes, fmt.Sprintf("a run has at most %d nodes", MaxNodes)))
	default:
		if err := cmp.Or(
			refuseIf(!s.Has(a.Node), "%v has not joined", a.Node),
			refuseIf(a.Link && !s.Has(a.To), "%v has not joined", a.To)); err != nil {
			return err
		}
		return s.canApplyTo(s.stations[a.Node], a)
	}
}

func (s *Sim) canApplyTo(st *station, a Action) error {
	down, paused := refuseIf(st.Down, "%v is down", st.ID), refuseIf(st.paused, "%v is paused", st.ID)
	switch a.Verb {
	case DoKill:
		return refuseIf(st.Down, "%v is already down", st.ID)
	case DoRevive:
		return refuseIf(!st.Down, "%v is not down", st.ID)
	case DoPause:
		return cmp.Or(down, refuseIf(st.paused, "%v is already paused", st.ID))
	case DoResume:
		return refuseIf(!st.paused, "%v is not paused", st.ID)
	case DoRequest, DoElect:
		return cmp.Or(down, paused)
	case DoRelease, DoFire:
		_, err := s.findTimer(st, a)
		return cmp.Or(paused, err)
	case DoDeliver, DoDrop, DoDuplicate:
		_, err := s.findMessage(a)
		return err
	default:
		return nil
	}
}

func refuseIf(refused bool, reason string, nodes ...ID) error {
	switch {
	case !refused:
		return nil
	case len(nodes) == 0:
		return errors.New(reason)
	default:
		return fmt.Errorf(reason, nodes[0])
	}
}
