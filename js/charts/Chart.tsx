/** A chart's frame: axes, and a cursor that reads out values by pointer or arrow keys. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Axis, formatNumber, nearest, scaleOf, ticksOf } from "./axis.ts";
import { useCursor } from "./cursor.ts";
import { type Key, Legend, PlotContext } from "./marks.tsx";
import { Picture } from "./Picture.tsx";

interface Props {
  /** The accessible name. */
  label: string;
  /** What a saved copy is headed, if that has more to say. */
  title?: string;
  keys?: readonly Key[];
  x: Axis;
  y: Axis;
  height?: number;
  /** The x values at which the cursor stops, ascending. */
  stops: number[];
  /** The lines to show at the stop of this index. The first is their heading. */
  describe(index: number): string[];
  /** The index of the stop at which the keyboard starts. */
  start?: number;
  /** The marks of marks.tsx. */
  children: ComponentChildren;
}

const PIXELS_A_TICK = { x: 46, y: 34 };
const PIXELS_A_DIGIT = 7;

function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const measure = () => setWidth((last) => ref.current?.clientWidth || last);
    const observer = new ResizeObserver(measure);
    observer.observe(ref.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

export function Chart({ title, keys, ...props }: Props) {
  return (
    <Picture title={title ?? props.label}>
      <Frame {...props} />
      {keys && <Legend keys={keys} />}
    </Picture>
  );
}

function Frame({ label, x, y, height = 250, stops, describe, start, children }: Props) {
  const [ref, width] = useWidth();

  const [top, bottom, right] = [20, height - 38, width - 14];
  const yTicks = ticksOf(y, (bottom - top) / (y.spacing ?? PIXELS_A_TICK.y));
  const yLabels = yTicks.map(y.format ?? formatNumber);
  const left = 26 + PIXELS_A_DIGIT * Math.max(3, ...yLabels.map((text) => text.length));
  const plot = { x: scaleOf(x, left, right), y: scaleOf(y, bottom, top), left, right, top, bottom };

  const places = stops.map(plot.x);
  const locate = (pixel: number) => nearest(places, pixel);
  const { index, lines, props } = useCursor({
    label,
    count: stops.length,
    describe,
    locate,
    start,
  });
  const at = index === undefined ? undefined : places[index];

  return (
    <div ref={ref} class="wd-plot" {...props}>
      <svg width={width} height={height} aria-hidden="true">
        {yTicks.map((tick, n) => (
          <g key={tick} transform={`translate(${left} ${plot.y(tick)})`}>
            <path class="wd-plot-grid" d={`M0 0H${right - left}`} />
            <text class="wd-plot-end" x={-6} y={4}>{yLabels[n]}</text>
          </g>
        ))}
        {ticksOf(x, (right - left) / (x.spacing ?? PIXELS_A_TICK.x)).map((tick) => (
          <text key={tick} x={plot.x(tick)} y={bottom + 16}>
            {(x.format ?? formatNumber)(tick)}
          </text>
        ))}
        <text x={(left + right) / 2} y={height - 5}>{x.label}</text>
        <text transform={`translate(11 ${(top + bottom) / 2})rotate(-90)`}>{y.label}</text>
        <PlotContext.Provider value={plot}>{children}</PlotContext.Provider>
        {at !== undefined && <path class="wd-plot-cursor" d={`M${at} ${top}V${bottom}`} />}
      </svg>
      {at !== undefined && (
        <div
          class="wd-tip"
          style={at < width / 2 ? `left:${at + 10}px` : `right:${width - at + 10}px`}
        >
          {lines.map((line, n) => <div key={n}>{line}</div>)}
        </div>
      )}
    </div>
  );
}
