package classroom

import (
	"bytes"

	"github.com/charmbracelet/colorprofile"

	"conclave/tui"
	"conclave/tui/canvas"
)

// frames is what has been drawn of the teacher's latest state, for the viewers whose screens look alike.
type frames map[tui.Likeness]*picture

// picture is a frame, with the bytes that lead to it from what terminals show now.
type picture struct {
	*canvas.Frame
	patches map[screen][]byte
}

// screen is what a terminal shows, and the colours that it has.
type screen struct {
	frame   *canvas.Frame
	colours colorprofile.Profile
}

func (f frames) of(student *tui.Student) *picture {
	const most = 64
	likeness, common := student.Likeness()
	if p := f[likeness]; common && p != nil {
		return p
	}
	p := draw(student)
	if common && len(f) < most {
		f[likeness] = p
	}
	return p
}

func draw(student *tui.Student) *picture { return &picture{student.Draw(), map[screen][]byte{}} }

// after returns the bytes that put the picture on a screen. Do not change them.
func (p *picture) after(old screen) []byte {
	const most = 8
	patch, known := p.patches[old]
	if !known {
		var out bytes.Buffer
		_, _ = (&colorprofile.Writer{Forward: &out, Profile: old.colours}).Write(p.Patch(old.frame))
		if patch = out.Bytes(); len(p.patches) < most {
			p.patches[old] = patch
		}
	}
	return patch
}
