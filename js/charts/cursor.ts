/** A cursor over the values of a picture. As a slider, it has each spoken when it moves. */

import { useState } from "preact/hooks";

interface Options {
  /** The accessible name. */
  label: string;
  count: number;
  /** The lines to show at an index. The first is their heading. */
  describe(index: number): string[];
  /** The index under the pointer, from its place in pixels. */
  locate(x: number, y: number, box: DOMRect): number;
  /** The index at which the keyboard starts. */
  start?: number;
  /** What the down arrow adds: the length of a row, in a grid. */
  down?: number;
}

/** `index` is undefined until the picture, which takes `props`, is pointed at or has the focus. */
export function useCursor({ label, count, describe, locate, start = 0, down = -1 }: Options) {
  const [picked, pick] = useState<number>();
  const last = Math.max(count - 1, 0);
  const index = Math.max(0, Math.min(picked ?? start, last));
  const lines = count ? describe(index) : [];

  function onKeyDown(event: KeyboardEvent) {
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -down,
      ArrowDown: down,
      Home: -index,
      End: last - index,
    };
    if (event.key === "Escape") pick(undefined);
    if (!(event.key in steps)) return;
    event.preventDefault();
    const next = index + steps[event.key]!;
    if (next >= 0 && next <= last) pick(next);
  }

  function onPointerMove(event: PointerEvent) {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    pick(locate(event.clientX - box.left, event.clientY - box.top, box));
  }

  const leave = () => pick(undefined);
  const props = {
    role: "slider",
    tabIndex: 0,
    "aria-label": label,
    "aria-valuemin": 0,
    "aria-valuemax": last,
    "aria-valuenow": index,
    "aria-valuetext": lines.join(", "),
    onKeyDown,
    onPointerMove,
    onPointerDown: onPointerMove,
    onPointerLeave: leave,
    onFocus: () => pick(index),
    onBlur: leave,
  } as const;
  return { index: picked === undefined || !count ? undefined : index, lines, props };
}
