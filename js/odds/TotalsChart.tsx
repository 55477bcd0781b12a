import type { ComponentChildren } from "preact";
import { formatNumber, formatPercent } from "../charts/axis.ts";
import { Chart } from "../charts/Chart.tsx";
import { Bars, Rule } from "../charts/marks.tsx";
import { useRules } from "../kernel/hooks.ts";

export type Bar = readonly [total: number, share: number, failing: number];

interface Props {
  label: string;
  yLabel: string;
  /** In order of total. */
  bars: Bar[];
  /** The highest share among the `children`. */
  peak: number;
  difficulty?: number | null;
  height: number;
  describe(total: number): string[];
  /** Drawn over the bars. */
  children: ComponentChildren;
}

/** A histogram of totals, with successes solid and failures pale on top of them. */
export function TotalsChart({ bars, difficulty, describe, ...props }: Props) {
  const { uses_goal } = useRules();
  const stops = bars.map(([total]) => total);
  const shares = bars.map(([, share]) => share);
  const [min, max] = [(stops[0] ?? 0) - 0.6, (stops.at(-1) ?? 0) + 0.6];
  const tallest = Math.max(...shares);
  const xLabel = uses_goal ? "total of the roll (0 on a failure)" : "total of the roll";
  return (
    <Chart
      label={props.label}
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
      describe={(index) => [`Total ${formatNumber(stops[index]!)}`, ...describe(stops[index]!)]}
    >
      <Bars bars={bars.map(([total, share, failing]) => [total, share - failing])} />
      <Bars fill="pale" bars={bars.map(([x, share, failing]) => [x, share, share - failing])} />
      {props.children}
      {typeof difficulty === "number" && (
        <Rule
          x={Math.max(min, Math.min(difficulty - 0.5, max))}
          label={`difficulty ${difficulty}`}
        />
      )}
    </Chart>
  );
}
