import type { ComponentChildren } from "preact";
import { formatNumber, formatPercent } from "../charts/axis.ts";
import { Chart } from "../charts/Chart.tsx";
import { Bars, type Key, Rule } from "../charts/marks.tsx";
import { useRules } from "../kernel/hooks.ts";
import type { Totals } from "../kernel/messages.ts";

/** A bar stands at the middle of the totals that it holds. */
export type Bar = readonly [middle: number, share: number, failing: number];

/** The middle of the bar that holds a total, where each holds `width` of them. */
export const middleOf = (total: number, width: number) =>
  Math.floor(total / width) * width + (width - 1) / 2;

/** What Python gives for each bar of one variant, by the bar's middle. */
export const byMiddle = ({ first_total, width, variants }: Totals, series: number) =>
  new Map(
    variants[series]?.totals.map((bar, n) => [middleOf(first_total + n * width, width), bar]),
  );

interface Props {
  label: string;
  title?: string;
  keys: Key[];
  yLabel: string;
  /** In order of total. */
  bars: Bar[];
  /** The number of totals in each bar. */
  width: number;
  /** The highest share among the `children`. */
  peak: number;
  difficulty?: number | null;
  height: number;
  describe(middle: number): string[];
  /** Drawn over the bars. */
  children: ComponentChildren;
}

/** A histogram of totals, with successes solid and failures pale on top of them. */
export function TotalsChart({ bars, width, difficulty, describe, ...props }: Props) {
  const { uses_goal } = useRules();
  const stops = bars.map(([total]) => total);
  const shares = bars.map(([, share]) => share);
  const [min, max] = [(stops[0] ?? 0) - 0.6 * width, (stops.at(-1) ?? 0) + 0.6 * width];
  const tallest = Math.max(...shares);
  const xLabel = uses_goal ? "total of the roll (0 on a failure)" : "total of the roll";
  const heading = (middle: number) => {
    const [low, high] = [-1, 1].map((side) => formatNumber(middle + side * (width - 1) / 2));
    return width > 1 ? `Totals ${low} to ${high}` : `Total ${low}`;
  };
  return (
    <Chart
      label={props.label}
      title={props.title}
      keys={props.keys}
      height={props.height}
      x={{ label: xLabel, min, max, whole: true }}
      y={{
        label: props.yLabel,
        min: 0,
        max: Math.min(Math.max(tallest, props.peak) * 1.1, 1),
        format: formatPercent,
      }}
      stops={stops}
      start={shares.indexOf(tallest)}
      describe={(index) => [heading(stops[index]!), ...describe(stops[index]!)]}
    >
      <Bars step={width} bars={bars.map(([total, share, failing]) => [total, share - failing])} />
      <Bars
        step={width}
        fill="pale"
        bars={bars.map(([x, share, failing]) => [x, share, share - failing])}
      />
      {props.children}
      {typeof difficulty === "number" && (
        <Rule
          x={Math.max(min, Math.min(difficulty - 0.5, max))}
          label={`difficulty ${formatNumber(difficulty)}`}
        />
      )}
    </Chart>
  );
}
