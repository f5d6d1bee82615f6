// Command example plays one game of Battle Table. docs/protocol.md explains the calls.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "battletable/example/gen/battletable/v1"
)

const retries = 60

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(context.Background(), cmp.Or(flag.Arg(0), "red-cliffs")); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, game string) error {
	security, err := transportCredentials()
	if err != nil {
		return err
	}
	// Left alone, gRPC waits up to two minutes before it tries a lost server again.
	reconnect := backoff.DefaultConfig
	reconnect.MaxDelay = time.Second
	conn, err := grpc.NewClient(
		cmp.Or(os.Getenv("BATTLETABLE_ADDRESS"), "localhost:20808"),
		grpc.WithTransportCredentials(security),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 5 * time.Second}),
		grpc.WithNoProxy(),
		// Pings notice a server that vanished without closing the connection.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second}),
	)
	if err != nil {
		return err
	}
	defer conn.Close()
	if password := os.Getenv("BATTLETABLE_PASSWORD"); password != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+password)
	}

	p := player{tables: pb.NewTableServiceClient(conn), tableID: os.Getenv("BATTLETABLE_TABLE")}
	if p.tableID == "" {
		created, err := pb.NewLobbyServiceClient(conn).CreateTable(ctx, &pb.CreateTableRequest{
			Game: game, Seats: 2, Bots: []string{"easy"}, Pace: pb.Pace_PACE_FAST,
		})
		if err != nil {
			return err
		}
		p.tableID = created.Table.Id
	}
	result, err := p.play(ctx)
	if err != nil {
		return err
	}
	if slices.Contains(result.WinningSeats, p.seat) {
		fmt.Println("I won.")
	} else {
		fmt.Println("I did not win.")
	}
	return nil
}

func transportCredentials() (credentials.TransportCredentials, error) {
	if certificate := os.Getenv("BATTLETABLE_TLS_CA"); certificate != "" {
		return credentials.NewClientTLSFromFile(certificate, "")
	}
	return insecure.NewCredentials(), nil
}

// A player is a place at a table, which outlives any one stream.
type player struct {
	tables         pb.TableServiceClient
	tableID, token string
	seat, revision int32
	failures       int
}

func (p *player) play(ctx context.Context) (*pb.GameResult, error) {
	for {
		result, err := p.follow(ctx)
		// Go reports a lost connection as Unavailable too.
		mayPass := status.Code(err) == codes.Unavailable || status.Code(err) == codes.DeadlineExceeded
		if p.failures++; !mayPass || p.token == "" || p.failures > retries {
			return result, err
		}
		log.Print("Rejoining: ", err)
		time.Sleep(time.Second)
	}
}

func (p *player) follow(ctx context.Context) (*pb.GameResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := p.tables.Join(ctx, &pb.JoinRequest{
		TableId: p.tableID, Name: "Go", Bot: true, Token: p.token, AfterRevision: p.revision,
	})
	if err != nil {
		return nil, err
	}
	for {
		message, err := stream.Recv()
		if err == io.EOF {
			return nil, status.Error(codes.Unavailable, "the stream ended early")
		} else if err != nil {
			return nil, err
		}
		p.failures = 0
		if seated := message.GetSeated(); seated != nil {
			p.seat, p.token = seated.Seat, seated.Token
		} else if update := message.GetUpdate(); update != nil {
			p.revision = update.Revision
			for _, event := range update.Events {
				fmt.Println(event.Text)
			}
			if update.Result != nil {
				return update.Result, nil
			}
			if update.Prompt != nil {
				if err := p.answer(ctx, update.Prompt, choose(update)); err != nil {
					return nil, err
				}
			}
		}
	}
}

func (p *player) answer(ctx context.Context, prompt *pb.Prompt, option *pb.PromptOption) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	var reply interface{ GetRefusal() *pb.Refusal }
	var err error
	if prompt.Interrupt {
		reply, err = exchange(ctx, p.tables.Interrupt,
			&pb.InterruptRequest{Token: p.token, PromptId: prompt.Id, OptionId: option.Id})
	} else {
		reply, err = exchange(ctx, p.tables.Act,
			&pb.ActRequest{Token: p.token, PromptId: prompt.Id, OptionId: option.Id})
	}
	if err != nil {
		return err
	}
	// A prompt may close while its answer is on the way. That is no fault.
	if r := reply.GetRefusal(); r != nil && r.Reason != pb.RefusalReason_REFUSAL_REASON_STALE_PROMPT {
		return fmt.Errorf("answer refused: %s", r.Message)
	}
	return nil
}

// exchange opens a stream for one request, and returns the reply.
func exchange[Request, Reply any](
	ctx context.Context,
	open func(context.Context, ...grpc.CallOption) (grpc.BidiStreamingClient[Request, Reply], error),
	request *Request,
) (*Reply, error) {
	stream, err := open(ctx)
	if err != nil {
		return nil, err
	}
	// After io.EOF, Recv tells why the stream ended.
	if err := stream.Send(request); err != nil && err != io.EOF {
		return nil, err
	}
	return stream.Recv()
}
