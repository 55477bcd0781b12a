/** The success rate or the mean total as the trials pile up, in the band where most runs lie. */

import { useState } from "preact/hooks";
import { type Axis, formatNumber, formatPercent } from "../charts/axis.ts";
import { Chart } from "../charts/Chart.tsx";
import { Band, type Key, Line, type Point, Rule } from "../charts/marks.tsx";
import { Segments } from "../controls/Segments.tsx";
import { useQuery } from "../kernel/hooks.ts";
import type { Rounded, VariantOdds } from "../kernel/messages.ts";
import { running, type Tally } from "./tally.ts";

export const HEIGHT = 250;
const MEASURES = ["success rate", "mean total"] as const;
const Z_95 = 1.96;
const STEPS_OF_A_BAND = 40;

export const estimate = (share: number) =>
  share.toLocaleString("en", { style: "percent", minimumFractionDigits: 1 });
export const meanText = (mean: number) => formatNumber(+mean.toFixed(2));
export const countTrials = (count: number) =>
  `${formatNumber(count)} trial${count === 1 ? "" : "s"}`;

type Limits = readonly [trials: number, low: number, high: number];

interface Course {
  y: Omit<Axis, "label">;
  points: Point[];
  word(value: number): string;
  exact?: Rounded | null;
  band: Limits[];
  bandName: string;
}

export function Running(
  { tally, exact, about }: { tally: Tally; exact?: VariantOdds; about: string },
) {
  const [picked, pick] = useState<typeof MEASURES[number]>("success rate");
  const hasRate = Boolean(exact?.success) || tally.judged;
  const measure = hasRate ? picked : "mean total";
  const max = 10 ** Math.max(2, Math.ceil(Math.log10(tally.trials)));
  const rate = useRate(tally, exact, max);
  const course = measure === "success rate" ? rate : meanCourse(tally, exact, max);
  const { points, band, word } = course;
  const keys: Key[] = [[`${measure} so far`, "line"], [course.bandName, "band"]];
  return (
    <div class="wd-stack">
      <Chart
        label={`Running ${measure}`}
        title={`The ${measure} over ${about}`}
        keys={course.exact ? keys : keys.slice(0, -1)}
        height={HEIGHT}
        x={{ label: "trials (log scale)", min: 1, max, log: true }}
        y={{ ...course.y, label: measure }}
        stops={points.map(([n]) => n)}
        start={points.length - 1}
        describe={(index) => {
          const [trials, value] = points[index]!;
          const limits = band.find(([n]) => n === trials)?.slice(1).map(word).join(" to ");
          return [countTrials(trials), word(value), ...limits ? [`95% band: ${limits}`] : []];
        }}
      >
        <Band points={band} />
        <Line points={points} />
        {course.exact && <Rule y={course.exact.value} label={`exact: ${course.exact.words}`} />}
      </Chart>
      {hasRate && (
        <div class="wd-row wd-muted">
          Follow the
          <Segments label="Figure to follow" options={MEASURES} value={measure} onChange={pick} />
        </div>
      )}
    </div>
  );
}

function useRate(tally: Tally, exact: VariantOdds | undefined, max: number): Course {
  const chance = exact?.success;
  const args = chance ? { chance: chance.p, trials: tally.trials, until: max } : null;
  return {
    y: { min: 0, max: 1, format: formatPercent },
    points: running(tally).rates,
    word: estimate,
    exact: chance && { value: chance.p, words: chance.percent },
    band: useQuery("rate_band", args).data?.filter(([n]) => n <= max) ?? [],
    bandName: "where 95% of runs are at each point",
  };
}

function meanCourse(tally: Tally, exact: VariantOdds | undefined, max: number): Course {
  const { means } = running(tally);
  const steps = Array.from({ length: STEPS_OF_A_BAND + 1 }, (_, n) => max ** (n / STEPS_OF_A_BAND));
  const places = exact ? [...steps, ...means.map(([n]) => n)].sort((a, b) => a - b) : [];
  const band = places.map((n): Limits => {
    const reach = Z_95 * exact!.deviation.value / Math.sqrt(n);
    return [n, exact!.mean.value - reach, exact!.mean.value + reach];
  });
  const values = [...means, ...band].flatMap((each) => each.slice(1));
  return {
    y: { min: Math.floor(Math.min(...values) - 0.1), max: Math.ceil(Math.max(...values) + 0.1) },
    points: means,
    word: meanText,
    exact: exact?.mean,
    band,
    bandName: "where about 95% are at each point (normal curve)",
  };
}
