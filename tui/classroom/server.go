package classroom

import (
	"context"
	"net"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
)

// visit is what the handlers of one connection share.
type visit struct {
	*caller
	ctx context.Context // ends with the connection
}

type visitKey struct{}

func visitOf(ctx ssh.Context) visit { return ctx.Value(visitKey{}).(visit) }

// newServer returns a server that has one kind of channel, the session, and no handler for subsystems or forwarding.
func (r *Room) newServer(key gossh.Signer) (*ssh.Server, error) {
	return wish.NewServer(
		wish.WithVersion("conclave"),
		ssh.WrapConn(r.connect),
		wish.WithKeyboardInteractiveAuth(r.askForCode),
		wish.WithPasswordAuth(func(ctx ssh.Context, typed string) bool {
			v := visitOf(ctx)
			return r.door.admits(v.ctx, v.caller, typed)
		}),
		wish.WithMiddleware(func(ssh.Handler) ssh.Handler { return r.attend }),
		func(s *ssh.Server) error {
			s.AddHostKey(key)
			s.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig { return &gossh.ServerConfig{MaxAuthTries: r.tries} }
			s.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openSession}
			s.RequestHandlers, s.SubsystemHandlers = map[string]ssh.RequestHandler{}, map[string]ssh.SubsystemHandler{}
			return nil
		},
	)
}

func (r *Room) connect(ctx ssh.Context, conn net.Conn) net.Conn {
	c, lasts := r.door.arrive(r.connections, conn)
	context.AfterFunc(ctx, c.hangUp)
	ctx.SetValue(visitKey{}, visit{c, lasts})
	return c
}

func (r *Room) askForCode(ctx ssh.Context, ask gossh.KeyboardInteractiveChallenge) bool {
	v := visitOf(ctx)
	answers, err := ask("", "", []string{"Join code (on the teacher's screen): "}, []bool{true})
	return err == nil && len(answers) == 1 && r.door.admits(v.ctx, v.caller, answers[0])
}

// openSession allows a connection one session, and ends the connection with it.
func openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	v := visitOf(ctx)
	if v.hasSession.Swap(true) {
		_ = channel.Reject(gossh.ResourceShortage, "one screen for each connection")
		return
	}
	defer v.hangUp()
	ssh.DefaultSessionHandler(server, conn, sievedChannel{channel, v.windows}, ctx)
	pause(v.ctx, farewellTime) // a client that hangs up first reports no error
}

// sievedChannel passes on only the requests that a screen needs.
type sievedChannel struct {
	gossh.NewChannel
	windows chan window
}

func (c sievedChannel) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := c.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	passed := make(chan *gossh.Request)
	go c.sieve(requests, passed)
	return channel, passed, nil
}

func (c sievedChannel) sieve(requests <-chan *gossh.Request, passed chan<- *gossh.Request) {
	defer close(passed)
	// An exec is passed on only to be told, in words, that there are no commands.
	left := map[string]int{"pty-req": 1, "env": maxVariables, "shell": 1, "exec": 1}
	for request := range requests {
		var size struct{ Columns, Rows, Width, Height uint32 }
		switch {
		case left[request.Type] > 0:
			left[request.Type]--
			passed <- request
		case request.Type == "window-change" && gossh.Unmarshal(request.Payload, &size) == nil:
			offer(c.windows, fit(int(size.Columns), int(size.Rows)))
			_ = request.Reply(true, nil)
		default:
			_ = request.Reply(false, nil)
		}
	}
}
