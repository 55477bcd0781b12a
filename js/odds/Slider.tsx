import { useState } from "preact/hooks";
import { Field } from "../controls/fields.tsx";

interface Props {
  label: string;
  /** Python's reading of `text`, which lags behind a drag. Null if it has none. */
  value: number | null;
  /** The form's field that this slider shows and writes. */
  text: string;
  suffix?: string;
  highest: number;
  onInput(text: string): void;
}

export function Slider({ label, value, text, suffix = "", highest, onInput }: Props) {
  const [dragged, setDragged] = useState<
    { text: string; shown: number; min: number; max: number }
  >();
  // The ends widen to hold a typed value, and stay put under a drag.
  const { shown, min, max } = dragged?.text === text
    ? dragged
    : { shown: value, min: Math.min(value ?? 1, 1), max: Math.max(value ?? 1, highest) };
  const words = shown === null ? "none" : `${shown}${suffix}`;
  return (
    <Field label={label}>
      {(id) => (
        <div class="wd-input wd-slider">
          <input
            id={id}
            type="range"
            min={min}
            max={max}
            value={shown ?? min}
            aria-valuetext={words}
            onInput={({ currentTarget: { valueAsNumber: value } }) => {
              setDragged({ text: value + suffix, shown: value, min, max });
              onInput(value + suffix);
            }}
          />
          <span>{words}</span>
        </div>
      )}
    </Field>
  );
}
