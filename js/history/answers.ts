/** What Python answers the History tab. The other end is widget/history/. */

import type { Filter, RollLine, RollResult } from "../kernel/traits.ts";

export type Menu = Exclude<keyof Filter, "text">;

export interface Entry extends RollLine {
  /** Finds the roll again. In a log it is not the id, which may repeat. */
  key: number;
  /** The code and the faces, as text. */
  thrown: string;
  when: string;
}

export interface Page {
  lines: Entry[];
  has_older: boolean;
}

export interface Overview {
  count: number;
  total: number;
  pages: number;
  menus: Record<Menu, [value: string | number, label: string][]>;
  /** What `read_log` left out or guessed. */
  notes: string[];
}

export interface PastRoll extends RollResult {
  facts: [name: string, value: string][];
}

export interface Gauge {
  name: string;
  figure: string;
  detail: string;
  /** 0 is what was expected, and ±1 the edges of the band that chance keeps to. */
  place: number | null;
  /** A word for a figure that chance does not explain, or empty. */
  verdict: string;
}

export interface Finding {
  lead: string;
  notes: string[];
  gauges: Gauge[];
}

export interface Points {
  axis: string;
  stops: number[];
  series: { name: string; sums: number[] }[];
}

export interface DieCounts {
  name: string;
  detail: string;
  counts: number[];
  expected: number;
  band: [low: number, high: number] | null;
}

export interface Summary {
  expected: Finding;
  luck: Finding;
  points: Points;
  faces: Finding & { dice: DieCounts[] };
}
