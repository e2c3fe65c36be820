package check

import "sync"

func (s *breadth) claim() *block {
	if next := int(s.claimed.Add(1)) - 1; next < len(s.queue) {
		return s.queue[next]
	}
	return nil
}

// expand works through one depth in rounds. Between them, one goroutine has the model and the store to itself.
func (s *breadth) expand() error {
	crew := s.workers[:min(len(s.workers), 1+len(s.queue)/s.tuning.blocksPerWorker)]
	for more := true; more; {
		if err := s.makeRoom(len(crew)); err != nil {
			return err
		}
		s.round(crew)
		s.queue = s.queue[min(int(s.claimed.Swap(0)), len(s.queue)):]
		more = false
		for _, w := range crew {
			s.meter.Transitions, w.transitions = s.meter.Transitions+w.transitions, 0
			if w.deferred != nil {
				if err := w.catchUp(); err != nil {
					return err
				}
				s.queue, w.deferred = append(s.queue, w.deferred), nil
			}
			more = more || w.in != nil
		}
		more = more || len(s.queue) > 0
	}
	return nil
}

func (s *breadth) round(crew []*worker) {
	s.model.frozen = true
	s.pause.Store(false)
	var running sync.WaitGroup
	for _, w := range crew[1:] {
		running.Go(w.work)
	}
	crew[0].work()
	running.Wait()
	s.model.frozen = false
}

// fit gives the keys room for all that the model knows.
func (s *breadth) fit() error {
	if err := s.layout.fit(s.model, s.meter); err != nil {
		return err
	}
	if s.layout.words > s.store.words {
		if err := s.meter.reserve(int64(s.store.numbered) * blockSize * 8 * int64(s.layout.words)); err != nil {
			return err
		}
		s.store.widen(s.layout.words)
	}
	return nil
}

// makeRoom fits the store to a round of some workers.
func (s *breadth) makeRoom(workers int) error {
	st := &s.store
	if err := s.fit(); err != nil {
		return err
	}
	for _, w := range s.workers[:workers] {
		w.refit()
	}
	overshoot := workers * (3 + (batchSize+s.model.mostMoves())/blockSize)
	if st.room > 0 && overshoot <= s.overshoot {
		return s.meter.check()
	}
	s.overshoot = max(s.overshoot, overshoot)
	room := max(len(st.indexed), 2*len(s.queue), 8)
	slots := slotsFor(len(st.indexed) + room + s.overshoot)
	if slots > maxSlots {
		return errMemory
	}
	if slots > cap(st.slots) {
		st.slots = nil
		if err := s.meter.reserve(int64(slots) * 4); err != nil {
			return err
		}
	}
	st.reindex(room, s.overshoot)
	return s.meter.check()
}
