import { useState } from "preact/hooks";
import { formatNumber } from "../charts/axis.ts";
import { Field } from "../controls/fields.tsx";
import { useRules } from "../kernel/hooks.ts";
import type { CheckSlider, DifficultySlider } from "../kernel/messages.ts";
import { useRoller } from "../roll/roller.ts";

type Stop = readonly [text: string, word: string];

/** `place` is Python's reading of the form, which lags behind a drag. Null if it has none. */
interface Track {
  place: number | null;
  min: number;
  max: number;
  stop(place: number): Stop;
}

interface Props extends Track {
  label: string;
  /** The form's field that this slider shows and writes. */
  text: string;
  onInput(text: string): void;
}

export function SkillSlider({ label, first, stops, place }: CheckSlider) {
  const { draft, setCheck } = useRoller();
  const track = { place, min: first, max: first + stops.length - 1 };
  const stop = (place: number) => stops[place - first]!;
  return <Slider label={label} {...track} stop={stop} text={draft.check} onInput={setCheck} />;
}

/** Where a rule suggests no difficulty, having none is a stop of its own, below the lowest. */
export function Difficulty({ value, lowest, highest }: DifficultySlider) {
  const { difficulty } = useRoller();
  const { ladder, usual_difficulty } = useRules();
  const min = ladder.length || usual_difficulty !== null ? lowest : lowest - 1;
  return (
    <Slider
      label="Difficulty"
      place={value}
      min={min}
      max={highest}
      stop={(place) => place < lowest ? ["", "none"] : [`${place}`, formatNumber(place)]}
      text={difficulty.text}
      onInput={difficulty.set}
    />
  );
}

function Slider({ label, text, onInput, ...given }: Props) {
  const [dragged, setDragged] = useState<Track & { text: string }>();
  // The ends widen to hold a typed value, and stay put under a drag.
  const track = dragged?.text === text ? dragged : given;
  const { place, min, max, stop } = track;
  const words = place === null ? "none" : stop(place)[1];
  // Room for the longest word, so that the track keeps its length under a drag.
  const room = Math.max(...[min, max].map((end) => stop(end)[1].length));
  return (
    <Field label={label}>
      {(id) => (
        <div class="wd-input wd-slider">
          <input
            id={id}
            type="range"
            min={min}
            max={max}
            value={place ?? min}
            aria-valuetext={words}
            onInput={({ currentTarget: { valueAsNumber: place } }) => {
              const [text] = stop(place);
              setDragged({ ...track, place, text });
              onInput(text);
            }}
          />
          <span style={{ minWidth: `${room + 0.5}ch` }}>{words}</span>
        </div>
      )}
    </Field>
  );
}
