import type { RatedOption } from "#v1/coach_service";
import type { Picker } from "../board/picker";
import { call, coach } from "../net/calls";
import { useLoaded } from "../net/use-loaded";
import { closeDialog } from "../ui/dialog";
import { Sentence } from "../ui/prose";
import { Pending } from "../ui/screen";
import { percent } from "../ui/words";

export function Hint(props: { token: string; promptId: number; picker: Picker }) {
  const { token, promptId, picker } = props;
  const hint = useLoaded(() => call(coach.hint, { token, promptId }), `${promptId}`);
  if (!hint.value) return <Pending of={hint} text="Thinking…" />;
  const show = (option: RatedOption) => {
    closeDialog();
    if (picker.question?.promptId === promptId) picker.point(option.picks);
  };
  return (
    <>
      {hint.value.options.map((option) => (
        <button type="button" class="rated" onClick={() => show(option)}>
          <Rated option={option} />
        </button>
      ))}
      <p class="quiet">
        Each figure is your chance to win, judged from what you can see. Choose one to see it on the
        board. Nothing is sent until you confirm.
      </p>
    </>
  );
}

export function Rated({ option }: { option: RatedOption }) {
  return (
    <>
      <b class="chance">
        {option.aboutEqual && "≈"}
        {percent(option.chance)}
      </b>
      <span>
        <b>
          <Sentence text={option.label} />
        </b>
        <small>
          <Sentence text={option.reason} />
        </small>
      </span>
    </>
  );
}
