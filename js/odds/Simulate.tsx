import { formatNumber } from "../charts/axis.ts";
import { Bars, type Key } from "../charts/marks.tsx";
import { Button } from "../controls/Button.tsx";
import { ProblemNote } from "../controls/fields.tsx";
import { useRules } from "../kernel/hooks.ts";
import type { Totals } from "../kernel/messages.ts";
import { figureText } from "./Distribution.tsx";
import { countTrials, estimate, HEIGHT, meanText, Running } from "./Running.tsx";
import { useOdds } from "./state.ts";
import { regrouped, type Tally } from "./tally.ts";
import { type Bar, byMiddle, middleOf, TotalsChart } from "./TotalsChart.tsx";

const BATCHES = [1, 10, 100, 10_000];

/** Trials over the exact odds. While those are hidden, the trials stand alone. */
export function Simulate({ exact }: { exact?: Totals }) {
  const { draft, trials: { tally, problem, add, reset } } = useOdds();
  const { title } = useRules();
  const { trials, wins, sum, judged } = tally;
  const about = `${countTrials(trials)} of ${exact?.title ?? draft.check} in ${title}`;
  return (
    <>
      <div class="wd-row" role="group" aria-label="Simulate more trials">
        {BATCHES.map((n) => (
          <Button key={n} repeats onClick={() => add(n)}>{`+ ${formatNumber(n)}`}</Button>
        ))}
        <Button kind="link" unavailable={!trials} onClick={reset}>Reset</Button>
        <p aria-live="polite">
          {!trials && "Throw some trials. They never enter the history."}
          {trials > 0 && `${countTrials(trials)} with a mean total of ${meanText(sum / trials)}`}
          {judged &&
            `, ${formatNumber(wins)} successful: an estimate of ${estimate(wins / trials)}`}
        </p>
      </div>
      <ProblemNote problem={problem} />
      {(exact || trials > 0) && (
        <div class="wd-groups">
          <Histogram tally={tally} exact={exact} about={about} />
          <Running tally={tally} exact={exact?.variants[0]} about={about} />
        </div>
      )}
    </>
  );
}

function Histogram({ tally, exact, about }: { tally: Tally; exact?: Totals; about: string }) {
  const { title } = useRules();
  const { trials, judged } = tally;
  const width = exact?.width ?? 1;
  const counts = regrouped(tally, (total) => middleOf(total, width));
  const chances: ReturnType<typeof byMiddle> = exact ? byMiddle(exact, 0) : new Map();
  const totals = [...new Set([...chances.keys(), ...counts.keys()])].sort((a, b) => a - b);
  const countOf = (total: number) => counts.get(total) ?? [0, 0];
  const share = (count: number) => count / (trials || 1);
  const outline = [...chances].map(([total, { p }]) => [total, p] as const);
  const keys: Key[] = [
    [`${title}: ${judged ? "successful " : ""}trials`, "solid"],
    ...judged ? [["failed", "pale"] as Key] : [],
    ["exact", "outline"],
  ];
  return (
    <TotalsChart
      label="Simulated totals"
      title={`Totals in ${about}`}
      keys={exact ? keys : keys.slice(0, -1)}
      yLabel="share of the trials"
      height={HEIGHT}
      bars={totals.map((
        total,
      ): Bar => [total, share(countOf(total)[0]), share(countOf(total)[1])])}
      width={width}
      peak={Math.max(...outline.map(([, p]) => p))}
      difficulty={exact?.difficulty}
      describe={(total) => [
        `${countTrials(countOf(total)[0])}: ${estimate(share(countOf(total)[0]))}`,
        ...chances.has(total) ? [`exact: ${figureText(chances.get(total)!)}`] : [],
      ]}
    >
      <Bars step={width} fill="outline" bars={outline} />
    </TotalsChart>
  );
}
