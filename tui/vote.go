package tui

import (
	"errors"
	"fmt"

	"conclave/engine"
	"conclave/engine/quiz"
	"conclave/themes"
)

// vote is a student's answer to a poll. The zero value is none, since polls count from 1.
type vote struct{ poll, choice int }

// question is the teacher's predict mode, as a class is told of it.
type question struct {
	predicting bool
	Poll                      // with no ID if none is up
	message    *engine.Flight // that it is about, or nil
	votes      []int          // nil until the answer is out, so that nobody follows the crowd
}

func (t *Teacher) question() question {
	q := question{predicting: t.predicting()}
	if r := t.round(); r != nil {
		if q.Poll, q.message = r.poll(), r.Message; r.revealed {
			q.votes = r.votes
		}
	}
	return q
}

// countVotes puts the tally beside the question on the screen.
func (t *Teacher) countVotes() {
	if poll, shown := t.Poll(); shown {
		votes := make([]int, len(poll.Choices))
		for choice := range votes {
			votes[choice] = t.attendance.votes[vote{poll.ID, choice}]
		}
		t.SetTally(poll.ID, votes)
	}
}

func (t *Teacher) turnout() []piece {
	r, voted := t.round(), 0
	if r == nil {
		return nil
	}
	for _, votes := range r.votes {
		voted += votes
	}
	return []piece{{spans: words(fmt.Sprint(voted, " voted"), t.theme.Accent), rank: 2, right: true}}
}

// ballots is a student's answers.
type ballots struct {
	latest  vote
	choices map[int]int // by poll, for as long as it may come back
	judged  int         // the last poll that went into the score
	sealed  int         // the poll that was up at the last fork, which may have shown its answer
	score   quiz.Quiz
}

// showQuestion gives the model the teacher's question, or what the student's place leaves of it.
func (s *Student) showQuestion() {
	m, q, b := s.m, s.heard.question, &s.ballots
	choice, voted := b.choices[q.ID]
	asked := &quiz.Question{Message: q.message, Text: q.Text, Choices: q.Choices, Answer: q.Answer, Why: q.Why}
	if !voted {
		choice = NoChoice
	} else if q.Revealed && b.judged != q.ID {
		b.judged = q.ID
		b.score.Judge(asked, choice)
	}
	if m.prediction = nil; !q.predicting || s.place == forked {
		return
	}
	m.prediction = &prediction{Quiz: quiz.Quiz{Score: b.score.Score}, relayed: true}
	if q.ID != 0 && s.place == following {
		m.prediction.shown = &round{Question: asked, id: q.ID, chosen: choice, votes: q.votes, revealed: q.Revealed}
	}
}

// takeVote records the choice on the student's screen. It replaces any earlier one for the same question.
func (s *Student) takeVote() {
	switch r, b := s.m.round(), &s.ballots; {
	case r == nil || r.revealed || r.chosen == NoChoice:
	case r.id != b.sealed:
		b.choices[r.id], b.latest = r.chosen, vote{r.id, r.chosen}
	case r.chosen != b.choices[r.id]:
		s.m.refuse(errors.New("your vote stands: your copy may have shown the answer"))
	}
}

// owesVote reports whether a question is up that the student has not answered.
func (s *Student) owesVote() bool {
	q := s.heard.question
	_, voted := s.ballots.choices[q.ID]
	return q.ID != 0 && !q.Revealed && !voted
}

func voteEffects() effects {
	all := predictEffects().only(ChooseByLetter, ChooseAbove, ChooseBelow)
	for _, command := range []Command{Reveal, PlayOn, SkipQuestion} {
		all[command] = effect{ready: func(*Model) error { return errors.New("the teacher says when to go on") }}
	}
	return all
}

// ballotPiece returns what a student's row says of a question that is up.
func (s *Student) ballotPiece() (p piece, up bool) {
	q, t := s.heard.question, s.m.theme
	switch {
	case q.ID == 0 || q.Revealed:
		return piece{}, false
	case !s.owesVote():
		return piece{spans: words(themes.Yes+" you voted "+quiz.Letter(s.ballots.choices[q.ID]), t.Good), rank: 1}, true
	case s.place == following:
		return piece{spans: words("vote with a letter or a click", t.Accent), rank: 1}, true
	}
	return piece{spans: words("a question is up: rejoin to vote", t.Accent), rank: 1}, true
}
