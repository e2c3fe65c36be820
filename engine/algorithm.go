package engine

import (
	"slices"
	"strings"
)

// Node is one node's state with its handlers. It is a pointer to plain data: numbers, sets, slices, maps and structs
// of them. The engine copies and compares nodes by itself, so handlers must depend on nothing but the node, the
// context and their input.
type Node interface {
	// Receive handles a message.
	Receive(c *Context, m Message)
	// Describe tells the screen what the node knows. It changes nothing.
	Describe(c *Context, v *View)
}

// Mutex is a node of a mutual exclusion algorithm. There is one for each node and resource. With the recovery layer,
// all of it is on stable storage.
type Mutex interface {
	Node
	// Request starts to get the critical section for c.Request(). This or a later handler calls c.Enter.
	Request(c *Context)
	// Release gives the critical section up. c.Request() still names the request that is ending.
	Release(c *Context)
}

// Elector is a node of an election algorithm. A crash loses all of it but c.Members().
type Elector interface {
	Node
	// Elect is called when the node decides that its coordinator is gone.
	Elect(c *Context)
	// Restart is called on a fresh node after a crash, and on a node that joins.
	Restart(c *Context)
}

// Starter is a node that prepares itself at the start of a run, and after a crash that left it nothing to recover.
type Starter interface {
	Start(c *Context)
}

// Timed is a node that sets timers.
type Timed interface {
	Timeout(c *Context, t Timer)
}

// Algorithm is all that Conclave knows of one algorithm or variant.
type Algorithm struct {
	Name    string   // as typed: "maekawa"
	Variant string   // "as-published", or empty for the algorithm itself
	Title   string   // "Maekawa"
	Summary string   // the idea, in one line
	Flaw    Property // what a flawed variant can violate; empty if it is correct

	// New returns a node in its starting state: a Mutex or an Elector.
	New func() Node

	Nodes    int           // the default N
	Messages []MessageType // indexed by Kind
	Timers   []string      // names, indexed by Timer; at most MaxTimers
	Rules    []*Rule       // in the order of the pseudocode
	Settings []*Setting    // its own, beyond those of its family

	// Phases names an election algorithm's own states, indexed by State, which counts on from FirstPhase.
	Phases []string

	// Leader picks the coordinator or token holder when the scenario names none. Nil means nobody.
	Leader func(nodes []ID) ID
	// Quorums gives each of n positions its quorum, as positions from 0. Nil means that quorums play no part.
	Quorums func(n int) [][]int
	// Tree says that the nodes form the scenario's tree.
	Tree bool
	// Grouping returns how many processes may share one request, and how long the first waits for the others.
	// Nil means one process for each request.
	Grouping func(s *Settings) (size int, timeout Time)
	// Restless says that messages keep moving when nobody wants anything, so a run ends once all are served.
	Restless bool
	// Timestamps says what the handlers read of the logical clocks, so that the checker can forget the rest.
	Timestamps TimestampUse
	// Patience returns how many events may pass without progress before a run of n nodes is called a livelock.
	// Nil means 1000 + 50n².
	Patience func(n int) int

	// Demo returns the built-in demonstration, fitted to a setup's nodes, quorums and leader.
	Demo func(s *Setup) Demo
	// Bounds suggests what the checker explores when the user gives no bounds.
	Bounds Bounds
}

// TimestampUse is how much an algorithm depends on the logical clocks.
type TimestampUse uint8

// The uses of timestamps, from most to least.
const (
	ReadsStamps   TimestampUse = iota // handlers may call Context.Stamp and Context.Clock
	ReadsRequests                     // clocks matter only in that they name and order requests
	IgnoresClocks                     // not even that
)

// Demo is an algorithm's most instructive case.
type Demo struct {
	Title  string
	Set    map[string]string // settings that it needs
	Script []string          // lines of the action language
}

// Forever is a number of requests with no end.
const Forever = -1

// Bounds limits what the checker explores.
type Bounds struct {
	Nodes      int
	Requests   int  // for each requester, or Forever
	Requesters []ID // nil means all
	Crashes    int
	Revivals   int
	Drops      int
}

// Family is the problem that an algorithm solves.
type Family uint8

// The families.
const (
	MutualExclusion Family = iota
	Election
)

func (f Family) String() string { return [...]string{"mutual exclusion", "leader election"}[f] }

// Family returns the problem that the algorithm's nodes solve.
func (a *Algorithm) Family() Family {
	if _, elects := a.New().(Elector); elects {
		return Election
	}
	return MutualExclusion
}

// FullName returns NAME or NAME:VARIANT.
func (a *Algorithm) FullName() string {
	if a.Variant == "" {
		return a.Name
	}
	return a.Name + ":" + a.Variant
}

// AllSettings returns every setting that applies to the algorithm: its family's, then its own.
func (a *Algorithm) AllSettings() []*Setting {
	if a.Family() == Election {
		return slices.Concat(commonSettings, electionSettings, a.Settings)
	}
	return slices.Concat(commonSettings, mutexSettings, a.Settings)
}

// HasSetting reports whether the algorithm has a setting with a name, in any letter case.
func (a *Algorithm) HasSetting(name string) bool {
	return slices.ContainsFunc(a.AllSettings(), func(s *Setting) bool { return strings.EqualFold(s.Name, name) })
}

// Highest is a choice of Leader: the highest id.
func Highest(nodes []ID) ID { return slices.Max(nodes) }

// First is a choice of Leader: the first node of the ring.
func First(nodes []ID) ID { return nodes[0] }
