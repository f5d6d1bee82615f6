import type { Signal } from "@preact/signals";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId, useState } from "preact/hooks";
import { asCallError } from "../net/errors";

/** A form that is sent once at a time, and keeps its contents beside a refusal. */
export function Form(props: { onSubmit: () => unknown; children: ComponentChildren }) {
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState("");
  async function submit(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setRefusal("");
    try {
      await props.onSubmit();
    } catch (error) {
      setRefusal(asCallError(error).message);
    }
    setBusy(false);
  }
  return (
    <form class="form" onSubmit={submit} aria-busy={busy}>
      {props.children}
      {refusal && (
        <p class="refusal" role="alert" ref={(line) => line?.scrollIntoView({ block: "nearest" })}>
          {refusal}
        </p>
      )}
    </form>
  );
}

type InputProps = Pick<
  InputHTMLAttributes,
  "required" | "placeholder" | "autocomplete" | "autocapitalize" | "pattern" | "inputMode" | "title"
>;

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function TextField(
  props: FieldProps<string> & InputProps & { first?: boolean; secret?: boolean },
) {
  const { label, onChange, first, secret, ...rest } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        autocomplete="off"
        {...rest}
        type={(secret ? "password" : "text") as "text"}
        data-first={first || undefined}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function NumberField({ label, value, onChange }: FieldProps<number>) {
  return (
    <label class="field inline">
      <span>{label}</span>
      <input
        type="number"
        min={0}
        max={86_400}
        required
        defaultValue={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber || 0)}
      />
    </label>
  );
}

export function Switch({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="field inline">
      <span>{label}</span>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

type OptionProps<T> = FieldProps<T> & { options: [value: T, text: string][] };

export function Select<T>({ label, value, options, onChange }: OptionProps<T>) {
  const id = useId();
  return (
    <div class="field inline">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => {
          const chosen = options[event.currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </div>
  );
}

/** One of a few, all in sight. */
export function Segments<T>({ label, value, options, onChange }: OptionProps<T>) {
  const name = useId();
  return (
    <fieldset class="segments">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** The `onChange` of a field that shows a signal. */
export function setter<T>(target: Signal<T>): (value: T) => void {
  return (value) => {
    target.value = value;
  };
}
