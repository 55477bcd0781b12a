/** Commands that may stop to ask for real dice. Python says what it needs next. */

import { useRef, useState } from "preact/hooks";
import { useCommands } from "../kernel/hooks.ts";
import type { Args } from "../kernel/connection.ts";
import type { Need } from "../kernel/messages.ts";

/** A face, a card, or "deal" to let the table's deck deal. */
export type Thrown = Args<"choose">["thrown"][number];

type Asking = "roll" | "choose" | "amend" | "judge_again" | "closing_draw";

export type Action = {
  [Name in Asking]: { name: Name; args: Omit<Args<Name>, "thrown">; onDone?(): void };
}[Asking];

interface Entry {
  action: Action;
  thrown: Thrown[];
  need: Need;
}

export type Throwing = ReturnType<typeof useThrowing>;

export function useThrowing() {
  const { run, problem, clear } = useCommands();
  const [entry, setEntry] = useState<Entry>();
  // Faces that were entered while an answer was awaited, or null if none is.
  const queue = useRef<Thrown[] | null>(null);

  /** With `thrown` null, the computer throws the dice. */
  async function start(action: Action, thrown: Thrown[] | null = []) {
    const waiting: Thrown[] = queue.current = [];
    let result;
    do {
      thrown &&= [...thrown, ...waiting.splice(0)];
      ({ result } = await run(action.name, { ...action.args, thrown } as Args<Asking>));
    } while (result?.need && waiting.length);
    if (queue.current === waiting) queue.current = null;
    if (!result) return;
    setEntry(result.need ? { action, thrown: thrown ?? [], need: result.need } : undefined);
    if (!result.need) action.onDone?.();
  }

  return {
    entry,
    problem,
    start,
    isBusy: () => queue.current !== null,
    /** Adds to the entry under way. `fresh` starts one, or brings one of its kind up to date. */
    enter(more: Thrown[], fresh: Action) {
      const action = entry && entry.action.name !== fresh.name ? entry.action : fresh;
      if (queue.current) queue.current.push(...more);
      else start(action, [...entry?.thrown ?? [], ...more]);
    },
    takeBack: () => entry && !queue.current && start(entry.action, entry.thrown.slice(0, -1)),
    cancel() {
      setEntry(undefined);
      clear();
    },
  };
}
