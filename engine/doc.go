// Package engine runs distributed algorithms as pure state machines.
//
// An algorithm's author needs [Algorithm], [Mutex] or [Elector], [Context], [Message], [Rule] and [View].
//
// A [Host] runs one node's handlers, with the parts that every algorithm shares: the logical clock, the processes
// that wait for a resource, and the election state. What a handler does to the outside goes to a [World].
// [Sim] is the World with time, a network, faults and properties; the checker is another.
package engine
