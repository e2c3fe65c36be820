package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"conclave/algorithms"
	"conclave/engine"
	"conclave/engine/claim"
	"conclave/engine/scenario"
	"conclave/tui"
	"conclave/tui/lessons"
)

func staged(t testing.TB, source scenario.Source) *engine.Setup {
	t.Helper()
	setup := build(t, source, scenario.Overrides{})
	if err := keyMap().Stage(setup); err != nil {
		t.Fatal(err)
	}
	return setup
}

func study(t testing.TB, setup *engine.Setup) *user {
	return openScreen(t, "", scenario.Overrides{}, func(o *tui.Options) { o.Setup = setup }).resize(80, 24)
}

func builtIn(t testing.TB, name string) *engine.Setup {
	lesson, _ := lessons.Find(name)
	return staged(t, lesson.Source())
}

// reads checks that the whole of a text is on the screen, however it is wrapped.
func (u *user) reads(text string) *user {
	u.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(strings.ReplaceAll(text, "`", "")), "") }
	if !strings.Contains(squeeze(u.screen()), squeeze(text)) {
		u.Fatalf("%q is not all on the screen:\n%s", text, u.screen())
	}
	return u
}

// solve types a solution as a student would: it steps on to each action that has a time.
func (u *user) solve(solution []engine.Action) *user {
	for _, a := range solution {
		for u.do(a.String()); a.Timed && !strings.HasSuffix(a.String(), u.model.Timeline().Last().Headline()); {
			u.press("right")
		}
	}
	return u.press("end")
}

// holds judges a caption's claims on the run that the screen shows, as far as its cursor.
func (u *user) holds(cue *engine.Cue) {
	u.Helper()
	if cue == nil {
		return
	}
	sim := engine.NewSim(u.model.Timeline().Setup())
	for sim.KeepDetail(); sim.Steps() < u.sim().Steps(); {
		sim.Step()
	}
	for _, remark := range cue.Expect {
		claims, err := claim.Parse(remark.Text, sim.Setup())
		if err == nil {
			err = claims.Check(sim)
		}
		if err != nil {
			u.Errorf("%s: %v", remark.Source, err)
		}
	}
}

func TestTheWholeCourseIsReadSolvedAndLeadsOn(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {140, 40}} {
		u := study(t, builtIn(t, "tour")).resize(size[0], size[1])
		for _, name := range lessons.Names() {
			setup, claims := builtIn(t, name), 0
			u.isAt(0).sees(setup.Title)
			for _, a := range setup.Script {
				if a.Verb == engine.DoSay {
					u.press(")").reads(a.Text).holds(a.Cue)
				}
				if a.Cue != nil {
					claims += len(a.Cue.Expect)
				}
			}
			if claims < 4 || len(u.sim().Notices()) > 0 {
				t.Errorf("%s makes %d claims, and has the idle actions %v", name, claims, u.sim().Notices())
			}
			if c := setup.Lesson.Challenge; c != nil {
				u.press("space").reads(c.Task).press(";").reads(c.Task).reads(c.Hint).lacks("Solved")
				u.solve(c.Solution).reads("Solved! " + c.Moral)
			}
			u.press("space")
		}
		u.sees("one message at a time")
	}
}

func TestPlayStopsAtEachCaptionOfALesson(t *testing.T) {
	u := study(t, builtIn(t, "nomination")).press("+ + + + + + +")
	for page := 1; page <= 6; page++ {
		u.press("space").settle().sees(fmt.Sprintf("%d/6", page))
	}
	u.press("( (").sees("4/6", "Done in 4 seconds").press("( ( ( (").isAt(0)
}

func TestTheTourSurvivesEveryKeyThatItNames(t *testing.T) {
	setup := builtIn(t, "tour")
	var captions []string
	for _, a := range setup.Script {
		if a.Verb == engine.DoSay {
			captions = append(captions, a.Text)
		}
	}
	u := study(t, setup).press(")")
	for i, keys := range []string{"", "right right left", "2 tab", "2 r right", "x v d b esc", "m g m X", "y y c z", "? esc enter esc + -"} {
		if u.press(keys).reads(captions[i]); i+1 < len(captions) {
			u.press(")").reads(captions[i+1])
		}
	}
	if u.model.Timeline().Setup() != setup {
		t.Error("the tour did not return to its own run")
	}
}

func TestPlayReturnsFromAnExperimentToTheLesson(t *testing.T) {
	u := study(t, builtIn(t, "tour")).press("+ + + + + + + ) ) ) ) 2 r").sees("play your run")
	u.press("space").settle().sees("Your run is at rest").press("space").settle().sees("5/8")
}

