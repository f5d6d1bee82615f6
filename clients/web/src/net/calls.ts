/** Plain calls, by the Connect protocol in binary. */
import {
  create,
  type DescMessage,
  type DescMethod,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { CoachService } from "#v1/coach_service";
import { LobbyService } from "#v1/lobby_service";
import { RefusalReason } from "#v1/refusal";
import { TableService } from "#v1/table_service";
import { password } from "../storage";
import { sleep } from "../time";
import { asCallError, type CallError, refusalFrom, unreachable } from "./errors";

export const lobby = LobbyService.method;
export const tables = TableService.method;
export const coach = CoachService.method;

export type Method<I extends DescMessage, O extends DescMessage> = DescMethod & {
  input: I;
  output: O;
};

const PATIENCE_MS = 30_000;

/** The server refused the password, and no other has been accepted yet. */
export const locked = signal(false);

export function pathOf(method: DescMethod): string {
  return `/${method.parent.typeName}/${method.name}`;
}

export function credentials(): Record<string, string> {
  const secret = password.peek();
  return secret ? { authorization: `Bearer ${secret}` } : {};
}

export function noted(error: CallError): CallError {
  if (error.reason === RefusalReason.BAD_PASSWORD) locked.value = true;
  return error;
}

export async function post(path: string, type: string, body: BodyInit): Promise<ArrayBuffer> {
  let refusal: CallError;
  try {
    const headers = { "content-type": type, ...credentials() };
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(path, { method: "POST", headers, body, signal });
    if (response.ok) return await response.arrayBuffer();
    refusal = refusalFrom(await response.json());
  } catch {
    throw unreachable();
  }
  throw noted(refusal);
}

export async function call<I extends DescMessage, O extends DescMessage>(
  method: Method<I, O>,
  request: MessageInitShape<I>,
): Promise<MessageShape<O>> {
  const input: I = method.input;
  const body = toBinary(input, create(input, request));
  const bytes = await post(pathOf(method), "application/proto", body);
  return fromBinary<O>(method.output, new Uint8Array(bytes));
}

/** How long to wait after so many failures in a row. */
export function backoffMs(failures: number): number {
  return Math.min(250 * 2 ** failures, 3000) * (0.75 + Math.random() / 2);
}

/** Repeats a call that is safe to repeat, through temporary failures, while it is `wanted`. */
export async function retrying<T>(attempt: () => Promise<T>, wanted: () => boolean): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!asCallError(error).temporary) throw error;
      await sleep(backoffMs(failures));
      if (!wanted()) throw error;
    }
  }
}
