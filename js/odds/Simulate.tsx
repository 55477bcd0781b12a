import { formatNumber, formatPercent } from "../charts/axis.ts";
import { Chart } from "../charts/Chart.tsx";
import { Band, Bars, type Key, Legend, Line, Rule } from "../charts/marks.tsx";
import { Button } from "../controls/Button.tsx";
import { ProblemNote } from "../controls/fields.tsx";
import { useQuery, useRules } from "../kernel/hooks.ts";
import type { Figure, Totals } from "../kernel/messages.ts";
import { figureText } from "./Distribution.tsx";
import { useOdds } from "./state.ts";
import { regrouped, runningRate, type Tally } from "./tally.ts";
import { type Bar, byMiddle, middleOf, TotalsChart } from "./TotalsChart.tsx";

const BATCHES = [1, 10, 100, 10_000];
const HEIGHT = 250;

const estimate = (share: number) =>
  share.toLocaleString("en", { style: "percent", minimumFractionDigits: 1 });
const countTrials = (count: number) => `${formatNumber(count)} trial${count === 1 ? "" : "s"}`;

/** Trials over the exact odds. While those are hidden, the trials stand alone. */
export function Simulate({ exact }: { exact?: Totals }) {
  const { tally, problem, add, reset } = useOdds().trials;
  const { trials, wins, judged } = tally;
  const chance = exact?.variants[0]?.success;
  return (
    <>
      <div class="wd-row" role="group" aria-label="Simulate more trials">
        {BATCHES.map((n) => (
          <Button key={n} repeats onClick={() => add(n)}>{`+ ${formatNumber(n)}`}</Button>
        ))}
        <Button kind="link" unavailable={!trials} onClick={reset}>Reset</Button>
        <p aria-live="polite">
          {!trials && "Throw some trials. They never enter the history."}
          {trials > 0 && countTrials(trials)}
          {judged &&
            `, ${formatNumber(wins)} successful: an estimate of ${estimate(wins / trials)}`}
        </p>
      </div>
      <ProblemNote problem={problem} />
      <div class="wd-groups">
        {(exact || trials > 0) && <Histogram tally={tally} exact={exact} />}
        {(chance || judged) && <RunningRate tally={tally} chance={chance} />}
      </div>
    </>
  );
}

function Histogram({ tally, exact }: { tally: Tally; exact?: Totals }) {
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
    <div class="wd-stack">
      <TotalsChart
        label="Simulated totals"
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
      <Legend keys={exact ? keys : keys.slice(0, -1)} />
    </div>
  );
}

function RunningRate({ tally, chance }: { tally: Tally; chance?: Figure | null }) {
  const rates = runningRate(tally);
  const max = 10 ** Math.max(2, Math.ceil(Math.log10(tally.trials)));
  const args = chance ? { chance: chance.p, trials: tally.trials, until: max } : null;
  const band = useQuery("rate_band", args).data?.filter(([n]) => n <= max) ?? [];
  const keys: Key[] = [["success rate so far", "line"], ["where 95% of runs are", "band"]];
  return (
    <div class="wd-stack">
      <Chart
        label="Running success rate"
        height={HEIGHT}
        x={{ label: "trials (log scale)", min: 1, max, log: true }}
        y={{ label: "success rate", min: 0, max: 1, format: formatPercent }}
        stops={rates.map(([n]) => n)}
        start={rates.length - 1}
        describe={(index) => {
          const [trials, rate] = rates[index]!;
          const limits = band.find(([n]) => n === trials)?.slice(1).map(estimate).join(" to ");
          return [countTrials(trials), estimate(rate), ...limits ? [`95% band: ${limits}`] : []];
        }}
      >
        <Band points={band} />
        <Line points={rates} />
        {chance && <Rule y={chance.p} label={`exact: ${chance.percent}`} />}
      </Chart>
      <Legend keys={chance ? keys : keys.slice(0, -1)} />
    </div>
  );
}
