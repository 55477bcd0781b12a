/** Commands that may stop to ask for real dice. Python says what it needs next. */

import { useRef, useState } from "preact/hooks";
import { type Commands, rollerOf } from "../kernel/commands.ts";
import type { Args } from "../kernel/connection.ts";
import { useConnection } from "../kernel/hooks.ts";
import type { Need } from "../kernel/messages.ts";
import { isSame } from "../kernel/same.ts";
import { takeTyped } from "./typedFaces.ts";

/** A face, a card, or "deal" to leave a card, or one of several rolls, to the table. */
export type Thrown = Args<"choose">["thrown"][number];

type Asking =
  | "roll"
  | "choose"
  | "amend"
  | "judge_again"
  | "closing_draw"
  | "roll_damage"
  | "roll_initiative";

export type Action = {
  [Name in Asking]: { name: Name; args: Omit<Args<Name>, "thrown">; onDone?(): void };
}[Asking];

interface Entry {
  action: Action;
  thrown: Thrown[];
  need: Need;
}

/** An action whose answer is awaited, with the faces that were entered meanwhile. */
interface Awaited {
  action: Action;
  more: Thrown[];
  /** What had been typed ahead when the pad moved on to another action. */
  typed?: string;
  isCancelled?: boolean;
}

const UNFINISHED = "It needed more real dice when a later click took over, so it was not made.";

export function useThrowing({ converse }: Commands) {
  const { clicks } = useConnection();
  const [entry, setEntry] = useState<Entry>();
  /** What has been typed, and is no whole face yet. */
  const [typed, showTyped] = useState("");
  const latestTyped = useRef("");
  const setTyped = (text: string) => showTyped(latestTyped.current = text);
  const awaited = useRef<Awaited | null>(null);

  /** Takes what has been entered ahead of Python, now that it is known which die comes next. */
  function enteredAhead(mine: Awaited, { sides, count }: Need) {
    if (mine.isCancelled) return [];
    if (mine.more.length) return mine.more.splice(0);
    const [taken, rest] = takeTyped(mine.typed ?? latestTyped.current, sides, count);
    if (mine.typed === undefined) setTyped(rest);
    else mine.typed = rest;
    return taken;
  }

  /** An action that a later one takes over from still gets all the faces that were its own. */
  async function send(action: Action, thrown: Thrown[]) {
    const mine: Awaited = awaited.current = { action, more: [] };
    const result = await converse(async (run) => {
      for (;;) {
        const { result } = await run(action.name, { ...action.args, thrown } as Args<Asking>);
        const more = result?.need ? enteredAhead(mine, result.need) : [];
        if (!more.length) return result;
        thrown = [...thrown, ...more];
      }
    });
    const tell = (message: string) =>
      clicks.refuse({ command: action.name, roller: rollerOf(action.args), message, field: "" });

    const isLatest = awaited.current === mine;
    if (result && !result.need) {
      mine.action.onDone?.();
      const late = thrown.slice(thrown.length - (result.unused ?? 0));
      const unused = [...late, ...mine.more, mine.typed ?? latestTyped.current].join(" ").trim();
      if (/\w/.test(unused)) {
        tell(`It was made, but what came after its last die was not used: ${unused}`);
      }
    }
    if (!isLatest) {
      const wasBegun = thrown.length > 0 || action.name !== "roll";
      if (result?.need && wasBegun && !mine.isCancelled) {
        tell(`${UNFINISHED}${thrown.length ? ` It had ${thrown.join(" ")}.` : ""}`);
      }
      return;
    }
    awaited.current = null;
    if (!result?.need) setTyped("");
    if (result) setEntry(result.need ? { action, thrown, need: result.need } : undefined);
  }

  /** Clears the pad. An action that is on its way goes on, unless it is cancelled. */
  function leave({ cancel = false } = {}) {
    if (awaited.current) {
      Object.assign(awaited.current, { isCancelled: cancel, typed: latestTyped.current });
    }
    awaited.current = null;
    setEntry(undefined);
    setTyped("");
  }

  function start(action: Action, thrown: Thrown[] = []) {
    if (awaited.current) leave();
    setTyped("");
    return send(action, thrown);
  }

  return {
    entry,
    typed,
    setTyped,
    start,
    leave,
    underWay: () => awaited.current?.action ?? entry?.action,
    /** Does now what the action on its way would do when done, since it may be done already. */
    settle() {
      const mine = awaited.current;
      mine?.action.onDone?.();
      if (mine) mine.action = { ...mine.action, onDone: undefined };
    },
    isBusy: () => awaited.current !== null,
    /** Adds to the entry under way. `fresh` starts one, or brings one of its kind up to date. */
    enter(more: Thrown[], fresh: Action) {
      const action = entry && entry.action.name !== fresh.name ? entry.action : fresh;
      if (awaited.current) awaited.current.more.push(...more);
      else send(action, [...entry?.thrown ?? [], ...more]);
    },
    /** Has the entry under way follow a form that has changed since. */
    revise(action: Action) {
      const isStale = entry?.action.name === action.name && !isSame(entry.action.args, action.args);
      if (isStale) setEntry({ ...entry, action });
    },
    takeBack: () =>
      void (entry && !awaited.current && start(entry.action, entry.thrown.slice(0, -1))),
  };
}
