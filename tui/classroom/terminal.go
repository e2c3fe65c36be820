package classroom

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// What a viewer's terminal is sent first and last.
const (
	takeScreen = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr + ansi.RequestBackgroundColor
	restoreScreen = ansi.ResetStyle + ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
		ansi.SetModeAutoWrap + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

type window = tea.WindowSizeMsg

// fit returns the size that a window is drawn at. A client that has no terminal of its own reports none.
func fit(columns, rows int) window {
	if columns <= 0 || rows <= 0 {
		return window{Width: 80, Height: 24}
	}
	return window{Width: min(columns, maxColumns), Height: min(rows, maxRows)}
}

// coloursOf judges a terminal by its variables alone: a name from a client must never lead to a file.
func coloursOf(term string, environment []string) (profile colorprofile.Profile, none bool) {
	none = slices.ContainsFunc(environment, func(v string) bool { return strings.HasPrefix(v, "NO_COLOR=") && v != "NO_COLOR=" })
	return max(colorprofile.Env(append(environment, "TERM="+term)), colorprofile.ASCII), none
}

var errLongInput = errors.New("your terminal sent too long a paste")

// keyboard reads a terminal, and fails if it sends too much that never amounts to a key.
type keyboard struct {
	from   io.Reader
	unread atomic.Int64
}

func (k *keyboard) Read(into []byte) (int, error) {
	n, err := k.from.Read(into)
	if k.unread.Add(int64(n)) > maxSequence {
		return 0, errLongInput
	}
	return n, err
}

// listen queues what the user does, until the input ends.
func (k *keyboard) listen(term string, queue chan<- tea.Msg, wake chan struct{}) error {
	events := make(chan uv.Event)
	defer close(events)
	go func() {
		for event := range events {
			k.unread.Store(0)
			if msg := translate(event); msg != nil && len(queue) < cap(queue) {
				queue <- msg
				nudge(wake)
			}
		}
	}()
	return uv.NewTerminalReader(k, term).StreamEvents(context.Background(), events)
}

func translate(event uv.Event) tea.Msg {
	switch e := event.(type) {
	case uv.KeyPressEvent:
		return tea.KeyPressMsg(e)
	case uv.PasteEvent:
		return tea.PasteMsg(e)
	case uv.MouseClickEvent:
		return tea.MouseClickMsg(e)
	case uv.MouseMotionEvent:
		return tea.MouseMotionMsg(e)
	case uv.MouseReleaseEvent:
		return tea.MouseReleaseMsg(e)
	case uv.MouseWheelEvent:
		return tea.MouseWheelMsg(e)
	case uv.BackgroundColorEvent:
		return tea.BackgroundColorMsg(e)
	}
	return nil
}
