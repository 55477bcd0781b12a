import { useRef, useState } from "preact/hooks";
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
  const [dragged, setDragged] = useState<{ value: number; text: string }>();
  const shown = dragged?.text === text ? dragged.value : value;
  // The ends widen to hold a typed value, and never narrow under a drag.
  const ends = useRef<[number, number]>([1, highest]);
  const [min, max] = ends.current = [
    Math.min(ends.current[0], shown ?? 1),
    Math.max(ends.current[1], shown ?? 1),
  ];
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
              setDragged({ value, text: value + suffix });
              onInput(value + suffix);
            }}
          />
          <span>{words}</span>
        </div>
      )}
    </Field>
  );
}
