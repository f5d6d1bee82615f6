/** A move in the making. The server's coach says what each pick amounts to. */
import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import {
  type MomentSchema,
  type Offer,
  type PreviewResponse,
  PreviewResponseSchema,
} from "#v1/coach_service";
import { RefusalReason } from "#v1/refusal";
import { backoffMs, call, coach } from "../net/calls";
import { asCallError } from "../net/errors";
import { sleep } from "../time";

export interface Question {
  moment: MessageInitShape<typeof MomentSchema>;
  /** 0 while the viewer has nothing to decide. */
  promptId: number;
  /** The picks last for as long as this stays the same. */
  key: string;
  /** If given, then without a prompt the coach is asked again only when this changes. */
  news?: string;
}

/** Bots may move faster than is worth describing. */
const IDLE_PAUSE_MS = 100;
/** A press this soon after a new prompt was meant for the button that was there before. */
const REACTION_MS = 350;

export class Picker {
  readonly preview = signal(create(PreviewResponseSchema));
  /** What is on offer is about to change, so nothing may be sent. */
  readonly busy = signal(false);
  /** The prompt has only just appeared, and nothing has been picked. */
  readonly sudden = signal(false);
  /** Why the coach cannot be asked just now. */
  readonly fault = signal("");
  /** The next touch explains a spot, and does not pick it. */
  readonly explaining = signal(false);
  question: Question | undefined;
  private picks: string[] = [];
  /** What is still to be asked about: each entry turns the picks into the next ones. */
  private changes: ((picks: string[]) => string[])[] = [];
  private asking = false;
  private timer: number | undefined;
  private sending = false;

  constructor(private readonly send: (offer: Offer) => Promise<unknown>) {}

  show(question: Question): void {
    const known = !question.promptId && question.news && question.news === this.question?.news;
    if (question.key !== this.question?.key) {
      this.picks = [];
      this.changes = [];
      this.preview.value = withoutMove(this.preview.peek());
      this.sudden.value = true;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        this.sudden.value = false;
      }, REACTION_MS);
    }
    this.question = question;
    if (!this.changes.length && (!known || this.asking)) this.change((picks) => picks);
  }

  close(): void {
    this.question = undefined;
  }

  pick(pick: string): void {
    if (this.sending) return;
    this.sudden.value = false;
    this.change((picks) => [...picks, pick]);
  }

  /** Puts a whole move on the board, as a hint does. */
  point(picks: string[]): void {
    this.change(() => picks);
    // Once the hint's dialog has given the focus back, so that Enter confirms.
    setTimeout(() => document.querySelector<HTMLElement>(".controls")?.focus());
  }

  async press(offer: Offer): Promise<void> {
    if (offer.pick) return this.pick(offer.pick);
    if (this.busy.peek() || this.sudden.peek()) return;
    this.sending = this.busy.value = true;
    try {
      await this.send(offer);
    } finally {
      this.sending = false;
      this.busy.value = this.changes.length > 0;
    }
  }

  private change(change: (picks: string[]) => string[]): void {
    this.changes.push(change);
    this.busy.value = true;
    if (!this.asking) this.askAll();
  }

  private async askAll(): Promise<void> {
    this.asking = true;
    let failures = 0;
    while (this.question && this.changes[0]) {
      const { question, changes } = this;
      const { moment, promptId } = question;
      const picks = promptId ? this.changes[0](this.picks) : [];
      try {
        const preview = await call(coach.preview, { moment, promptId, picks });
        failures = 0;
        this.fault.value = "";
        if (changes !== this.changes) continue;
        this.picks = preview.picks;
        // The game may have gone on, to a prompt that this page is yet to hear of.
        const current = preview.revision ? preview.promptId === promptId : promptId > 0;
        this.preview.value = current ? preview : withoutMove(preview);
        changes.shift();
        if (question !== this.question && !changes.length) changes.push((same) => same);
        if (!promptId && changes.length) await sleep(IDLE_PAUSE_MS);
      } catch (thrown) {
        const error = asCallError(thrown);
        if (error.reason !== RefusalReason.STALE_PROMPT) this.fault.value = error.message;
        if (error.temporary || error.reason === RefusalReason.LIMIT) {
          await sleep(backoffMs(failures++));
        } else {
          changes.shift();
        }
      }
    }
    this.asking = false;
    this.busy.value = this.sending;
  }
}

/** What still holds of a preview once its prompt has gone. */
function withoutMove(preview: PreviewResponse): PreviewResponse {
  if (!preview.promptId) return preview;
  const spots = preview.spots
    .filter(({ spot }) => !/^(hand|pile):/.test(spot))
    .map((spot) => ({ ...spot, picked: false, fits: false, pendingCard: "" }));
  return create(PreviewResponseSchema, {
    spots,
    report: preview.report,
    headline: preview.headline,
  });
}