func TestCaptionsNameKeysAsTheKeyMapHasThem(t *testing.T) {
	keys := keyMap()
	for _, section := range keys {
		for i, b := range section.Bindings {
			if b.Command == tui.Kill {
				section.Bindings[i].Keys = []string{"f9"}
			}
		}
	}
	setup := build(t, scenario.FromBytes("a.yaml", []byte("algorithm: bully\nscript:\n- say Press {key kill}, {1,2}.")), scenario.Overrides{})
	if err := keys.Stage(setup); err != nil || setup.Script[0].Text != "Press `f9`, {1,2}." {
		t.Errorf("the caption is %q, with the error %v", setup.Script[0].Text, err)
	}
	setup.Script[0].Text = "Press {key kil}."
	if err := keys.Stage(setup); err == nil || err.Error() != `a.yaml:3: unknown command "kil": did you mean "kill"?` {
		t.Errorf("a wrong command gives %v", err)
	}
	setup.Script[0].Text = "Press {key space}."
	if err := keys.Stage(setup); err == nil || !strings.HasSuffix(err.Error(), "as in {key play}") {
		t.Errorf("a key in place of its command gives %v", err)
	}
}

func TestCuesSetThePanes(t *testing.T) {
	u := study(t, builtIn(t, "clocks")).press(")").sees("Node 3")
	u.press(") ) ) )").lacks("Node 3").sees("◆7", "○2", "◀1", "▶8").press(")").sees("◆[1,0,1]", "○[1,1,0]").press("(").press("( ( ( (").sees("Node 3")
}

func TestAChallengeIsJudgedByTheEngine(t *testing.T) {
	u := study(t, builtIn(t, "elections")).press(") ) ) ) ) ) )").sees("Challenge:")
	u.press("4 x").sees("allows only elect").isAt(1)
	u.press("1 e").sees("1 decides that").press("end").sees("Not there yet").press("space").sees("Challenge:")
	u.press("(").isAt(1).press("4 e right").lacks("Solved").press("end").sees("Solved!").press("left").lacks("Solved")
	u.press("( ; ;").sees("A solution: elect 4").press("end").sees("That does it").lacks("Solved")
	u.press("( (").sees("6/6")
}

func TestEveryChallengeYieldsToTheKeysThatItNames(t *testing.T) {
	for name, keys := range map[string]string{
		"clocks":      "3 r right right 2 r",
		"queues":      "1 r 2 r m m g m m g",
		"permission":  "3 r right right 1 r 2 r",
		"voting":      "1 x 2 x 5 x 7 x 3 r",
		"inquire":     "7 r 3 r",
		"overtaken":   "4 r",
		"grouping":    "t" + strings.Repeat(" down", 11) + " right right right esc r r r r r r",
		"livelock":    "2 d d d d d d",
		"recovery":    "2 x v",
		"elections":   "4 e",
		"nomination":  "L enter backspace 6 enter right right right 3 v",
		"split-brain": "5 d d d d d d d d d d 4 e",
		"tokens":      "3 r . . 1 x v r",
	} {
		t.Run(name, func(t *testing.T) {
			u := study(t, builtIn(t, name))
			for !strings.Contains(u.screen(), "Challenge:") {
				u.press(")")
			}
			u.press(keys + " end").sees("Solved!")
		})
	}
}

func TestAChallengeOpensWithItsTaskAlone(t *testing.T) {
	study(t, builtIn(t, "elections")).press(") ) ) ) ) ) )").sees("Challenge:").lacks("5 crashes").press("1 e").sees("1 decides that")
}

func TestThePictureBearsOutTheCaptions(t *testing.T) {
	study(t, builtIn(t, "queues")).press(") ) )").reads("A REPLY is no permission").press(")").sees("✓ replied").lacks("granted")
	u := study(t, builtIn(t, "livelock")).press(") ) ) ) )").reads("only after 1,450 events")
	u.press("space end").settle().reads("1450 events have passed")
}

func TestAJumpStopsWhereTheGoalIsMet(t *testing.T) {
	u := study(t, builtIn(t, "queues")).press(") ) ) ) ) ) ) ) 1 r 2 r").do("deliver 2->1 REQUEST").do("at 0.5 deliver 1->2 REPLY")
	u.press("end").sees("Solved!", "1 INSIDE", "2 INSIDE")
}

