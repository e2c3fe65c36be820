package pane_test

import (
	"fmt"
	"strings"
	"testing"

	"conclave/engine"
	"conclave/themes"
	"conclave/tui/pane"
)

var networkSizes = [][2]int{{48, 12}, {50, 13}, {78, 18}, {90, 24}, {130, 32}, {198, 45}}

func TestEveryNodeHasAWholeCard(t *testing.T) {
	for _, algorithm := range []string{"maekawa", "raymond", "fast-bully"} {
		for n := 2; n <= 13; n++ {
			s := newStage(t, fmt.Sprintf("algorithm: %s, nodes: %d", algorithm, n)).scene(1)
			for _, size := range networkSizes {
				c, extent := drawPane(pane.Network, s, size[0], size[1], 0)
				cards := targetAreas(c, pane.NodeTarget)
				if len(cards) != n || extent != (pane.Extent{}) {
					t.Fatalf("%s at %v has %d cards of %d, or tiles:\n%s", algorithm, size, len(cards), n, c.Plain())
				}
				for id, card := range cards {
					if card.W != cards[1].W || card.H != cards[1].H {
						t.Fatalf("%s at %v: card %d is partly hidden:\n%s", algorithm, size, id, c.Plain())
					}
				}
			}
		}
	}
}

func TestEveryMessageIsReadableAtEveryStep(t *testing.T) {
	for _, size := range networkSizes[1:] {
		st := newStage(t, "algorithm: maekawa", "request 1", "request 2", "request 6")
		for range 30 {
			s := st.step(1).scene(2)
			s.Time = st.sim.Now() + engine.Time(st.sim.Steps()%3)*engine.Second/3
			c, _ := drawPane(pane.Network, s, size[0], size[1], 0)
			flights, _ := s.Flights()
			labels := targetAreas(c, pane.FlightTarget)
			for i, f := range flights {
				label := c.Sub(labels[i]).Plain()
				ends := strings.Contains(label, fmt.Sprint(f.From, "→", f.To))
				if !ends || !strings.Contains(label, f.Type[:3]) {
					t.Fatalf("%s from %v to %v reads %q in\n%s", f.Type, f.From, f.To, label, c.Plain())
				}
			}
		}
	}
}

func TestMessagesWithNoRoomAreCounted(t *testing.T) {
	s := newStage(t, "algorithm: lamport, nodes: 13", "request 1", "request 5", "request 9").step(3).scene(1)
	c, _ := drawPane(pane.Network, s, 50, 13, 0)
	labelled := strings.Count(c.Plain(), "REQ")
	canvasShows(t, c, "REQ", fmt.Sprintf("+%d in flight", 36-labelled))
}

func TestAMessageGlidesFromSenderToReceiver(t *testing.T) {
	st := newStage(t, "algorithm: ricart-agrawala, nodes: 2", "request 1").step(1)
	last := -1
	for quarter := range engine.Time(5) {
		s := st.scene(1)
		s.Time = quarter * engine.Second / 4
		c, _ := drawPane(pane.Network, s, 100, 20, 0)
		label, cards := targetAreas(c, pane.FlightTarget)[0], targetAreas(c, pane.NodeTarget)
		if label.X <= last || label.X < cards[1].X+cards[1].W || label.X+label.W > cards[2].X {
			t.Fatalf("at %v:\n%s", s.Time, c.Plain())
		}
		last = label.X
	}
}

func TestTheSelectedMessageIsMarked(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala, nodes: 3", "request 1").step(1).scene(1)
	flights, _ := s.Flights()
	s.Flight = &flights[1]
	paneShows(t, pane.Network, s, 100, 20, "»REQUEST (1,1) 1→3«", "!1→2«")
	paneShows(t, pane.InFlight, s, 60, 2, "▶ REQUEST (1,1) 1→3", "!1→2")
}

