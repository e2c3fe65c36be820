package tui

// Command names one thing that the user can do. The key map gives it keys and words; the table in commands.go gives it
// its effect.
type Command string

// The commands for playback.
const (
	Play         Command = "play"
	Stop         Command = "stop"
	Back         Command = "back"
	Forward      Command = "forward"
	RoundBack    Command = "round-back"
	RoundForward Command = "round-forward"
	Faster       Command = "faster"
	Slower       Command = "slower"
)

// The commands for the selected node.
const (
	SelectNumber   Command = "select-number"
	SelectNext     Command = "select-next"
	SelectPrevious Command = "select-previous"
	Request        Command = "request"
	RequestAtomic  Command = "request-atomic"
	Release        Command = "release"
	Elect          Command = "elect"
	Kill           Command = "kill"
	Revive         Command = "revive"
	DelayMore      Command = "delay-more"
	DelayLess      Command = "delay-less"
	Freeze         Command = "freeze"
	Thaw           Command = "thaw"
	Fire           Command = "fire"
	Join           Command = "join"
)

// The commands for messages, links and settings.
const (
	PickNext     Command = "pick-next"
	PickPrevious Command = "pick-previous"
	Deliver      Command = "deliver"
	Drop         Command = "drop"
	Duplicate    Command = "duplicate"
	SlowLink     Command = "slow-link"
	Partition    Command = "partition"
	Heal         Command = "heal"
	Tune         Command = "tune"
)

// The commands for time travel.
const (
	ToStart        Command = "to-start"
	ToEnd          Command = "to-end"
	ToEvent        Command = "to-event"
	PreviousMark   Command = "previous-mark"
	NextMark       Command = "next-mark"
	PreviousResult Command = "previous-result"
	NextResult     Command = "next-result"
	PreviousFault  Command = "previous-fault"
	NextFault      Command = "next-fault"
	PreviousOfNode Command = "previous-of-node"
	NextOfNode     Command = "next-of-node"
	Branches       Command = "branches"
)

// The commands for views.
const (
	ShowNetwork   Command = "show-network"
	ShowNode      Command = "show-node"
	ShowCode      Command = "show-code"
	ShowChart     Command = "show-chart"
	ShowWall      Command = "show-wall"
	ShowStorage   Command = "show-storage"
	ShowSpaceTime Command = "show-space-time"
	ShowQuorums   Command = "show-quorums"
	ShowLocks     Command = "show-locks"
	ShowTimers    Command = "show-timers"
	ShowLog       Command = "show-log"
	ShowFlights   Command = "show-flights"
	ShowCosts     Command = "show-costs"
	ShowResults   Command = "show-results"
)

// The commands for panes.
const (
	FocusNext     Command = "focus-next"
	NextTab       Command = "next-tab"
	Zoom          Command = "zoom"
	ScrollUp      Command = "scroll-up"
	ScrollDown    Command = "scroll-down"
	PageUp        Command = "page-up"
	PageDown      Command = "page-down"
	Filter        Command = "filter"
	ChooseEarlier Command = "choose-earlier"
	ChooseLater   Command = "choose-later"
	ToggleVectors Command = "toggle-vectors"
	NextResource  Command = "next-resource"
	Dismiss       Command = "dismiss"
)

// The commands for the program.
const (
	Prompt    Command = "prompt"
	Check     Command = "check"
	Save      Command = "save"
	Export    Command = "export"
	NextTheme Command = "next-theme"
	Home      Command = "home"
	Menu      Command = "menu"
	Help      Command = "help"
	Quit      Command = "quit"
)

// The commands for lists and prompts, each of which gives them its own meaning.
const (
	Up       Command = "up"
	Down     Command = "down"
	Less     Command = "less"
	More     Command = "more"
	Complete Command = "complete"
	Accept   Command = "accept"
	Cancel   Command = "cancel"
)

// The commands for the terminal.
const (
	Suspend   Command = "suspend"
	Interrupt Command = "interrupt"
)
