/** This page's place at one table, as a seat or a spectator, from the waiting room to the rematch. */
import { equals } from "@bufbuild/protobuf";
import { batch, computed, signal } from "@preact/signals";
import type { Offer } from "#v1/coach_service";
import { RefusalReason } from "#v1/refusal";
import { type ChatLine, type Table, TableStatus } from "#v1/table";
import type { JoinResponse, Rematch, StayResponse } from "#v1/table_service";
import { type Event, type PromptOption, PromptOptionSchema, type Update } from "#v1/update";
import type { Scene } from "../board/scene";
import { call, retrying, tables } from "../net/calls";
import { asCallError, CallError } from "../net/errors";
import { follow } from "../net/streams";
import { playerKey, savedSeats, saveSeat } from "../storage";
import { ring } from "../ui/alerts";
import { notify } from "../ui/notices";

const PRESENCE_MS = 20_000;
const MOST_CHAT_LINES = 200;
/** After these, the saved seat is of no more use. */
const SEAT_IS_GONE = [RefusalReason.BAD_TOKEN, RefusalReason.UNKNOWN_TABLE];

const sameMove = (a: PromptOption, b: PromptOption) =>
  equals(PromptOptionSchema, { ...a, id: 0, label: "" }, { ...b, id: 0, label: "" });

export class TableSession {
  readonly table = signal<Table | undefined>(undefined);
  readonly seat = signal<number | undefined>(undefined);
  readonly chat = signal<ChatLine[]>([]);
  readonly unread = signal(0);
  readonly online = signal(true);
  /** Why the server ended this session. */
  readonly refusal = signal<CallError | undefined>(undefined);
  readonly rematch = signal<Rematch | undefined>(undefined);
  private readonly game = signal<{ update: Update; events: Event[] } | undefined>(undefined);
  private readonly answered = signal(0);

  readonly scene = computed<Scene | undefined>(() => {
    const [table, game] = [this.table.value, this.game.value];
    return table && game && { table, ...game };
  });
  /** The prompt that waits for the player. */
  readonly prompt = computed(() => {
    const prompt = this.game.value?.update.prompt;
    return prompt?.id === this.answered.value ? undefined : prompt;
  });
  readonly me = computed(() => this.table.value?.seats[this.seat.value ?? -1]);

  token = "";
  /** When the newest update came, by `performance.now()`. */
  updatedAt = 0;
  /** Counts the times that the game went back, after which prompt ids are used again. */
  rewinds = 0;
  private laterMoves: PromptOption[] = [];
  private connectedAt = 0;
  private presentAt = 0;
  private closed = false;
  private hangUp = () => {};

  constructor(
    readonly tableId: string,
    readonly watching: boolean,
  ) {
    this.connect();
  }

  close(): void {
    this.closed = true;
    this.hangUp();
  }

  connect(): void {
    this.hangUp();
    this.refusal.value = undefined;
    const { tableId } = this;
    const afterRevision = () => this.game.peek()?.update.revision ?? 0;
    const listener = this.listener(() => this.stay());
    if (this.watching) {
      const request = () => ({ tableId, afterRevision: afterRevision() });
      this.hangUp = follow(tables.watch, { ...listener, request });
      return;
    }
    const request = () => {
      const { token = this.token, hostToken, request } = savedSeats().get(tableId) ?? {};
      const asked = request && { ...request, playerKey: playerKey(request.name) };
      return { tableId, token, hostToken, ...asked, afterRevision: afterRevision(), sleeps: true };
    };
    this.hangUp = follow(tables.join, { ...listener, request });
  }

  /** Sends a move, and then the rest of its series. */
  async play(offer: Pick<Offer, "optionId" | "laterMoves">): Promise<void> {
    const promptId = this.game.peek()?.update.prompt?.id ?? 0;
    const { token, rewinds } = this;
    const open = () => rewinds === this.rewinds && this.game.peek()?.update.prompt?.id === promptId;
    this.laterMoves = offer.laterMoves;
    try {
      const send = () => call(tables.answer, { token, promptId, optionId: offer.optionId });
      const { outcome } = await retrying(send, () => !this.closed && open());
      if (outcome.case === "refusal")
        throw new CallError(outcome.value.message, outcome.value.reason);
      if (open()) this.answered.value = promptId;
    } catch (thrown) {
      const error = asCallError(thrown);
      // The move got through, and only its reply was lost.
      if (error.temporary) return;
      this.laterMoves = [];
      if (open()) this.answered.value = 0;
      const late = error.reason === RefusalReason.STALE_PROMPT;
      notify(late ? "Too late: the game has gone on." : error.message, true);
    }
  }

