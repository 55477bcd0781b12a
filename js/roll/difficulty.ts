/** The form's difficulty: as it is typed, or as the other side of an opposed check sets it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { usePlayPart, useQuery } from "../kernel/hooks.ts";
import type { Draft, RollView } from "../kernel/messages.ts";

export type State<Value> = readonly [Value, (value: Value) => void];

export function readDifficulty(text: string): Draft["difficulty"] {
  return /^\s*[+-]?\d{1,9}\s*$/.test(text) ? +text : text.trim() || null;
}

/** Half-typed text stays out of the trait, where a linked slider would refuse it. */
export function useDifficulty([trait, write]: State<Draft["difficulty"]>) {
  const [text, setText] = useState(String(trait ?? ""));
  const value = readDifficulty(text);
  useLayoutEffect(() => {
    if (trait !== value) setText(String(trait ?? ""));
  }, [trait]);
  return {
    text,
    value,
    type(typed: string) {
      setText(typed);
      const read = readDifficulty(typed);
      if (typeof read === "number") write(read);
    },
    set(typed: string) {
      setText(typed);
      write(readDifficulty(typed));
    },
    commit: () => value !== trait && write(value),
  };
}

interface Opponent {
  roll: RollView;
  /** The difficulty that comes back once the other side has rolled. */
  before: string;
}

/** The difficulty follows the other side's total, for one roll and while theirs stands. */
export function useOpponent(difficulty: ReturnType<typeof useDifficulty>) {
  const [picked, setPicked] = useState<Opponent>();
  const opponent = picked?.roll.total === difficulty.value ? picked : undefined;
  function oppose(roll: RollView) {
    setPicked({ roll, before: opponent?.before ?? difficulty.text });
    difficulty.type(String(roll.total));
  }
  function endOpposition() {
    setPicked(undefined);
    if (opponent) difficulty.set(opponent.before);
  }

  const revision = usePlayPart(({ revision }) => opponent && revision);
  const present = useQuery("show_roll", opponent ? { roll: opponent.roll.id } : null, revision);
  useLayoutEffect(() => {
    if (!opponent || present.stale) return;
    if (present.data?.seen.identity === opponent.roll.seen.identity) oppose(present.data);
    else endOpposition();
  }, [present.data, present.problem, present.stale]);
  // A sum that began as a hidden total is a difficulty like any other, which the players see.
  const exposesHidden = !opponent && !!picked?.roll.hidden &&
    difficulty.text.split(/\D/).includes(`${picked.roll.total}`);
  return { opponent: opponent?.roll, exposesHidden, oppose, endOpposition };
}
