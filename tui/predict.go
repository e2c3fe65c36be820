package tui

import (
	"fmt"
	"iter"
	"slices"

	"conclave/engine"
	"conclave/engine/quiz"
	"conclave/themes"
)

// The commands for predict mode.
const (
	Predict        Command = "predict"
	ChooseByLetter Command = "choose-by-letter"
	ChooseAbove    Command = "choose-above"
	ChooseBelow    Command = "choose-below"
	Reveal         Command = "reveal"
	PlayOn         Command = "play-on"
	SkipQuestion   Command = "skip-question"
)

// NoChoice is the absence of an answer.
const NoChoice = -1

// Poll is a question as a class sees it. It never changes, and holds no answer until that is revealed.
type Poll struct {
	ID       int // the same when a bet comes back to be settled
	Text     string
	Choices  []string
	Revealed bool
	Answer   int // a position in Choices, or NoChoice
	Why      string
}

// prediction is the state of predict mode.
type prediction struct {
	quiz.Quiz
	shown *round // the question on the screen, or nil
	bet   *round // a question that is answered, and that a later step settles; or nil

	relayed bool // the questions are a teacher's, so it puts none of its own
}

// round is one question, from its asking to its answer.
type round struct {
	*quiz.Question
	id       int
	setup    *engine.Setup // of the run that it is about
	chosen   int
	votes    []int
	revealed bool
	at       int // the cursor's position while it is on the screen
}

// predicting reports whether predict mode is on, so that what lies beyond the cursor is a secret.
func (m *Model) predicting() bool { return m.session != nil && m.prediction != nil }

// round returns the question on the screen, or nil.
func (m *Model) round() *round {
	if !m.predicting() {
		return nil
	}
	return m.prediction.shown
}

// Poll returns the question on the screen, if there is one.
func (m *Model) Poll() (poll Poll, shown bool) {
	if r := m.round(); r != nil {
		return r.poll(), true
	}
	return Poll{}, false
}

func (r *round) poll() Poll {
	p := Poll{ID: r.id, Text: r.Text, Choices: r.Choices, Revealed: r.revealed, Answer: NoChoice}
	if r.revealed {
		p.Answer, p.Why = r.Answer, r.Why
	}
	return p
}

// SetTally gives a poll the number of votes for each choice. If the teacher makes no choice, the one with the most
// votes is the class's answer.
func (m *Model) SetTally(id int, votes []int) {
	if r := m.round(); r != nil && r.id == id && !r.revealed && len(votes) == len(r.Choices) {
		r.votes = append(r.votes[:0], votes...)
	}
}

// favourite returns the choice with more votes than any other, or NoChoice.
func favourite(votes []int) int {
	best, most := NoChoice, 0
	for i, n := range votes {
		if n > most {
			best, most = i, n
		} else if n == most {
			best = NoChoice
		}
	}
	return best
}

func predictEffects() effects {
	when := func(revealed bool, do func(*Model, *round)) effect {
		return effect{
			do:    func(m *Model) { do(m, m.round()) },
			ready: func(m *Model) error { return unless(m.round() != nil && m.round().revealed == revealed, "") },
		}
	}
	return effects{
		Predict:     {do: (*Model).togglePrediction, oneRun: true},
		ChooseAbove: when(false, func(_ *Model, r *round) { r.chosen = around(max(r.chosen, 0)-1, len(r.Choices)) }),
		ChooseBelow: when(false, func(_ *Model, r *round) { r.chosen = around(r.chosen+1, len(r.Choices)) }),
		ChooseByLetter: when(false, func(m *Model, r *round) {
			for i := range r.Choices {
				if quiz.Letter(i) == m.pressed {
					r.chosen = i
				}
			}
		}),
		Reveal: when(false, (*Model).commit),
		PlayOn: when(true, func(m *Model, _ *round) {
			m.prediction.shown = nil
			m.goOn()
		}),
		SkipQuestion: {
			do:    func(m *Model) { m.prediction.shown = nil },
			ready: func(m *Model) error { return unless(m.round() != nil, "") },
		},
	}
}

func (m *Model) togglePrediction() {
	if m.prediction != nil {
		text := "Predict mode is off."
		if score := m.prediction.Score; score.Answered > 0 {
			text += fmt.Sprintf(" The class had %d right out of %d.", score.Right, score.Answered)
		}
		m.prediction = nil
		m.tell(text)
		return
	}
	if m.prediction = new(prediction); !m.pose() {
		m.tell("Predict mode is on: step or play, and the run stops before each event that is worth a guess.")
	}
}

