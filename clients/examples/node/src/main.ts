// Plays one game of Battle Table. docs/protocol.md explains the calls.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { LobbyService } from "./gen/battletable/v1/lobby_service_pb.js";
import { RefusalReason } from "./gen/battletable/v1/refusal_pb.js";
import { Pace } from "./gen/battletable/v1/table_pb.js";
import { TableService } from "./gen/battletable/v1/table_service_pb.js";
import type { GameResult, Prompt, PromptOption } from "./gen/battletable/v1/update_pb.js";
import { choose } from "./strategy.js";

const RETRIES = 60;

const { BATTLETABLE_ADDRESS, BATTLETABLE_TABLE, BATTLETABLE_PASSWORD, BATTLETABLE_TLS_CA } =
  process.env;
const headers = BATTLETABLE_PASSWORD
  ? { authorization: `Bearer ${BATTLETABLE_PASSWORD}` }
  : undefined;
const ca = BATTLETABLE_TLS_CA ? readFileSync(BATTLETABLE_TLS_CA) : undefined;
// This transport has no back-off to cap: each call after a failure connects at once.
const transport = createGrpcTransport({
  baseUrl: `${ca ? "https" : "http"}://${BATTLETABLE_ADDRESS || "localhost:20808"}`,
  nodeOptions: { ca },
  // Pings notice a server that vanished without closing the connection.
  pingIntervalMs: 10_000,
  pingTimeoutMs: 5_000,
});
const tables = createClient(TableService, transport);

async function createTable(game: string): Promise<string> {
  const request = { game, seats: 2, bots: ["easy"], pace: Pace.FAST };
  const { table } = await createClient(LobbyService, transport).createTable(request, { headers });
  return table!.id;
}

/** A place at a table, which outlives any one stream. */
class Player {
  seat = 0;
  private token = "";
  private revision = 0;
  private failures = 0;

  constructor(private readonly tableId: string) {}

  async play(): Promise<GameResult> {
    for (;;) {
      try {
        return await this.follow();
      } catch (error) {
        if (!this.token || !mayPass(error) || ++this.failures > RETRIES) throw error;
        console.error(`Rejoining: ${error}`);
        await sleep(1000);
      }
    }
  }

  private async follow(): Promise<GameResult> {
    const { tableId, token, revision: afterRevision } = this;
    const request = { tableId, name: "Node", bot: true, token, afterRevision };
    for await (const { kind } of tables.join(request, { headers })) {
      this.failures = 0;
      if (kind.case === "seated") {
        ({ seat: this.seat, token: this.token } = kind.value);
      } else if (kind.case === "update") {
        const update = kind.value;
        this.revision = update.revision;
        for (const event of update.events) console.log(event.text);
        if (update.result) return update.result;
        if (update.prompt) await this.answer(update.prompt, choose(update, update.prompt));
      }
    }
    throw new ConnectError("the stream ended early", Code.Unavailable);
  }

  private async answer(prompt: Prompt, option: PromptOption): Promise<void> {
    const request = once({ token: this.token, promptId: prompt.id, optionId: option.id });
    const call = prompt.interrupt ? tables.interrupt : tables.act;
    for await (const { outcome } of call(request, { headers, timeoutMs: 15_000 })) {
      // A prompt may close while its answer is on the way. That is no fault.
      if (outcome.case === "refusal" && outcome.value.reason !== RefusalReason.STALE_PROMPT) {
        throw new Error(outcome.value.message);
      }
    }
  }
}

async function* once<T>(message: T) {
  yield message;
}

/** An error without a reason comes from the network, not from the server. */
function mayPass(error: unknown): boolean {
  if (!(error instanceof ConnectError)) return false;
  return error.code === Code.Unavailable || !error.metadata.has("battletable-reason");
}

try {
  const player = new Player(
    BATTLETABLE_TABLE || (await createTable(process.argv[2] ?? "red-cliffs")),
  );
  const { winningSeats } = await player.play();
  console.log(winningSeats.includes(player.seat) ? "I won." : "I did not win.");
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
