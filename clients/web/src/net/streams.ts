/** The server's streams, each on a WebSocket that is opened again whenever it drops. */
import {
  create,
  type DescMessage,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { backoffMs, credentials, type Method, noted, pathOf } from "./calls";
import { type CallError, refusalFrom, unreachable } from "./errors";

/** A stream with heartbeats has one every 5 seconds. */
const SILENCE_MS = 12_000;
const SILENCE_AFTER_WAKING_MS = 6_000;
const SIGN_OF_LIFE_MS = 4_000;

export interface Follower<I extends DescMessage, O extends DescMessage> {
  /** Asked for each new connection. */
  request(): MessageInitShape<I>;
  message(response: MessageShape<O>): void;
  /** The connection is lost, and will be tried again. */
  dropped?(): void;
  /** The stream is over: refused, or else complete. */
  ended(refusal?: CallError): void;
  /** The stream has no heartbeats, so its silence means nothing. */
  quiet?: boolean;
}

/** Returns the function that stops following. */
export function follow<I extends DescMessage, O extends DescMessage>(
  method: Method<I, O>,
  follower: Follower<I, O>,
): () => void {
  const listening = new AbortController();
  let socket: WebSocket | undefined;
  let timer: number | undefined;
  let failures = 0;
  let heardAt = 0;
  let signedAt = 0;

  function hangUp(): void {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = socket.onopen = null;
    socket.close();
    socket = undefined;
  }

  function stop(): void {
    hangUp();
    listening.abort();
  }

  function finish(error?: CallError): void {
    if (error?.temporary) {
      hangUp();
      timer = setTimeout(connect, backoffMs(failures++));
      follower.dropped?.();
    } else {
      stop();
      follower.ended(error);
    }
  }

  function heard(): void {
    heardAt = Date.now();
    clearTimeout(timer);
    if (!follower.quiet) timer = setTimeout(() => finish(unreachable()), SILENCE_MS);
  }

  function connect(): void {
    hangUp();
    const opened = new WebSocket(location.origin.replace(/^http/, "ws") + pathOf(method));
    socket = opened;
    signedAt = 0;
    heard();
    opened.binaryType = "arraybuffer";
    opened.onopen = () => {
      const input: I = method.input;
      opened.send(JSON.stringify(credentials()));
      opened.send(toBinary(input, create(input, follower.request())));
    };
    opened.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") return finish(noted(refusalFrom(JSON.parse(data).error)));
      failures = 0;
      heard();
      // A frozen tab still answers pings, so the server goes by this. Timers would be throttled.
      if (!follower.quiet && heardAt - signedAt > SIGN_OF_LIFE_MS) {
        signedAt = heardAt;
        if (opened.readyState === WebSocket.OPEN) opened.send("");
      }
      follower.message(fromBinary<O>(method.output, new Uint8Array(data)));
    };
    opened.onclose = ({ code }) => finish(code === 1000 ? undefined : unreachable());
  }

  /** A phone that slept may hold a socket that is dead but not closed. */
  function wake(): void {
    const silent = !follower.quiet && Date.now() - heardAt > SILENCE_AFTER_WAKING_MS;
    if (!document.hidden && (!socket || silent)) connect();
  }

  document.addEventListener("visibilitychange", wake, { signal: listening.signal });
  addEventListener("online", wake, { signal: listening.signal });
  connect();
  return stop;
}
