/** Commands that may stop to ask for real dice. Python says what it needs next. */

import { useRef, useState } from "preact/hooks";
import type { Commands } from "../kernel/commands.ts";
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

const PASSED_OVER = "It needed a real die, but a later click came first. Nothing was changed.";

export function useThrowing({ run, refuse }: Commands) {
  const [entry, setEntry] = useState<Entry>();
  /** What has been typed, and is no whole face yet. */
  const [typed, setTyped] = useState("");
  /** The action whose answer is awaited, and the faces that were entered meanwhile. */
  const awaited = useRef<{ action: Action; more: Thrown[] } | null>(null);

  async function send(action: Action, thrown: Thrown[]) {
    const mine = awaited.current = { action, more: [] as Thrown[] };
    let result;
    do {
      thrown = [...thrown, ...mine.more.splice(0)];
      ({ result } = await run(action.name, { ...action.args, thrown } as Args<Asking>));
    } while (result?.need && mine.more.length && awaited.current === mine);
    if (awaited.current !== mine) {
      const isSilent = result?.need && !thrown.length && action.name !== "roll";
      return isSilent && refuse({ command: action.name, message: PASSED_OVER, field: "" });
    }
    awaited.current = null;
    if (!result?.need) setTyped("");
    if (!result) return;
    setEntry(result.need ? { action, thrown, need: result.need } : undefined);
    if (!result.need) action.onDone?.();
  }

  /** Drops what was entered, unless it is for an action that `isStale` lets stand. */
  function drop(isStale = (_: Action) => true) {
    const action = awaited.current?.action ?? entry?.action;
    if (action && !isStale(action)) return;
    // Its last face may be on its way, and the next roll must not inherit its settings.
    awaited.current?.action.onDone?.();
    awaited.current = null;
    setEntry(undefined);
    setTyped("");
  }

  function start(action: Action, thrown: Thrown[] = []) {
    setTyped("");
    return send(action, thrown);
  }

  return {
    entry,
    typed,
    setTyped,
    start,
    drop,
    isBusy: () => awaited.current !== null,
    /** Adds to the entry under way. `fresh` starts one, or brings one of its kind up to date. */
    enter(more: Thrown[], fresh: Action) {
      const action = entry && entry.action.name !== fresh.name ? entry.action : fresh;
      if (awaited.current) awaited.current.more.push(...more);
      else send(action, [...entry?.thrown ?? [], ...more]);
    },
    /** Has the entry under way follow a form that has changed since. */
    revise(action: Action) {
      const isStale = entry?.action.name === action.name &&
        JSON.stringify(entry.action.args) !== JSON.stringify(action.args);
      if (isStale) setEntry({ ...entry, action });
    },
    takeBack: () =>
      void (entry && !awaited.current && start(entry.action, entry.thrown.slice(0, -1))),
  };
}
