package classroom

import (
	"testing"

	"github.com/charmbracelet/colorprofile"

	"conclave/algorithms"
	"conclave/engine/scenario"
	"conclave/tui"
)

// BenchmarkFrame times the shared lane's work for one viewer that looks like no other, after one step.
func BenchmarkFrame(b *testing.B) {
	const viewers = 100
	room := &Room{latest: make(chan *tui.Broadcast, 1), invitation: tui.Invitation{Commands: []string{""}}}
	built := must(scenario.Named("maekawa").Build(algorithms.Catalogue(), scenario.Overrides{Nodes: "13", Set: []string{"think=5"}}))
	teacher := tui.NewTeacher(tui.Options{Keys: keys, Setup: built.Setup}, room)
	var class [viewers]viewer
	for i := range class {
		class[i] = viewer{student: tui.NewStudent(keys, false), screen: screen{colours: colorprofile.ANSI256}}
		class[i].resize(fit(80+i, 24+i/4))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%viewers == 0 {
			teacher.Timeline().Step()
			teacher.Update(nil)
			room.stage.Show(<-room.latest)
		}
		v := &class[i%viewers]
		v.student.Sync(&room.stage, false)
		p := draw(v.student)
		p.after(v.screen)
		v.screen.frame = p.Frame
	}
}