  /** Tells the table that its player is here, which takes the seat back from a bot. */
  showPresence(): void {
    const due = this.me.peek()?.covered ? 1000 : PRESENCE_MS;
    if (!this.token || this.table.peek()?.status !== TableStatus.PLAYING) return;
    if (this.refusal.peek() || Date.now() - this.presentAt < due) return;
    this.presentAt = Date.now();
    call(tables.reclaim, { token: this.token }).catch(asCallError);
  }

  private stay(): void {
    const request = () => ({ tableId: this.tableId, token: this.token });
    this.hangUp = follow(tables.stay, { ...this.listener(() => {}), request });
  }

  private listener(complete: () => void) {
    this.connectedAt = 0;
    return {
      message: ({ kind }: Pick<JoinResponse | StayResponse, "kind">) =>
        batch(() => this.take(kind)),
      dropped: () => {
        this.connectedAt = 0;
        this.online.value = false;
      },
      ended: (refusal?: CallError) => {
        this.online.value = true;
        if (!refusal) return complete();
        const gone = !this.token && savedSeats().get(this.tableId)?.request;
        if (!this.watching && (gone || SEAT_IS_GONE.includes(refusal.reason ?? 0))) {
          saveSeat(this.tableId, undefined);
        }
        this.refusal.value = refusal;
      },
    };
  }

  private take(kind: (JoinResponse | StayResponse)["kind"]): void {
    this.online.value = true;
    this.connectedAt ||= Date.now();
    switch (kind.case) {
      case "seated":
        this.token = kind.value.token;
        this.seat.value = kind.value.seat;
        saveSeat(this.tableId, { token: this.token });
        break;
      case "table":
        this.table.value = kind.value;
        break;
      case "update":
        this.takeUpdate(kind.value);
        break;
      case "chat":
        this.takeChat(kind.value);
        break;
      case "rematch":
        if (kind.value.token) saveSeat(kind.value.tableId, { token: kind.value.token });
        this.rematch.value = kind.value;
    }
  }

  private takeUpdate(update: Update): void {
    const before = this.game.peek();
    if (update.rewound || update.revision < (before?.update.revision ?? 0)) {
      this.rewinds++;
      this.answered.value = 0;
      this.laterMoves = [];
      if (!update.rewound) {
        // The server lost its last moves in a power cut. Ask for the events afresh.
        this.game.value = undefined;
        this.connect();
        return;
      }
    }
    const earlier = update.rewound ? [] : (before?.events ?? []);
    this.updatedAt = performance.now();
    this.game.value = { update, events: [...earlier, ...update.events] };
    if (update.table) this.table.value = update.table;
    if (update.result && before && !before.update.result) ring("end");
    const { prompt } = update;
    if (!prompt || prompt.id === before?.update.prompt?.id) return;
    const [next, ...laterMoves] = this.laterMoves;
    const option = next && prompt.options.find((each) => sameMove(each, next));
    this.laterMoves = [];
    if (option) {
      this.answered.value = prompt.id;
      this.play({ optionId: option.id, laterMoves });
    } else if (prompt.interrupt && update.view.case === "redCliffs") {
      ring("peng");
    } else if (!before?.update.prompt) {
      ring("turn");
    }
  }

  private takeChat(line: ChatLine): void {
    const lines = this.chat.peek();
    if (lines.some(({ number, text }) => number === line.number && text === line.text)) return;
    this.chat.value = [...lines.slice(-MOST_CHAT_LINES), line];
    // The latest lines come again at once on each connection, and are no news.
    const old = Date.now() - this.connectedAt < 300;
    const own = !line.notice && !line.spectator && line.seat === this.seat.peek();
    // The board itself tells of a pause.
    if (old || own || (line.notice && this.table.peek()?.paused)) return;
    notify(line.notice ? line.text : `${line.name}: ${line.text}`);
    if (line.notice) return;
    this.unread.value++;
    ring("chat");
  }
}

/** It outlasts the table's screen during a review, so that a rematch is not missed. */
export const session = signal<TableSession | undefined>(undefined);

export function openSession(tableId: string, watching: boolean): void {
  closeSession();
  session.value = new TableSession(tableId, watching);
}

export function closeSession(): void {
  session.peek()?.close();
  session.value = undefined;
}
