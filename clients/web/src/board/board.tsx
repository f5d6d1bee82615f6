import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { spareNames, spoken, Words } from "../ui/prose";
import { classes } from "../ui/words";
import { BattleOfField } from "./battle-of";
import { Hand } from "./hand";
import { onBoardKey } from "./keys";
import { useMotion } from "./motion";
import type { Question } from "./picker";
import { RedCliffsField } from "./red-cliffs";
import { type BoardProps, explain } from "./spot";

interface Props extends BoardProps {
  question: Question;
  /** The panel under the hand needs room for a text. */
  wordy?: boolean;
  /** That panel's contents. */
  children: ComponentChildren;
}

export function Board({ question, wordy, children, ...props }: Props) {
  const { scene, picker } = props;
  const { view } = scene.update;
  const element = useMotion(scene);
  spareNames(scene.table.seats.map((seat) => seat.name));
  useLayoutEffect(() => picker.show(question), [picker, question.key, scene.update]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => onBoardKey(event, (spot) => explain(picker, spot));
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      picker.close();
    };
  }, [picker]);
  const { headline } = picker.preview.value;
  const states = { wordy, asking: question.promptId, explaining: picker.explaining.value };
  return (
    <div
      ref={element}
      class={`board ${scene.table.game} ${classes(states)}`}
      data-busy={picker.busy.value}
      data-sudden={picker.sudden.value}
      data-prompt={question.promptId ? question.key : undefined}
    >
      <div class="felt">
        <div class="field-of-play">
          {view.case === "redCliffs" && <RedCliffsField {...props} view={view.value} />}
          {view.case === "battleOf" && <BattleOfField {...props} view={view.value} />}
        </div>
        <Hand {...props} />
        {headline && (
          <p class="headline" key={spoken(headline)} aria-hidden="true">
            <Words of={headline} />
          </p>
        )}
      </div>
      <div class="controls" tabIndex={-1}>
        {children}
      </div>
    </div>
  );
}
