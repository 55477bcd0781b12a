/** Where numbers fall along an axis, and which of them get a tick. */

export interface Axis {
  label: string;
  min: number;
  max: number;
  /** Words a tick. */
  format?: (value: number) => string;
  /** Ticks fall on whole numbers only. */
  whole?: boolean;
  /** The fewest pixels from one tick to the next, where short labels need less room. */
  spacing?: number;
  /** Spaces powers of ten evenly. `min` must be above 0. */
  log?: boolean;
}

export type Scale = (value: number) => number;

export const formatNumber = (value: number) => value.toLocaleString("en").replace("-", "−");

/** A chance as a tick's label. Python words every figure that a reader may quote. */
export const formatPercent = (chance: number) => `${formatNumber(chance * 100)}%`;

/** Maps an axis onto the pixels `from` to `to`. */
export function scaleOf({ min, max, log }: Axis, from: number, to: number): Scale {
  const stretch = log ? Math.log : Number;
  const span = stretch(max) - stretch(min);
  return (value) => from + (to - from) * (span ? (stretch(value) - stretch(min)) / span : 0.5);
}

/** Round numbers on an axis, about `most` of them at most. */
export function ticksOf({ min, max, whole, log }: Axis, most: number): number[] {
  if (log) {
    const powers = { label: "", min: Math.log10(min), max: Math.log10(max), whole: true };
    return ticksOf(powers, most).map((power) => 10 ** power);
  }
  const least = Math.max((max - min) / Math.max(most, 1), whole ? 1 : 0) || 1;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least)!;
  const slack = 1e-9;
  const first = Math.ceil(min / step - slack);
  const length = Math.floor(max / step + slack) - first + 1;
  return Array.from({ length }, (_, index) => +((first + index) * step).toPrecision(12));
}

/** The index of the value that is nearest to `target`. */
export function nearest(values: number[], target: number): number {
  const distances = values.map((value) => Math.abs(value - target));
  return distances.indexOf(Math.min(...distances));
}