func TestTheNetworkSaysWhatIsGoingOn(t *testing.T) {
	for _, test := range []struct {
		name, keys, script string
		steps              int
		want               []string
	}{
		{"quorum", "algorithm: maekawa", "", 0, []string{"quorum of 2:", "2 6 7", "○ quorum of 2"}},
		{"answers", "algorithm: maekawa", "request 6; request 1; at 0.5 request 2", 12, []string{"✓ granted to 2", "locked for 2"}},
		{"delivered", "algorithm: lamport, nodes: 2", "request 1", 2, []string{"[REQUEST (1,1) 1→2]"}},
		{"inside", "algorithm: ricart-agrawala, nodes: 2", "request 2", 3, []string{"INSIDE ■"}},
		{"coordinator", "algorithm: central", "", 0, []string{"idle ★", "coordinator"}},
		{"leader", "algorithm: bully", "", 0, []string{"LEADER ★", "follows 5"}},
		{"dead leader", "algorithm: bully", "kill 5", 1, []string{"DOWN ✕", "follows 5✕", "!LEADER"}},
		{"faults", "algorithm: maekawa", "pause 1; delay 3 2; delay 4->6 1.5", 3, []string{"‖ paused", "slow +2", "slow 4→6 +1.5"}},
		{"faults lifted", "algorithm: maekawa", "delay 3 2; delay 4->6 1; delay 3 0; delay 4->6 0", 4, []string{"!slow"}},
		{"partition", "algorithm: bully", "partition 1,2 | 3,4,5", 1, []string{"Partition: 1,2 | 3,4,5", "░"}},
		{"healed", "algorithm: bully", "partition 1,2 | 3,4,5; heal", 2, []string{"!Partition", "!░"}},
		{"dropped", "algorithm: lamport, nodes: 2", "request 1; drop 1->2", 2, []string{"✕ REQUEST (1,1) 1→2 lost"}},
		{"tree", "algorithm: raymond", "", 0, []string{"◆ TOKEN", "holder 1", "holder 2", "!token"}},
		{"token with the dead", "algorithm: suzuki-kasami", "kill 1", 1, []string{"The token is with 1, which is down"}},
		{
			"token owed", "algorithm: suzuki-kasami", "request 3; at 1.5 kill 3", 7,
			[]string{"The token was lost on its way to 3: nobody enters until 1 sends it again."},
		},
		{"token lost", "algorithm: suzuki-kasami, set: {recovery: false}", "kill 1", 1, []string{"The token is lost"}},
		{
			"deadlock", "algorithm: 'maekawa:no-inquire'", "request 1; request 2; request 6", 99,
			[]string{"1 waits for 2", "2 waits for 6", "6 waits for 1"},
		},
		{
			"broken quorums", "algorithm: maekawa, nodes: 4, quorums: {1: [1, 2], 2: [1, 2], 3: [3, 4], 4: [3, 4]}", "", 0,
			[]string{"The quorums of 1 and 3 do not meet"},
		},
		{
			"resources", "algorithm: sqrtn-g, resources: {printer: 1, disk: 2}", "request 3 disk atomic", 1,
			[]string{"wants disk", "locks of printer"},
		},
		{"many parted", "algorithm: bully, nodes: 50", "partition 1,2 | 3,4,5,6,7,8,9,10,11,12", 1, []string{"Partition: 1,2 | 3–12 | 13–50"}},
		{"tiles", "algorithm: bully, nodes: 1024", "kill 7", 1, []string{"★ leader: 1024", "✕ down: 7", "1022 following"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			script := strings.FieldsFunc(test.script, func(r rune) bool { return r == ';' })
			paneShows(t, pane.Network, newStage(t, test.keys, script...).step(test.steps).scene(2), 130, 32, test.want...)
		})
	}
}

func TestEachParentIsAboveItsChildren(t *testing.T) {
	st := newStage(t, "algorithm: raymond, nodes: 6, tree: {1: 4, 2: 4, 3: 2, 5: 2, 6: 1}")
	c, _ := drawPane(pane.Network, st.scene(1), 80, 20, 0)
	cards := targetAreas(c, pane.NodeTarget)
	for child, parent := range st.sim.Setup().Tree {
		if above := cards[int(parent)]; above.Y+above.H >= cards[int(child)].Y {
			t.Errorf("%v is not above %v:\n%s", parent, child, c.Plain())
		}
	}
}

func TestScrollingReachesEveryTile(t *testing.T) {
	s := newStage(t, "algorithm: bully, nodes: 1024").scene(1)
	c, extent := drawPane(pane.Network, s, 50, 13, 0)
	canvasShows(t, c, "↓")
	if c, _ = drawPane(pane.Network, s, 50, 13, extent.Height-13); targetAreas(c, pane.NodeTarget)[1024].Empty() {
		t.Errorf("1024 is missing from\n%s", c.Plain())
	}
}

func TestMessagesSentTogetherKeepTheirOrder(t *testing.T) {
	s := newStage(t, "algorithm: ricart-agrawala, nodes: 2, set: {recovery: false}", "request 1", "duplicate 1->2").step(2).scene(1)
	c, _ := drawPane(pane.Network, s, 130, 32, 0)
	if labels := targetAreas(c, pane.FlightTarget); len(labels) != 2 || labels[0].X <= labels[1].X {
		t.Errorf("the first is not ahead in\n%s", c.Plain())
	}
}

func TestAMessageReadsTheSameEverywhere(t *testing.T) {
	for theme, link := range map[*themes.Theme]string{themes.Dark: "2→1", themes.ASCII: "2->1"} {
		st := newStage(t, "algorithm: lamport, nodes: 2", "request 2")
		s := st.step(1).scene(2)
		s.Theme = theme
		paneShows(t, pane.Network, s, 100, 20, "REQUEST (1,2) "+link)
		paneShows(t, pane.InFlight, s, 100, 20, "REQUEST (1,2) "+link)
		paneShows(t, pane.Internals, s, 100, 20, "REQUEST "+link)
		s = st.step(1).scene(2)
		s.Theme, s.Step = theme, 2
		paneShows(t, pane.Log, s, 100, 20, "REQUEST (1,2) "+link)
		paneShows(t, pane.SpaceTime, s, 100, 20, "REQUEST (1,2) "+link)
	}
}

func TestADeadlockAmongManyNodesShowsItsCycle(t *testing.T) {
	s := newStage(t, "algorithm: 'maekawa:no-inquire', nodes: 50", "request 1", "request 2", "request 22").step(99).scene(1)
	paneShows(t, pane.Network, s, 48, 13, "▲ 1 waits for 2", "▲ 2 waits for 22", "▲ 22 waits for 1", "22▲", "? awaited by 1")
	paneShows(t, pane.Network, s, 136, 36, "▲ 22 waits for 1", "│waits for 22│", "lock 22")
}

func TestASmallCardSaysThatItFollowsNobody(t *testing.T) {
	paneShows(t, pane.Network, newStage(t, "algorithm: ring, nodes: 13", "kill 13", "elect 1").step(2).scene(1), 48, 13, "!…")
}
