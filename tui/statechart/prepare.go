package statechart

import "conclave/tui/canvas"

// Prepare lays the chart out at some sizes in the background, so that no frame waits for them. They take the place of
// those of an earlier call that have yet to be done.
func (p *Planner) Prepare(sizes []canvas.Point) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.wanted = sizes; !p.preparing {
		p.preparing = true
		go p.prepare()
	}
}

func (p *Planner) prepare() {
	defer func() { _ = recover() }() // a frame that needs the size meets the same panic, and reports it
	for size, more := p.nextWanted(); more; size, more = p.nextWanted() {
		p.Layout(size.X, size.Y)
	}
}

func (p *Planner) nextWanted() (size canvas.Point, more bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.preparing = len(p.wanted) > 0; p.preparing {
		size, p.wanted = p.wanted[0], p.wanted[1:]
	}
	return size, p.preparing
}
