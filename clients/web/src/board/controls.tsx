/** Under the hand: what is asked, and what can be pressed. */
import type { ComponentChildren } from "preact";
import type { Offer } from "#v1/coach_service";
import { spoken, Words } from "../ui/prose";
import { classes } from "../ui/words";
import { CONTROL_KEYS } from "./keys";
import type { Picker } from "./picker";

const PRIMARY = ["confirm", "peng"];

interface Props {
  picker: Picker;
  /** Said instead of the coach's instruction. */
  instruction?: ComponentChildren;
  /** More buttons. */
  children?: ComponentChildren;
}

export function Controls({ picker, instruction, children }: Props) {
  const preview = picker.preview.value;
  const objection = picker.fault.value || (preview.objection && <Words of={preview.objection} />);
  const said = picker.explaining.value
    ? "Touch a card, a pile or a player to have it explained."
    : objection || instruction || <Words of={preview.instruction} />;
  return (
    <>
      <div class="asked">
        <div class={classes({ instruction: true, objection })} role="status">
          {said}
        </div>
        <div class="choices">
          {preview.choices.map((offer) => (
            <OfferButton key={offer.pick} picker={picker} offer={offer} class="choice" />
          ))}
        </div>
      </div>
      <div class="buttons">
        {children}
        {preview.buttons.map((offer) => (
          <OfferButton key={offer.control} picker={picker} offer={offer} class="button" />
        ))}
      </div>
    </>
  );
}

function OfferButton({ picker, offer, ...props }: { picker: Picker; offer: Offer; class: string }) {
  const isChoice = props.class === "choice";
  const primary = !isChoice && (PRIMARY.includes(offer.control) || offer.chosen);
  // A button says what it sends, unless the list above has said so.
  const noted = isChoice || (primary && !picker.preview.value.choices.some((each) => each.chosen));
  return (
    <button
      type="button"
      class={`${props.class} ${classes({ primary })}`}
      data-pick={offer.pick || undefined}
      data-option={offer.optionId || undefined}
      data-control={offer.control || undefined}
      aria-pressed={isChoice ? offer.chosen : undefined}
      aria-keyshortcuts={CONTROL_KEYS[offer.control]}
      title={isChoice ? undefined : spoken(offer.note) || undefined}
      onClick={() => picker.press(offer)}
    >
      <span>
        <Words of={offer.label} />{" "}
        {noted && offer.note && (
          <small>
            <Words of={offer.note} />
          </small>
        )}
      </span>
    </button>
  );
}
