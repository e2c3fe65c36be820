package tui

import (
	"cmp"
	"fmt"
	"maps"

	"conclave/engine/timeline"
	"conclave/themes"
)

// forkAllowance is the work that one private copy may do.
var forkAllowance = timeline.Allowance{Events: 20_000, Actions: 200}

// effects lists all that a student can do. A command that is not named here does not exist on a student's screen.
func (s *Student) effects() effects {
	all, travel, program := effects{}, travelEffects(), programEffects()
	grant := func(group effects, barred func() error) {
		for command, e := range group {
			ready := e.ready
			e.ready = func(m *Model) error {
				if err := barred(); err != nil || ready == nil {
					return err
				}
				return ready(m)
			}
			all[command] = e
		}
	}
	always := func() error { return nil }
	for _, group := range []effects{travel, selectionEffects(), paneEffects(), voteEffects(), program.only(NextTheme, Menu, Help)} {
		grant(group, always)
	}
	for _, group := range []effects{playEffects(), travel.only(Forward, RoundForward, ToEnd, NextMark, NextResult, NextFault, NextOfNode)} {
		grant(group, s.ifFollowing)
	}
	for _, group := range []effects{nodeEffects(), networkEffects(), program.only(Prompt, Tune)} {
		grant(group, s.unlessForked)
	}
	maps.Copy(all, s.ownEffects())
	return all
}

func (e effects) only(commands ...Command) effects {
	kept := effects{}
	for _, command := range commands {
		kept[command] = e[command]
	}
	return kept
}

func (s *Student) ownEffects() effects {
	leave := effect{do: func(*Model) { s.left = true }}
	return effects{
		Quit: leave, Interrupt: leave,
		Fork: {do: s.fork, ready: func(*Model) error {
			return cmp.Or(unless(s.place != forked, "this is your own copy already"), unless(!s.owesVote(), "vote first: a copy would show the answer"))
		}},
		Rejoin: {
			do:    func(*Model) { s.place, s.adrift = following, true },
			ready: func(*Model) error { return unless(s.place != following || s.ownLook, "you are with the teacher") },
		},
	}
}

func (s *Student) fork(m *Model) {
	s.use(m.line.Copy(forkAllowance))
	s.place, m.playing, s.ballots.sealed = forked, false, s.heard.question.ID
	m.tell("This copy is yours: step, kill, delay. Nobody else sees it, and it is gone when you rejoin.")
}

func (s *Student) ifFollowing() error {
	if s.place == following {
		return s.noFurther()
	}
	return nil
}

func (s *Student) noFurther() error {
	keys := s.m.options.Keys
	return fmt.Errorf("you are as far as the teacher: %s looks back, %s makes a copy of your own", keys.key(Back), keys.key(Fork))
}

func (s *Student) unlessForked() error {
	if s.place != forked {
		return fmt.Errorf("only the teacher changes the shared run: %s makes a copy of your own", s.m.options.Keys.key(Fork))
	}
	if left := s.m.line.Left(); min(left.Events, left.Actions) <= 0 {
		return s.spent()
	}
	return nil
}

func (s *Student) spent() error {
	keys := s.m.options.Keys
	return fmt.Errorf("%w: %s rejoins, and then %s makes a new one", timeline.ErrSpent, keys.key(Rejoin), keys.key(Fork))
}

// row says where the student is, and the ways from there.
func (s *Student) row() []piece {
	m, t := s.m, s.m.theme
	badge := func(word string, style themes.Style) piece { return piece{spans: words(" "+word+" ", style.Solid())} }
	say := func(text string) piece {
		if ballot, up := s.ballotPiece(); up {
			return ballot
		}
		return piece{spans: words(text, t.Text), rank: 3}
	}
	key := func(command Command, text string, rank int) piece {
		spans := append(words(m.options.Keys.key(command), t.Accent), words(" "+text, t.Text)...)
		return piece{spans: spans, rank: rank, right: true, click: func() { m.do(command) }}
	}
	teacher := fmt.Sprint("the teacher is at event ", s.heard.mark.Position)
	fork, rejoin := key(Fork, "make my own copy", 2), key(Rejoin, "rejoin", 1)
	switch {
	case s.place == lookingBack:
		return []piece{badge("LOOKING BACK", t.Warning), say(teacher), fork, rejoin}
	case s.place == forked:
		return []piece{badge("YOUR COPY", t.Token), say(teacher), rejoin}
	case s.ownLook:
		return []piece{badge("LIVE", t.Good), say("in your own panes"), fork, key(Rejoin, "the teacher's panes", 2)}
	}
	return []piece{badge("LIVE", t.Good), say("following the teacher"), fork}
}
