import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Loaded } from "../net/use-loaded";
import { href } from "../routes";
import { Button } from "./button";

interface Props {
  title: string;
  /** A few words under the title. */
  detail?: string;
  /** Where the arrow leads. By default, to the lobby; `false` on the lobby itself. */
  back?: string | false;
  tools?: ComponentChildren;
  /** Under the bar: what must not be missed. */
  banners?: ComponentChildren;
  /** It fills the window and does not scroll, as a board does. */
  fixed?: boolean;
  /** Something waits for the player, which the tab's title then says. */
  urgent?: boolean;
  children: ComponentChildren;
}

/** What every screen has: the bar at the top, and the tab's title. */
export function Screen(props: Props) {
  const { title, detail, back = href(), tools, banners, fixed, urgent, children } = props;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = `${urgent ? "Your move · " : ""}${title}${back ? " · Battle Table" : ""}`;
  }, [title, urgent, back]);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  return (
    <div class={fixed ? "screen fixed" : "screen"}>
      <header class="top">
        {back ? (
          <Button
            icon="back"
            label={back === href() ? "Lobby" : "Go back"}
            look="plain"
            href={back}
          />
        ) : (
          <img class="logo" src="icon.svg" alt="" />
        )}
        <div class="titles">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {detail && <p>{detail}</p>}
        </div>
        {tools}
      </header>
      <main>
        <div class="banners">{banners}</div>
        <div class="content">{children}</div>
      </main>
    </div>
  );
}

export function Spinner({ text = "Loading…" }: { text?: string }) {
  return (
    <p class="spinner" role="status">
      {text}
    </p>
  );
}

/** Stands in for what has not been loaded. */
export function Pending({ of, text }: { of: Loaded<unknown>; text?: string }) {
  if (!of.error) return <Spinner text={text} />;
  return (
    <p class="refusal" role="alert">
      {of.error.message}
    </p>
  );
}

/** A screen that cannot be shown: why, and the ways on. */
export function DeadEnd(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <Screen title={props.title}>
      <section class="box narrow">
        <p role="alert">{props.text}</p>
        <div class="actions">
          <Button href={href()}>To the lobby</Button>
          {props.children}
        </div>
      </section>
    </Screen>
  );
}
