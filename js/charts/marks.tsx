/** What is drawn inside a `Chart`, in the units of its axes, and the legend that names it. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Scale } from "./axis.ts";

/** The scales and the edges of the plotting area, in pixels. */
interface Plot {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const PlotContext = createContext<Plot | null>(null);

export type Point = readonly [x: number, y: number];

/** Each series has its own colour and, as a line, its own dashes. */
const DASHES = ["", "7 3", "2 4", "10 3 2 4", "4 5", "14 4", "1 7", "8 3 1 3 1 4"];
const MOST_DOTS = 30;

const usePlot = () => useContext(PlotContext)!;
const seriesClass = (series: number) => `wd-series-${series % DASHES.length}`;
const dashesOf = (series: number) => DASHES[series % DASHES.length];

const trace = (plot: Plot, points: readonly Point[]) =>
  points.map(([x, y]) => `${plot.x(x).toFixed(1)} ${plot.y(y).toFixed(1)}`).join("L");

type Fill = "solid" | "pale" | "outline";

interface BarsProps {
  /** A bar stands on 0, unless it has a `base`. Leave half a unit at each end of the x axis. */
  bars: readonly (readonly [x: number, y: number, base?: number])[];
  series?: number;
  fill?: Fill;
  /** The distance from one bar to the next. */
  step?: number;
}

export function Bars({ bars, series = 0, fill = "solid", step = 1 }: BarsProps) {
  const plot = usePlot();
  const unit = plot.x(step) - plot.x(0);
  const width = unit > 4 ? Math.min(unit * 0.82, 56) : unit;
  return (
    <g class={`wd-plot-${fill} ${seriesClass(series)}`}>
      {bars.map(([x, y, base = 0]) => (
        <rect
          key={x}
          x={plot.x(x) - width / 2}
          y={plot.y(Math.max(y, base))}
          width={width}
          height={Math.abs(plot.y(base) - plot.y(y))}
          rx={Math.min(width / 6, 2.5)}
        />
      ))}
    </g>
  );
}

/** A line through `points`, which are dotted if they are few. */
export function Line({ points, series = 0 }: { points: readonly Point[]; series?: number }) {
  const plot = usePlot();
  return (
    <g class={seriesClass(series)}>
      <path
        class="wd-plot-line"
        stroke-dasharray={dashesOf(series)}
        d={points.length ? `M${trace(plot, points)}` : ""}
      />
      {points.length <= MOST_DOTS &&
        points.map(([x, y]) => (
          <circle key={x} class="wd-plot-solid" cx={plot.x(x)} cy={plot.y(y)} r={3} />
        ))}
    </g>
  );
}

/** The grey area between a low and a high value. */
export function Band({ points }: { points: readonly (readonly [number, number, number])[] }) {
  const lows = points.map(([x, low]): Point => [x, low]);
  const highs = points.map(([x, , high]): Point => [x, high]).reverse();
  const outline = trace(usePlot(), [...lows, ...highs]);
  return <path class="wd-plot-band" d={outline && `M${outline}Z`} />;
}

/** A dashed, labelled line across the chart, at an `x` or at a `y`. */
export function Rule({ x, y = 0, label }: { x?: number; y?: number; label?: string }) {
  const { left, right, top, bottom, ...scale } = usePlot();
  const [px, py] = x === undefined ? [right, scale.y(y)] : [scale.x(x), top - 14];
  const isLeft = px < (left + right) / 2;
  return (
    <g class="wd-plot-rule">
      <path d={`M${px} ${py}${x === undefined ? `H${left}` : `V${bottom}`}`} />
      <text
        class={isLeft ? "wd-plot-start" : "wd-plot-end"}
        x={px + (isLeft ? 5 : -5)}
        y={py + (x === undefined ? -6 : 9)}
      >
        {label}
      </text>
    </g>
  );
}

export type Key = readonly [label: string, mark: Fill | "line" | "band", series?: number];

export function Legend({ keys }: { keys: readonly Key[] }) {
  return (
    <ul class="wd-legend">
      {keys.map(([label, mark, series = 0]) => (
        <li key={label}>
          <svg class={seriesClass(series)} width={mark === "line" ? 28 : 12} height={12}>
            <path
              class={`wd-plot-${mark}`}
              stroke-dasharray={mark === "line" ? dashesOf(series) : ""}
              d={mark === "line" ? "M1 6H27" : "M1 1H11V11H1Z"}
            />
          </svg>
          {label}
        </li>
      ))}
    </ul>
  );
}
