import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { DieView } from "../kernel/messages.ts";
import { Card } from "./Card.tsx";
import { DieFace } from "./Die.tsx";

interface Props {
  dice: DieView[];
  card?: string;
  /** The dice tumble whenever this changes. Without it they lie still. */
  tumble?: string | number;
  /** Shown when there are no dice. */
  children?: ComponentChildren;
}

const crowding = (count: number) => count > 40 ? "wd-heap" : count > 9 ? "wd-many" : "";

export function Tray({ dice, card, tumble, children }: Props) {
  // A change of animation starts it anew, which is much quicker than making new dice.
  const throws = useRef(1);
  const tumbling = useMemo(() => throws.current++ % 2 ? "wd-tumbling wd-again" : "wd-tumbling", [
    tumble,
  ]);
  return (
    <div class={tumble === undefined ? "wd-tray" : `wd-tray ${tumbling}`}>
      {dice.length
        ? <Dice dice={dice} label="Dice" />
        : children && <div class="wd-dice wd-muted">{children}</div>}
      {card && <Card card={card} />}
    </div>
  );
}

export function Dice({ dice, label }: { dice: DieView[]; label: string }) {
  return (
    <ul class={`wd-dice ${crowding(dice.length)}`} aria-label={label}>
      {dice.map((die, index) => <Die key={index} {...die} />)}
    </ul>
  );
}

function Die({ caption, faded, ...die }: DieView) {
  return (
    <li class={`${faded ? "wd-faded" : ""} ${caption ? "wd-noted" : ""}`}>
      <span
        role="img"
        aria-label={`d${die.sides} showing ${die.face}${faded ? ", not counted" : ""}`}
      >
        <DieFace {...die} />
      </span>
      {caption}
    </li>
  );
}
