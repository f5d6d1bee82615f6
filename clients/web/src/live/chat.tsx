import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Feed } from "../board/log";
import { call, tables } from "../net/calls";
import { playerName, stored } from "../storage";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { Form } from "../ui/fields";
import type { TableSession } from "./session";

/** The line being typed outlasts a change of screen and a reload. */
const draft = stored("chatDraft", "");
/** It was being typed when its screen went away. */
const interrupted = signal(false);

export function Chat({ session }: { session: TableSession }) {
  const { token, tableId } = session;
  const input = useRef<HTMLInputElement>(null);
  const lines = session.chat.value;
  useEffect(() => {
    if (input.current?.offsetParent) session.unread.value = 0;
  }, [lines]);
  useLayoutEffect(() => {
    const element = input.current;
    return () => {
      if (element && document.activeElement === element && !element.closest("dialog")) {
        interrupted.value = true;
      }
    };
  }, []);
  async function say() {
    const text = draft.peek();
    if (!text.trim()) return;
    await call(tables.say, { token, tableId, text, name: playerName.peek() });
    if (draft.peek().startsWith(text)) draft.value = draft.peek().slice(text.length);
  }
  return (
    <section class="chat" aria-label="Chat">
      <Feed label="Chat lines">
        {!lines.length && <p class="quiet">Nobody has said anything yet.</p>}
        {lines.map((line) => (
          <p class={line.notice ? "quiet" : ""}>
            {!line.notice && <bdi class="strong">{line.name} </bdi>}
            <bdi>{line.text}</bdi>
          </p>
        ))}
      </Feed>
      {token || session.table.value?.spectatorsTalk ? (
        <Form onSubmit={say}>
          <div class="say">
            <input
              ref={input}
              aria-label="Say something"
              placeholder="Say something"
              autocomplete="off"
              enterKeyHint="send"
              data-first
              value={draft.value}
              onInput={(event) => {
                draft.value = event.currentTarget.value;
              }}
              onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
            />
            <Button icon="send" label="Send" />
          </div>
        </Form>
      ) : (
        <p class="quiet">The host has not let spectators talk.</p>
      )}
    </section>
  );
}

/** Puts the focus in the chat: the one in sight, or else one in a dialog. */
export function talk(session: TableSession): void {
  const input = document.querySelector<HTMLElement>(".say input");
  if (input?.offsetParent) input.focus();
  else openDialog("Chat", <Chat session={session} />);
}

/** Gives a half-typed line its focus back, on the screen that replaced its own. */
export function useUnbrokenTyping(session: TableSession): void {
  useLayoutEffect(() => {
    if (interrupted.peek() && draft.peek()) talk(session);
    interrupted.value = false;
  }, []);
}

export function ChatButton({ session }: { session: TableSession }) {
  const unread = session.unread.value;
  return (
    <Button
      icon="chat"
      label={unread ? `Chat, ${unread} unread` : "Chat"}
      look="plain"
      shortcut="t"
      onClick={() => talk(session)}
    >
      {unread > 0 && <span class="unread">{unread}</span>}
    </Button>
  );
}
