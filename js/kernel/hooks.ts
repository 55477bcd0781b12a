/** How components reach Python: traits for state, and queries to ask. commands.ts acts. */

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Args, Connection, Reply, RequestName, ResultOf } from "./connection.ts";
import type { Character, Play, Problem, Traits } from "./messages.ts";
import { isSame } from "./same.ts";

export const ConnectionContext = createContext<Connection | null>(null);

export const useConnection = () => useContext(ConnectionContext)!;

/** A trait's present value, and a function that writes it. */
export function useTrait<Name extends keyof Traits>(
  name: Name,
): [Traits[Name], (value: Traits[Name]) => void] {
  const { model } = useConnection();
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    const redraw = () => setChanges((changes) => changes + 1);
    model.on(`change:${name}`, redraw);
    return () => model.off(`change:${name}`, redraw);
  }, [model, name]);
  const write = (value: Traits[Name]) => {
    model.set(name, value);
    model.save_changes();
  };
  return [model.get(name) as Traits[Name], write];
}

export const useRules = () => useTrait("_rules")[0];
export const useParty = () => useTrait("_party")[0];
export const useFight = () => useTrait("_fight")[0];
export const usePlay = () => useTrait("_play")[0];

/** One part of the game. A step that leaves it as it was does not draw the component again. */
export function usePlayPart<Part>(pick: (play: Play) => Part): Part {
  const { model } = useConnection();
  const [, setChanges] = useState(0);
  const read = () => pick(model.get("_play") as Play);
  const part = read();
  const drawn = useRef({ read, part });
  drawn.current = { read, part };
  useStep(() => {
    const { read, part } = drawn.current;
    if (!isSame(read(), part)) setChanges((changes) => changes + 1);
  });
  return part;
}

/** Calls back whenever the game changes, without drawing anything. The first `listener` stays. */
export function useStep(listener: () => void) {
  const { model } = useConnection();
  useLayoutEffect(() => {
    model.on("change:_play", listener);
    return () => model.off("change:_play", listener);
  }, [model]);
}

/** The sheet that a roller uses. A numbered trooper shares one. */
export const useSheet = (roller: string | null) => sheetOf(useParty(), roller);

export function sheetOf(party: Character[], roller: string | null) {
  const find = (wanted?: string) => party.find(({ name }) => name.toLowerCase() === wanted);
  const typed = roller?.toLowerCase();
  return find(typed) ?? find(typed?.replace(/ \d+$/, ""));
}

/** A roller's conditions, if there are any. */
export const heldBy = (party: Character[], roller: string | null) =>
  sheetOf(party, roller)?.held.find(({ name }) => name.toLowerCase() === roller!.toLowerCase());

/** The names of a sheet's first `count` numbered troopers. */
export const troopersOf = ({ name, troopers }: Character, count = troopers) =>
  Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);

export interface Answer<Result> {
  /** The latest answer. While `stale`, it is that of earlier arguments. */
  data?: Result;
  problem?: Problem;
  stale: boolean;
}

/**
 * Asks Python whenever `args` or `version` change; `null` asks nothing. One request is in flight
 * at most, and arguments that were replaced while it was under way are never sent.
 */
export function useQuery<Name extends RequestName>(
  name: Name,
  args: Args<Name> | null,
  version?: unknown,
): Answer<ResultOf<Name>> {
  const connection = useConnection();
  const key = args && JSON.stringify([name, args, version]);
  const wanted = useRef({ key, name, args });
  wanted.current = { key, name, args };
  const inFlight = useRef(false);
  const [last, setLast] = useState<{ key: string; reply: Reply<ResultOf<Name>> }>();

  async function askUntilCurrent() {
    inFlight.current = true;
    for (let answered = null; wanted.current.key && wanted.current.key !== answered;) {
      const { key, name, args } = wanted.current;
      const reply = await connection.request(name, args!);
      // An overtaken answer still shows, as stale, so that a chart moves during a drag.
      if (wanted.current.key === key || !reply.error) setLast({ key, reply });
      answered = key;
    }
    inFlight.current = false;
  }

  useEffect(() => {
    if (!inFlight.current) askUntilCurrent();
  }, [key]);
  useEffect(() => () => void (wanted.current.key = null), []);

  if (!key) return { stale: false };
  return { data: last?.reply.result, problem: last?.reply.error, stale: last?.key !== key };
}