// pose puts the question that comes before the next step, and reports whether there is one.
func (m *Model) pose() bool {
	p := m.prediction
	if p == nil || p.relayed {
		return false
	}
	if m.settleBet(); p.shown != nil {
		return true
	}
	q := p.Ask(m.line)
	if q == nil {
		return false
	}
	m.polls++
	p.shown = &round{Question: q, id: m.polls, setup: m.line.Setup(), chosen: NoChoice, at: q.Step}
	m.player, m.flight = player{}, nil
	if q.Node != engine.Nobody {
		m.selectNode(q.Node)
		m.resource = m.line.Event(q.Settled).Resource
	}
	return true
}

// commit takes the class's answer. A question about the next step is settled at once; any other becomes a bet.
func (m *Model) commit(r *round) {
	p := m.prediction
	if r.chosen == NoChoice {
		r.chosen = favourite(r.votes)
	}
	p.shown = nil
	if r.Kind == quiz.Reaction {
		m.seek(r.Settled)
		m.reveal(r)
		return
	}
	p.bet = r
	m.goOn()
}

// goOn leaves a question behind: by one step if the key is the one for stepping, or else by playing to the next.
func (m *Model) goOn() {
	if m.options.Keys.first(InRun, m.pressed) == Forward {
		m.do(Forward)
	} else {
		m.playing = !m.pose()
	}
}

// stepForward takes one step, unless there is a question to put first.
func (m *Model) stepForward() {
	if !m.pose() {
		m.seek(m.course().Position() + 1)
	}
}

func (m *Model) reveal(r *round) {
	if r.chosen != NoChoice {
		m.prediction.Judge(r.Question, r.chosen)
	}
	r.revealed, r.at = true, m.line.Position()
	m.prediction.shown, m.player = r, player{}
}

// settleBet reveals the bet once the run has come to its answer, and calls it off if the run is no longer the same.
func (m *Model) settleBet() {
	switch p := m.prediction; {
	case p.bet == nil:
	case p.bet.setup != m.line.Setup():
		p.bet = nil
		m.tell("The run has changed, so the bet is off.")
	case m.line.Position() < p.bet.Step:
		p.Withdraw(p.bet.Question)
		p.bet = nil
	case m.line.Position() >= p.bet.Settled && p.shown == nil:
		m.reveal(p.bet)
		p.bet = nil
	}
}

// keepQuestionValid takes a question off the screen once the run has moved from where it was put.
func (m *Model) keepQuestionValid() {
	p := m.prediction
	if p == nil || p.relayed {
		return
	}
	if r := p.shown; r != nil && (r.at != m.line.Position() || r.setup != m.line.Setup() || m.playing) {
		if p.shown = nil; !r.revealed {
			p.Withdraw(r.Question)
		}
	}
	m.settleBet()
}

// scorePieces returns what the header says of predict mode.
func (m *Model) scorePieces() []piece {
	p := m.prediction
	if p == nil {
		return nil
	}
	pieces := []piece{{spans: words(fmt.Sprintf("score %d/%d", p.Score.Right, p.Score.Answered), m.theme.Leader), rank: 1}}
	if p.bet != nil && p.bet.chosen != NoChoice {
		pieces = append(pieces, piece{spans: words("bet: "+p.bet.Choices[p.bet.chosen], m.theme.Caption), rank: 2})
	}
	if p.Score.Streak > 2 {
		pieces = append(pieces, piece{spans: words(fmt.Sprint(themes.Crown, " ", p.Score.Streak, " in a row"), m.theme.Leader), rank: 4})
	}
	return pieces
}

// liveBindings returns the bindings whose keys have their own meaning now. A question takes some keys for itself.
func (m *Model) liveBindings() iter.Seq[Binding] {
	keys := m.options.Keys
	if m.round() == nil {
		return keys.in(InRun)
	}
	live := slices.Collect(keys.in(InQuestion))
	for b := range keys.in(InRun) {
		if slices.Contains([]Command{SelectNumber, Help, Quit}, b.Command) {
			live = append(live, b)
		}
	}
	return slices.Values(live)
}
