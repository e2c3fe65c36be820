package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"

	"conclave/algorithms"
	"conclave/engine/scenario"
	"conclave/engine/timeline"
	"conclave/themes"
	"conclave/tui"
	"conclave/tui/lessons"
)

// hall is a teacher and a stage with no network between them.
type hall struct {
	testing.TB
	teacher  *tui.Teacher
	stage    tui.Stage
	pupils   []*pupil
	counting tea.Cmd
}

func (h *hall) Publish(b *tui.Broadcast) { h.stage.Show(b) }

func (*hall) Invitation() tui.Invitation {
	return tui.Invitation{Commands: []string{"ssh -p 2222 hall.example"}, Code: "ABCD-1234", Fingerprint: "SHA256:" + strings.Repeat("k", 43)}
}

func (h *hall) Attendance() (a tui.Attendance, open bool) {
	for _, p := range h.pupils {
		a.Add(p.Standing())
	}
	return a, true
}

func lecture(t testing.TB, target string, o scenario.Overrides) *hall {
	h := &hall{TB: t}
	h.teacher = tui.NewTeacher(tui.Options{Keys: keyMap(), Theme: themes.Dark, Catalogue: algorithms.Catalogue(), Setup: build(t, scenario.Named(target), o)}, h)
	h.counting = h.teacher.Init()
	h.teacher.Update(tea.WindowSizeMsg{Width: 120, Height: 36})
	return h
}

func (h *hall) press(keys string) *hall {
	for name := range strings.FieldsSeq(keys) {
		h.teacher.Update(keyPress(name))
	}
	return h
}

func (h *hall) shows() *user {
	return &user{TB: h.TB, model: h.teacher.Model, frame: h.teacher.View().Content}
}

type pupil struct {
	*tui.Student
	hall *hall
}

func (h *hall) join() *pupil {
	p := &pupil{tui.NewStudent(keyMap(), false), h}
	p.Resize(tea.WindowSizeMsg{Width: 120, Height: 36})
	h.pupils = append(h.pupils, p)
	return p
}

func (p *pupil) send(msg tea.Msg) *pupil {
	p.Sync(&p.hall.stage, true)
	p.Handle(msg)
	return p
}

func (p *pupil) press(keys string) *pupil {
	for name := range strings.FieldsSeq(keys) {
		p.send(keyPress(name))
	}
	return p
}

func (p *pupil) shows() *user {
	if p.Sync(&p.hall.stage, false); !p.OnStage() {
		p.Advance()
	}
	terminal := vt.NewEmulator(120, 36)
	_, _ = terminal.Write(p.Draw().Patch(nil))
	return &user{TB: p.hall.TB, frame: terminal.String()}
}

// arrive lets a far jump run its course.
func (p *pupil) arrive() *pupil {
	for p.Playing() {
		p.Advance()
	}
	return p
}

// picture returns a screen without the rows about the class and the keys.
func (u *user) picture() string {
	rows := strings.Split(u.screen(), "\n")[1:34]
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n")
}

func (p *pupil) isWithTheTeacher() {
	p.hall.Helper()
	p.hall.press("~") // an unbound key clears what the teacher alone was told
	if got, want := p.shows().picture(), p.hall.shows().picture(); got != want {
		p.hall.Fatalf("the student sees\n%s\nbut the teacher\n%s", got, want)
	}
}

func TestStudentFollowsStepsPanesBranchesAndOtherAlgorithms(t *testing.T) {
	h := lecture(t, "maekawa", scenario.Overrides{})
	p := h.join()
	for _, keys := range []string{"right right right right right right", "3 c", "m", "esc end left left left", "4 x", "y right", "b up enter", "H down down enter right right"} {
		h.press(keys)
		p.isWithTheTeacher()
	}
	p.shows().sees("LIVE").lacks("ABCD")
	h.shows().sees("ssh -p 2222 hall.example", "ABCD-1234", "0 watching")
	h.press("S").shows().sees("Join the class", "SHA256:kkk")
}

func TestStudentChoosesPanesLooksBackAndCatchesUp(t *testing.T) {
	h := lecture(t, "maekawa", scenario.Overrides{}).press("right right right right right")
	p := h.join()
	p.press("right").shows().sees("event 5/", "as far as the teacher")
	p.send(tea.MouseClickMsg(p.shows().find("Costs"))).shows().sees("in your own panes")
	h.press("3 right")
	p.shows().sees("event 6/", "Node 1")
	p.press("left left").shows().sees("event 4/", "LOOKING BACK")
	h.press("x right")
	p.shows().sees("event 4/", "the teacher is at event 8")
	p.press("end").shows().sees("event 8/", "LIVE", "3 DOWN")
	p.press("home J").isWithTheTeacher()
	p.press("left")
	h.press("H down down enter right right")
	p.isWithTheTeacher()
}

func TestOneWhoLooksFarBackTakesInTheTeachersStepsAtTheNextKey(t *testing.T) {
	h := lecture(t, "lamport", scenario.Overrides{Set: []string{"think=5"}}).press("# 2 5 0 0 enter")
	p := h.join().press("home")
	h.press("right right")
	p.shows().sees("event 0/2500", "the teacher is at event 2502")
	p.press("right").shows().sees("event 1/2502")
	p.press("end").shows().sees("event 2502/", "LIVE")
}

