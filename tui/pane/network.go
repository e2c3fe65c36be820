package pane

import "conclave/tui/canvas"

// Network draws the nodes and the messages between them.
func Network(c canvas.Canvas, s *Scene, scroll int) Extent { return Locks(c, s, scroll) }
