import type { ComponentChildren } from "preact";
import type { ThrownDie } from "../kernel/traits.ts";
import { Card } from "./Card.tsx";
import { DieFace } from "./Die.tsx";

interface Props {
  dice: ThrownDie[];
  card?: string;
  /** The dice tumble whenever this changes. Without it they lie still. */
  tumble?: string | number;
  /** Shown when there are no dice. */
  children?: ComponentChildren;
}

const crowding = (count: number) => count > 40 ? "wd-heap" : count > 9 ? "wd-many" : "";

export function Tray({ dice, card, tumble, children }: Props) {
  const classes = `wd-dice ${crowding(dice.length)} ${tumble === undefined ? "" : "wd-tumbling"}`;
  return (
    <div class="wd-tray">
      {dice.length
        ? (
          <ul key={tumble} class={classes} aria-label="Dice">
            {dice.map((die, index) => <Die key={index} {...die} />)}
          </ul>
        )
        : <div class="wd-dice wd-muted">{children}</div>}
      {card && <Card card={card} />}
    </div>
  );
}

function Die({ caption, faded, ...die }: ThrownDie) {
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
