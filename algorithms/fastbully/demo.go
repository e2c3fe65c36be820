package fastbully

import (
	"conclave/algorithms/internal/demo"
	"conclave/engine"
)

func demonstrate(setup *engine.Setup) *demo.Script {
	ids, n := demo.Ranked(setup), len(setup.Nodes)
	lowest, heir, top := ids[0], ids[n-2], ids[n-1]
	s := demo.Titled("The coordinator crashes, and comes back")
	s.Do("kill %v", top)
	s.Do("elect %v", lowest)
	if n > 2 {
		s.Say(1.5, "Every live node above %v has answered it, and none has started an election of its own.", lowest)
		s.Say(2.5, "%v expects nothing from %v, so it need not wait out t2. It has nominated %v.", lowest, top, heir)
		s.Say(4.5, "%v leads after 4 seconds and %d messages; Bully takes 22 and %d. Now %v restarts.", heir, 3*n-3, n*n-n-1, top)
	} else {
		s.Say(4.5, "%v expected nothing from %v, so it led at once; Bully waits out t2. Now %v restarts.", lowest, top, top)
	}
	s.Do("revive %v", top)
	s.Say(8, "IAMUP and VIEW showed %v that no live node is higher, and it leads again.", top)
	return s
}

func demonstrateFlaw(setup *engine.Setup) *demo.Script {
	ids, n := demo.Ranked(setup), len(setup.Nodes)
	if n < 3 {
		s := demonstrate(setup)
		s.Do("say The flaw needs a third node, to be nominated.")
		return s
	}
	lowest, heir, top := ids[0], ids[n-2], ids[n-1]
	s := demo.Titled("A late NOMINATION leaves two leaders")
	s.Do("kill %v", top)
	s.Do("elect %v", lowest)
	s.Do("at 1.5 delay %v->%v 5", lowest, heir)
	s.Say(2.5, "%v has nominated %v, over a slow link. Meanwhile %v restarts.", lowest, heir, top)
	s.Do("revive %v", top)
	s.Say(6, "All agree that %v leads, but the NOMINATION is still on its way.", top)
	s.Say(9.5, "%v announced itself to the lower nodes only, so %v will never object. The repair is to tell the higher ones too.", heir, top)
	return s
}