func TestStudentActsOnlyOnAFork(t *testing.T) {
	h := lecture(t, "maekawa", scenario.Overrides{}).press("right right")
	p, other := h.join(), h.join()
	p.press("x").shows().sees("Only the teacher", "event 2/")
	p.press("K x").shows().sees("YOUR COPY", "kill 1")
	h.press("right right H down down enter right")
	p.shows().sees("maekawa", "kill 1")
	other.isWithTheTeacher()
	p.press("J").isWithTheTeacher()
	menu := p.press("K enter")
	for range 6 {
		menu.press("pgdown").shows().lacks("save the run").lacks("export").lacks("every ordering").lacks("start screen").lacks("how to join")
	}
	if p.press("esc q"); !p.HasLeft() {
		t.Error("q did not end the student's screen")
	}
}

func TestForkStopsAtItsLimit(t *testing.T) {
	p := lecture(t, "lamport", scenario.Overrides{Set: []string{"think=5"}}).join()
	p.press("K end").shows().sees("event 0/", "On the way to event 20000")
	p.press("esc").arrive().shows().sees("event 0/").lacks("On the way")
	p.press("end").arrive().press("end").arrive().shows().sees("event 20000/", "as far as a copy may")
	p.press("left x").shows().sees("event 19999/", "as far as a copy may")
	p.press("J K right").shows().sees("event 1/")
}

func TestNoStudentsKeysDisturbTheClass(t *testing.T) {
	var keys []string
	for _, b := range bindings() {
		keys = append(keys, b.Keys...)
	}
	for seed := range 6 {
		h := lecture(t, []string{"maekawa", "bully"}[seed%2], scenario.Overrides{}).press("right right right right right right")
		p, other := h.join(), h.join()
		for i, key := range rapid.SliceOfN(rapid.SampledFrom(append(keys, "K", "K", "K", "esc", "esc")), 150, 150).Example(seed) {
			if p.press(key); i%15 == 0 {
				h.press("right")
				p.shows().lacks("internal error")
			}
		}
		other.isWithTheTeacher()
	}
}

// count passes the attendance to the teacher, as Bubble Tea would.
func (h *hall) count() *hall {
	_, h.counting = h.teacher.Update(h.counting())
	return h
}

func TestStudentsVoteOnceEachAndTheTeacherSeesTheTally(t *testing.T) {
	h := lecture(t, "ricart-agrawala", scenario.Overrides{}).press("Q")
	ada, bo, cy := h.join(), h.join(), h.join()
	poll, up := h.teacher.Poll()
	for tries := 0; !up || strings.Contains(poll.Text, "next"); poll, up = h.teacher.Poll() {
		if h.press("right"); tries > 20 {
			t.Fatal("no question about a node's reaction came")
		}
		tries++
	}
	ada.press("K").shows().sees("Vote first", poll.Choices[0])
	ada.press("a a b enter").shows().sees("you voted b", "The teacher says when")
	bo.press("b")
	cy.send(tea.MouseClickMsg(cy.shows().find("a  " + poll.Choices[0]))).shows().sees("you voted a").lacks("■■")
	tally := regexp.MustCompile(`(?m)\b([ab])  \S.* (\d) ■+`).FindAllStringSubmatch(h.count().shows().sees("3 voted", "3 watching").screen(), -1)
	if len(tally) != 2 || tally[0][2] != "1" || tally[1][2] != "2" {
		t.Fatalf("the tally is %q:\n%s", tally, h.shows().screen())
	}

	poll, _ = h.press("enter").teacher.Poll()
	for p, choice := range map[*pupil]int{ada: 1, cy: 0} {
		if p.press("c"); choice == poll.Answer {
			p.shows().sees("✓ Right", "score 1/1")
		} else {
			p.shows().sees("No: the answer is", "score 0/1")
		}
	}
	h.count().shows().sees("3 voted")
}

func TestAVoteStandsOnceACopyMayHaveShownTheAnswer(t *testing.T) {
	p := lecture(t, "maekawa", scenario.Overrides{}).press("Q").join()
	p.press("b a K right J").shows().sees("you voted a")
	p.press("d").shows().sees("you voted a", "Your vote stands")
}

func TestStudentFollowsALessonToItsChallenge(t *testing.T) {
	h := lecture(t, "bully", scenario.Overrides{})
	p := h.join()
	lesson := slices.IndexFunc(lessons.All(), func(l lessons.Lesson) bool {
		return build(t, l.Source(), scenario.Overrides{}).Lesson.Challenge != nil
	})
	setup := build(t, lessons.All()[lesson].Source(), scenario.Overrides{})
	h.teacher.Show(timeline.New(setup))
	h.press(")")
	p.shows().sees(h.teacher.Timeline().Last().Caption()[:12])
	for tries := 0; tries < 50 && !strings.Contains(h.shows().screen(), "Challenge:"); tries++ {
		h.press(")")
	}
	p.shows().sees("Challenge:").lacks("skip")
	p.press("K ) ; ( |").shows().sees("YOUR COPY", "no use").lacks("Challenge:")
}

func TestStudentSeesTheSideInFocus(t *testing.T) {
	h := lecture(t, "bully", scenario.Overrides{})
	p := h.join()
	for _, keys := range []string{"| enter right right right right", "w", "2 x right", "w right"} {
		line := h.press(keys).teacher.Timeline()
		p.shows().sees(" "+line.Setup().Algorithm.FullName()+" ", fmt.Sprintf("event %d/", line.Position()))
	}
}
