package pane

// Forget drops what was fetched at the last step, as the next step would.
func (m *Memory) Forget() { m.step = nil }
