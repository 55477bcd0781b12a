/** What the odds keep across a visit to another tab, and how they ask Python. */

import { createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Args, RequestName, ResultOf } from "../kernel/connection.ts";
import {
  type Answer,
  useConnection,
  usePlayPart,
  useQuery,
  useRules,
  useSheet,
  useTrait,
} from "../kernel/hooks.ts";
import type { Draft, Problem } from "../kernel/messages.ts";
import { NO_TRIALS, withBatch } from "./tally.ts";

export const VIEWS = ["Totals", "Why", "By skill", "Table", "Simulate"] as const;

export const OddsContext = createContext<ReturnType<typeof useOddsState> | null>(null);

export const useOdds = () => useContext(OddsContext)!;

/** The other side of the Odds tab's check, if its own `check` is not empty. */
export interface OtherSide {
  check: string;
  roller: string;
  isDamage: boolean;
}

export function useOddsState(form: Draft, isOddsTab: boolean) {
  const { name, options, uses_goal, has_difficulty, has_damage } = useRules();
  const [other, setOther] = useState<OtherSide>({ check: "", roller: "", isDamage: false });
  const draft = !(isOddsTab && has_difficulty && other.check.trim()) ? form : {
    ...form,
    aim: { target: other.roller, check: other.check },
    declarations: { ...form.declarations, ...has_damage && other.isDamage && { damage: true } },
  };
  const aimedAt = usePlayPart(({ revision }) => draft.aim && revision);
  const deck = usePlayPart(({ deck }) => deck);
  const gridRoll = usePlayPart(({ latest }) => uses_goal && latest?.id);
  const sheet = useSheet(draft.character);
  const [view, setView] = useState<typeof VIEWS[number]>("Totals");
  const [rival, setRival] = useState<string>();
  const [across, setAcross] = useState<string>();

  // Most rolls change none of this, so they bring no new work.
  const rulebook = JSON.stringify([name, options]);
  const version = JSON.stringify([rulebook, deck, sheet, aimedAt]);
  const question = JSON.stringify([rulebook, draft]);
  return {
    draft,
    other,
    setOther,
    rulebook,
    version,
    ...useSecret(question),
    /** The form as it stood when the latest roll against a goal fell. */
    draftAtRoll: useMemo(() => draft, [gridRoll]),
    view,
    setView,
    rival,
    setRival,
    /** The label of the slider that the sweeps vary. */
    across,
    setAcross,
    trials: useTrials(draft, JSON.stringify([question, deck, sheet?.traits, sheet?.held])),
  };
}

export type Secret = ReturnType<typeof useSecret>;

/** Whether odds are hidden. A reveal holds for one question, so that a class can guess the next. */
export function useSecret(question: string) {
  const [alwaysShown] = useTrait("show_odds");
  const [revealed, setRevealed] = useState<string>();
  useLayoutEffect(() => setRevealed(undefined), [alwaysShown]);
  const hidden = !alwaysShown && revealed !== question;
  return {
    hidden,
    toggle: alwaysShown ? undefined : () => setRevealed(hidden ? question : undefined),
  };
}

/** Trials of one `question`. Batches go one after another, so each knows how many came before. */
function useTrials(draft: Draft, question: string) {
  const connection = useConnection();
  const [, setChanges] = useState(0);
  const fresh = () => ({ question, tally: NO_TRIALS, problem: undefined as Problem | undefined });
  const series = useRef(fresh());
  const queue = useRef(Promise.resolve());
  if (series.current.question !== question) series.current = fresh();
  const mine = series.current;
  const redraw = () => setChanges((changes) => changes + 1);

  async function throwMore(n: number) {
    if (series.current !== mine) return;
    const args = { draft, n, done: mine.tally.trials };
    const { result, error } = await connection.request("more_trials", args);
    if (result) mine.tally = withBatch(mine.tally, result);
    mine.problem = error;
    redraw();
  }

  return {
    ...mine,
    add: (n: number) => void (queue.current = queue.current.then(() => throwMore(n))),
    reset() {
      series.current = fresh();
      redraw();
    },
  };
}

type BudgetedName = {
  [Name in RequestName]: "calculate" extends keyof Args<Name> ? Name : never;
}[RequestName];

export interface Budgeted<Result> extends Answer<Result> {
  overBudget: boolean;
  calculating: boolean;
  calculate(): void;
}

/** A query within the small budget. `calculate` lifts that, for the present arguments alone. */
export function useBudgeted<Name extends BudgetedName>(
  name: Name,
  args: Args<Name> | null,
  version: unknown,
): Budgeted<ResultOf<Name>> {
  const key = JSON.stringify([args, version]);
  const [lifted, lift] = useState("");
  const answer = useQuery(name, args && { ...args, calculate: lifted === key }, version);
  return {
    ...answer,
    overBudget: answer.problem?.field === "calculate",
    calculating: answer.stale && lifted === key,
    calculate: () => lift(key),
  };
}
