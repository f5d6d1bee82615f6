package example;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusException;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.File;
import java.io.IOException;
import org.battletable.v1.CreateTableRequest;
import org.battletable.v1.LobbyServiceGrpc;
import org.battletable.v1.Pace;

/** Plays one game of Battle Table. docs/protocol.md explains the calls. */
public final class Main {
  public static void main(String[] args) throws InterruptedException, IOException {
    ManagedChannel channel = connect();
    try {
      String tableId = setting("BATTLETABLE_TABLE", "");
      if (tableId.isEmpty()) {
        tableId = createTable(channel, args.length > 0 ? args[0] : "red-cliffs");
      }
      System.out.println(new Player(channel, tableId).play() ? "I won." : "I did not win.");
    } catch (StatusException | IllegalStateException error) {
      System.err.println(error.getMessage());
      System.exit(1);
    }
    channel.shutdownNow();
  }

  private static ManagedChannel connect() throws IOException {
    var headers = new Metadata();
    String password = setting("BATTLETABLE_PASSWORD", "");
    if (!password.isEmpty()) {
      var key = Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
      headers.put(key, "Bearer " + password);
    }
    String address = setting("BATTLETABLE_ADDRESS", "localhost:20808");
    return Grpc.newChannelBuilder(address, credentials())
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
        // Pings notice a server that vanished without closing the connection.
        .keepAliveTime(10, SECONDS)
        .keepAliveTimeout(5, SECONDS)
        .build();
  }

  private static ChannelCredentials credentials() throws IOException {
    String certificate = setting("BATTLETABLE_TLS_CA", "");
    return certificate.isEmpty()
        ? InsecureChannelCredentials.create()
        : TlsChannelCredentials.newBuilder().trustManager(new File(certificate)).build();
  }

  private static String createTable(ManagedChannel channel, String game) throws StatusException {
    var request =
        CreateTableRequest.newBuilder()
            .setGame(game)
            .setSeats(2)
            .addBots("easy")
            .setPace(Pace.PACE_FAST)
            .build();
    return LobbyServiceGrpc.newBlockingV2Stub(channel).createTable(request).getTable().getId();
  }

  private static String setting(String name, String usual) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? usual : value;
  }
}
