/** One dialog at a time: a sheet at the bottom of a phone, and a box on a desktop. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { route } from "../routes";
import { Button } from "./button";
import { Notices } from "./notices";

interface Shown {
  title: string;
  body: ComponentChildren;
}

const shown = signal<Shown | undefined>(undefined);

export function openDialog(title: string, body: ComponentChildren): void {
  shown.value = { title, body };
}

export function closeDialog(): void {
  shown.value = undefined;
}

export const isDialogOpen = () => shown.value !== undefined;

route.subscribe(closeDialog);

export function confirm(question: string, detail: string, verb: string, act: () => unknown): void {
  const agree = () => {
    closeDialog();
    act();
  };
  openDialog(
    question,
    <>
      <p>{detail}</p>
      <div class="actions">
        <Button onClick={closeDialog}>Cancel</Button>
        <Button look="danger" onClick={agree}>
          {verb}
        </Button>
      </div>
    </>,
  );
}

/** The open dialog, and the notices, which would be hidden if they lay behind it. */
export function Overlays() {
  return shown.value ? <Dialog key={shown.value.title} {...shown.value} /> : <Notices />;
}

function Dialog({ title, body }: Shown) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-first]")?.focus();
    // Closing it, and not only removing it, gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      aria-labelledby="dialog-title"
      onCancel={closeDialog}
      onPointerDown={(event) => {
        if (event.target === element.current) element.current?.setAttribute("data-outside", "");
      }}
      onClick={(event) => {
        const dialog = element.current;
        if (event.target === dialog && dialog?.hasAttribute("data-outside")) closeDialog();
        dialog?.removeAttribute("data-outside");
      }}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="dialog-head">
        <h2 id="dialog-title">{title}</h2>
        <Button icon="close" label="Close" look="plain" onClick={closeDialog} />
      </div>
      <Scroller class="dialog-body" label={title}>
        {body}
      </Scroller>
      <Notices />
    </dialog>
  );
}

/** A region that may scroll, and so must be reachable by keyboard. */
export function Scroller(props: { class: string; label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
    <section class={props.class} aria-label={props.label} tabIndex={0}>
      {props.children}
    </section>
  );
}
