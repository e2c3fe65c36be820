package main

import (
	"strings"
	"testing"
	"testing/synctest"

	"conclave/engine/quiz"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/tui"
)

// choose presses the letter of a choice.
func (u *user) choose(choice string) *user {
	u.Helper()
	poll, _ := u.model.Poll()
	for i, text := range poll.Choices {
		if text == choice {
			return u.press(quiz.Letter(i))
		}
	}
	u.Fatalf("%q is not a choice:\n%s", choice, u.screen())
	return u
}

func TestPredictAsksRevealsAndScores(t *testing.T) {
	u := demo(t, "maekawa").resize(80, 24).press("right right right right Q").sees("Who enters next?", "a bet:", "7 waiting", "score 0/0")
	u.choose("node 5").press("right").isAt(4).sees("bet: node 5", "1 receives REQUEST (1,7) from 7.", "Node 1", "6 idle").lacks("serves the older")
	u.choose("FAILED to 7").press("enter").isAt(5).sees("✓ Right", "serves the older", "score 1/1", "6 idle")
	u.press("right").isAt(5).sees("Node 3").click("nothing").click("nothing").isAt(6).sees("No: the answer is", "score 1/2")
	u.press("n").sees("No: the answer is a", "it enters the critical section", "score 1/3").lacks("bet:")
	u.press("Q").sees("1 right out of 3").lacks("score")
}

func TestPredictKeepsTheFutureSecret(t *testing.T) {
	u := demo(t, "maekawa").sees("■", "event 0/").press("Q esc").lacks("■").lacks("”─").lacks("event 0/")
	demo(t, "maekawa").press("Q Q").sees("Predict mode is off.").lacks("out of")
	u.press("right right right right right")
	if poll, shown := u.model.Poll(); !shown || poll.Answer != tui.NoChoice || poll.Why != "" {
		t.Errorf("the open poll is %+v", poll)
	}
}

func TestPlaybackStopsForEachQuestionAtAnyPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asked := func(pace string) (texts []string) {
			u := openScreen(t, "bully", scenario.Overrides{}, func(o *tui.Options) { o.Predict = true }).press(pace)
			for range 40 {
				if poll, shown := u.press("space").settle().model.Poll(); shown && poll.Revealed {
					texts = append(texts, poll.Text)
				}
			}
			return texts
		}
		slow, fast := asked("+ + + +"), asked("+ + + + + + +")
		if len(slow) < 6 || strings.Join(slow, "\n") != strings.Join(fast, "\n") {
			t.Errorf("the questions are %q at one pace and %q at another", slow, fast)
		}
	})
}

func TestChangingTheRunWithdrawsQuestionsAndBets(t *testing.T) {
	u := demo(t, "maekawa").press("right right right right Q left").lacks("Who enters").press("right right").sees("Who enters")
	u.press("a right").sees("bet: node 1").press("x").did("kill 1").sees("the bet is off", "score 0/0").lacks("Predict")
}

func TestTheMostVotesAnswerForTheClass(t *testing.T) {
	u := demo(t, "bully").resize(80, 24).press("right Q")
	poll, _ := u.model.Poll()
	votes := make([]int, len(poll.Choices))
	for i, choice := range poll.Choices {
		if votes[i] = 3; choice == "ELECTION to 2, 3, 4 and 5" {
			votes[i] = 17
		}
	}
	u.model.SetTally(poll.ID, votes)
	u.model.SetTally(poll.ID+1, make([]int, len(votes)))
	u.resize(80, 24).sees("17 ■■■").press("enter").sees("✓ Right", "17", "score 1/1")
}

// BenchmarkPredict times a keypress to its frame while 13 busy nodes are quizzed at 200×50.
func BenchmarkPredict(b *testing.B) {
	setup := build(b, scenario.Named("maekawa"), scenario.Overrides{Nodes: "13", Set: []string{"think=20", "delay=0.5..1.5"}})
	u := demo(b, "").resize(200, 50)
	line := timeline.New(setup)
	line.Seek(1_000_000)
	u.model.Show(line)
	for u.press("Q"); b.Loop(); {
		u.press("right")
	}
}
