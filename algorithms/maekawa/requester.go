package maekawa

import "conclave/engine"

// requester collects the locks of the node's quorum. Its sets are empty unless it waits.
type requester struct {
	missing   engine.Set // the members whose lock it does not hold
	failed    engine.Set // those of them that serve another request first
	inquiries engine.Set // the members whose INQUIRE it has kept
}

func (r *requester) Request(c *engine.Context) {
	r.missing.AddAll(c.Quorum())
	c.Rule(ask)
	c.SendAll(c.Quorum(), request.About(c.Request()))
	r.enterIfAllLocked(c)
}

// onVerdict handles what an arbiter says of a request: LOCKED, FAILED or INQUIRE.
func (r *requester) onVerdict(c *engine.Context, m engine.Message) {
	switch {
	case m.Kind == inquire && c.Inside() && m.About == c.Request():
		c.Rule(tooLate)
	case !c.WaitingOn(m.About):
		c.Rule(stale)
	case m.Kind == locked:
		r.onLocked(c, m.From)
	case m.Kind == inquire:
		r.inquiries.Add(m.From)
		if r.failed.Empty() {
			c.Rule(keep)
		} else if r.missing.Has(m.From) {
			c.Rule(keepEarly)
		}
	case r.missing.Has(m.From):
		r.failed.Add(m.From)
		c.Rule(noteFailure)
	default:
		c.Rule(outdated)
	}
	if !r.failed.Empty() {
		r.giveWay(c)
	}
}

func (r *requester) onLocked(c *engine.Context, member engine.ID) {
	r.failed.Remove(member)
	if r.missing.Remove(member); !r.missing.Empty() {
		c.Rule(collect)
	}
	r.enterIfAllLocked(c)
}

func (r *requester) enterIfAllLocked(c *engine.Context) {
	if r.missing.Empty() {
		r.inquiries.Clear()
		c.Rule(enter)
		c.Enter()
	}
}

// giveWay returns each lock that the node holds and has been asked for.
func (r *requester) giveWay(c *engine.Context) {
	for member := range r.inquiries.All() {
		if !r.missing.Has(member) {
			c.RuleFor(yield, engine.NewRequest(0, member))
			r.inquiries.Remove(member)
			r.missing.Add(member)
			r.failed.Add(member)
			c.Send(member, relinquish.About(c.Request()))
		}
	}
}

func (r *requester) Release(c *engine.Context) {
	c.Rule(leave)
	c.SendAll(c.Quorum(), release.About(c.Request()))
}

func (r *requester) describe(c *engine.Context, v *engine.View) {
	v.Quorum, v.WaitsFor, v.Refused = c.Quorum(), r.missing, r.failed
	if c.Request() != engine.NoRequest {
		v.Granted = c.Quorum().Minus(r.missing)
	}
	if !r.inquiries.Empty() {
		v.Field("INQUIRE kept", r.inquiries.String())
	}
}
