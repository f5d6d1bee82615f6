package example;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.stub.BlockingClientCall;
import org.battletable.v1.ActRequest;
import org.battletable.v1.GameResult;
import org.battletable.v1.InterruptRequest;
import org.battletable.v1.JoinRequest;
import org.battletable.v1.JoinResponse;
import org.battletable.v1.Prompt;
import org.battletable.v1.PromptOption;
import org.battletable.v1.Refusal;
import org.battletable.v1.RefusalReason;
import org.battletable.v1.TableServiceGrpc;
import org.battletable.v1.Update;

/** A place at a table, which outlives any one stream. */
final class Player {
  private static final int RETRIES = 60;
  private static final Metadata.Key<String> REASON =
      Metadata.Key.of("battletable-reason", Metadata.ASCII_STRING_MARSHALLER);

  private final ManagedChannel channel;
  private final TableServiceGrpc.TableServiceBlockingV2Stub tables;
  private final String tableId;
  private String token = "";
  private int seat;
  private int revision;
  private int failures;

  Player(ManagedChannel channel, String tableId) {
    this.channel = channel;
    this.tables = TableServiceGrpc.newBlockingV2Stub(channel);
    this.tableId = tableId;
  }

  /** Plays to the end, and tells whether this seat won. */
  boolean play() throws StatusException, InterruptedException {
    while (true) {
      try {
        return follow().getWinningSeatsList().contains(seat);
      } catch (StatusException error) {
        if (token.isEmpty() || !mayPass(error) || ++failures > RETRIES) {
          throw error;
        }
        System.err.println("Rejoining: " + error.getMessage());
        // Left alone, gRPC waits up to two minutes before it tries a lost server again.
        channel.resetConnectBackoff();
        SECONDS.sleep(1);
      }
    }
  }

  private GameResult follow() throws StatusException, InterruptedException {
    var request =
        JoinRequest.newBuilder()
            .setTableId(tableId)
            .setName("Java")
            .setBot(true)
            .setToken(token)
            .setAfterRevision(revision)
            .build();
    var stream = tables.join(request);
    for (JoinResponse message; (message = stream.read()) != null; ) {
      failures = 0;
      if (message.hasSeated()) {
        seat = message.getSeated().getSeat();
        token = message.getSeated().getToken();
      } else if (message.hasUpdate()) {
        Update update = message.getUpdate();
        revision = update.getRevision();
        update.getEventsList().forEach(event -> System.out.println(event.getText()));
        if (update.hasResult()) {
          return update.getResult();
        }
        if (update.hasPrompt()) {
          answer(update.getPrompt(), Strategy.choose(update));
        }
      }
    }
    throw Status.UNAVAILABLE.withDescription("the stream ended early").asException();
  }

  private void answer(Prompt prompt, PromptOption option)
      throws StatusException, InterruptedException {
    var stub = tables.withDeadlineAfter(15, SECONDS);
    Refusal refusal;
    if (prompt.getInterrupt()) {
      var request = InterruptRequest.newBuilder().setToken(token).setPromptId(prompt.getId());
      refusal = exchange(stub.interrupt(), request.setOptionId(option.getId()).build()).getRefusal();
    } else {
      var request = ActRequest.newBuilder().setToken(token).setPromptId(prompt.getId());
      refusal = exchange(stub.act(), request.setOptionId(option.getId()).build()).getRefusal();
    }
    // An accepted answer has no reason. A prompt may also close while its answer is on the way.
    if (refusal.getReason() != RefusalReason.REFUSAL_REASON_UNSPECIFIED
        && refusal.getReason() != RefusalReason.REFUSAL_REASON_STALE_PROMPT) {
      throw new IllegalStateException(refusal.getMessage());
    }
  }

  private static <Request, Reply> Reply exchange(
      BlockingClientCall<Request, Reply> call, Request request)
      throws StatusException, InterruptedException {
    call.write(request);
    call.halfClose();
    Reply reply = call.read();
    call.read(); // The end of the stream.
    return reply;
  }

  /** An error without a reason comes from the network, not from the server. */
  private static boolean mayPass(StatusException error) {
    return error.getStatus().getCode() == Status.Code.UNAVAILABLE
        || error.getTrailers() == null
        || !error.getTrailers().containsKey(REASON);
  }
}