func TestAViewThatIsAskedForShowsBesideACaption(t *testing.T) {
	study(t, builtIn(t, "inquire")).press(") ) ) ) ) $").sees("The circle is broken", "Costs", "total")
	study(t, builtIn(t, "permission")).press(") ) )").sees("defer r").lacks("No rule has just fired")
}

func TestAClassSeesTheCaptionsAndTheChallenge(t *testing.T) {
	h := lecture(t, "bully", scenario.Overrides{})
	p := h.join()
	h.press("H").shows().press("pgup pgup enter")
	h.press(") )")
	p.shows().sees("Node 1 asks the others").lacks("go on")
	h.press(strings.Repeat(") ", 16) + ";")
	p.shows().sees("Challenge: Node 1 has just asked", "Hint:").lacks("solution")
}

func TestALessonThatAnEndTimeCutsShortStillLeadsOn(t *testing.T) {
	tour, _ := lessons.Find("tour")
	study(t, build(t, tour.Source(), scenario.Overrides{Until: "1"})).press(") ) ) space").sees("Who was first?")
}

func TestTheManualsLessonCanBeSolved(t *testing.T) {
	manual, err := os.ReadFile("docs/lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(manual), "```yaml")
	text, _, _ = strings.Cut(text, "```")
	setup := staged(t, scenario.FromBytes("manual.yaml", []byte(text)))
	study(t, setup).press(") )").solve(setup.Lesson.Challenge.Solution).sees("Solved!", "the start screen")
	names := lessons.Names()
	for _, fact := range claim.Facts {
		names = append(names, fact.Usage())
	}
	for _, name := range names {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/lessons.md does not name %s", name)
		}
	}
}

func TestNoLessonIsNamedLikeAnAlgorithm(t *testing.T) {
	for _, name := range lessons.Names() {
		if _, err := algorithms.Catalogue().Find(name); err == nil {
			t.Errorf("the lesson %s hides an algorithm", name)
		}
	}
}

func BenchmarkOpeningALesson(b *testing.B) {
	for b.Loop() {
		builtIn(b, "livelock")
	}
}

func BenchmarkLessonKeyAndFrame(b *testing.B) {
	u := study(b, builtIn(b, "inquire")).resize(140, 40).press(") ) )")
	for i := 0; b.Loop(); i++ {
		u.press([]string{")", "("}[i%2])
	}
}

func BenchmarkStartScreen(b *testing.B) {
	for b.Loop() {
		demo(b, "")
	}
}

func TestTheLongestCaptionCanBeReadOnASmallScreen(t *testing.T) {
	var words []string
	for i := range scenario.MaxText / len("w000 ") {
		words = append(words, fmt.Sprintf("w%03d", i))
	}
	u := study(t, staged(t, scenario.FromBytes("a.yaml", []byte("algorithm: bully\nscript:\n- say "+strings.Join(words, " "))))).press("right")
	seen := []string{u.screen()}
	for range 5 {
		seen = append(seen, u.press("pgdown").screen())
	}
	for _, word := range words {
		if !strings.Contains(strings.Join(seen, ""), word) {
			t.Fatalf("%s is never shown:\n%s", word, u.screen())
		}
	}
}

func TestTheStartScreenOpensLessons(t *testing.T) {
	openScreen(t, "", scenario.Overrides{}).resize(80, 24).sees("The keys in two minutes").press("enter").sees("A tour of the keys").
		press("H").resize(140, 70).click("Why Maekawa needs").press("enter").sees("Giving a lock back")
}

func TestASavedLessonIsTheSameLesson(t *testing.T) {
	for _, name := range lessons.Names() {
		u := study(t, builtIn(t, name)).press("s enter")
		for path, text := range u.files.written {
			saved := staged(t, scenario.FromBytes(path, []byte(text)))
			if again := string(scenario.Marshal(saved)); again != text || !strings.Contains(text, "- expect") || (saved.Lesson.Challenge == nil) != (name == "tour") {
				t.Errorf("%s is saved as\n%s\nand then as\n%s", name, text, again)
			}
		}
		if len(u.files.written) != 1 {
			t.Errorf("%s was not saved:\n%s", name, u.screen())
		}
	}
}

func TestALessonThatTheStudentChangedStillOpens(t *testing.T) {
	for _, name := range lessons.Names() {
		sim := engine.NewSim(builtIn(t, name))
		sim.Advance(1000)
		if sim.Insert(engine.Action{Verb: engine.DoDelay, Node: sim.Nodes()[0], Length: engine.Second}) == nil {
			staged(t, scenario.FromBytes(name+".yaml", scenario.Marshal(sim.Setup())))
		}
	}
}
