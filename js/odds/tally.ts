/** The simulated trials so far. */

import type { Batch } from "../kernel/messages.ts";

export interface Tally {
  trials: number;
  wins: number;
  sum: number;
  judged: boolean;
  counts: ReadonlyMap<number, readonly [trials: number, failures: number]>;
  /** The successes and the sum of the totals at each of Python's milestones. */
  run: readonly (readonly [trials: number, wins: number, sum: number])[];
}

export const NO_TRIALS: Tally = {
  trials: 0,
  wins: 0,
  sum: 0,
  judged: false,
  counts: new Map(),
  run: [],
};

export function withBatch(tally: Tally, batch: Batch): Tally {
  const counts = new Map(tally.counts);
  let { trials } = tally;
  for (const [total, more, moreFailures] of batch.counts) {
    const [count, failures] = counts.get(total) ?? [0, 0];
    counts.set(total, [count + more, failures + moreFailures]);
    trials += more;
  }
  const run = [
    ...tally.run,
    ...batch.run.map(([n, wins, sum]) => [n, tally.wins + wins, tally.sum + sum] as const),
  ];
  // With no difficulty, a rule may still judge its criticals, which give no rate of success.
  const judged = batch.judged && (tally.judged || !tally.trials);
  return { trials, wins: tally.wins + batch.wins, sum: tally.sum + batch.sum, judged, counts, run };
}

/** The counts, with the totals that share a bar added up. */
export function regrouped({ counts }: Tally, barOf: (total: number) => number) {
  const listed: Batch["counts"] = [...counts].map(([total, each]) => [barOf(total), ...each]);
  return withBatch(NO_TRIALS, { ...NO_TRIALS, counts: listed, run: [] }).counts;
}

/** The success rate and the mean total, at each milestone and at the last trial. */
export function running({ run, trials, wins, sum }: Tally) {
  const points = trials ? [...run.filter(([n]) => n < trials), [trials, wins, sum] as const] : [];
  return {
    rates: points.map(([n, won]) => [n, won / n] as const),
    means: points.map(([n, , added]) => [n, added / n] as const),
  };
}
