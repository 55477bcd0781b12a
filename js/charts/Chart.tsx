/** A chart's frame: axes, and a cursor that reads out values by pointer or arrow keys. */

import { type ComponentChildren, createContext } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Axis, formatNumber, nearest, type Scale, scaleOf, ticksOf } from "./axis.ts";

/** The scales and the edges of the plotting area, in pixels. */
export interface Plot {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const PlotContext = createContext<Plot | null>(null);

interface Props {
  /** The accessible name. */
  label: string;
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

const PIXELS_A_TICK = { x: 64, y: 40 };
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

export function Chart({ label, x, y, height = 250, stops, describe, start = 0, children }: Props) {
  const [ref, width] = useWidth();
  const [cursor, setCursor] = useState<number>();

  const [top, bottom, right] = [20, height - 38, width - 14];
  const yTicks = ticksOf(y, (bottom - top) / PIXELS_A_TICK.y);
  const yLabels = yTicks.map(y.format ?? formatNumber);
  const left = 26 + PIXELS_A_DIGIT * Math.max(3, ...yLabels.map((text) => text.length));
  const plot = { x: scaleOf(x, left, right), y: scaleOf(y, bottom, top), left, right, top, bottom };

  const last = stops.length - 1;
  const index = Math.max(0, Math.min(cursor ?? start, last));
  const lines = last < 0 ? [] : describe(index);
  const at = cursor === undefined || last < 0 ? undefined : plot.x(stops[index]!);

  function onKeyDown(event: KeyboardEvent) {
    const [less, more] = [Math.max(index - 1, 0), index + 1];
    const moves = { ArrowLeft: less, ArrowDown: less, ArrowRight: more, ArrowUp: more };
    const targets: Record<string, number | undefined> = {
      ...moves,
      Home: 0,
      End: last,
      Escape: undefined,
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    setCursor(targets[event.key]);
  }

  function onPointer(event: PointerEvent) {
    const pixel = event.clientX - ref.current!.getBoundingClientRect().left;
    setCursor(nearest(stops.map(plot.x), pixel));
  }

  // As a slider, the chart has each stop's values spoken when the cursor moves.
  return (
    <div
      ref={ref}
      class="wd-plot"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={Math.max(last, 0)}
      aria-valuenow={index}
      aria-valuetext={lines.join(", ")}
      onKeyDown={onKeyDown}
      onPointerMove={onPointer}
      onPointerDown={onPointer}
      onFocus={() => setCursor(index)}
      onPointerLeave={() => setCursor(undefined)}
      onBlur={() => setCursor(undefined)}
    >
      <svg width={width} height={height} aria-hidden="true">
        {yTicks.map((tick, n) => (
          <g key={tick} transform={`translate(${left} ${plot.y(tick)})`}>
            <path class="wd-plot-grid" d={`M0 0H${right - left}`} />
            <text class="wd-plot-end" x={-6} y={4}>{yLabels[n]}</text>
          </g>
        ))}
        {ticksOf(x, (right - left) / PIXELS_A_TICK.x).map((tick) => (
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
        <div class="wd-tip" style={at < width / 2 ? { left: at + 10 } : { right: width - at + 10 }}>
          {lines.map((line, n) => <div key={n}>{line}</div>)}
        </div>
      )}
    </div>
  );
}
