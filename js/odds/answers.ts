/** What Python answers. The queries are in widget/odds/. */

export interface Figure {
  p: number;
  percent: string;
  /** Starts with "≈" if the fraction is too long to read. */
  fraction: string;
}

export interface Forecast {
  code: string;
  chance: string;
  exactly: string;
  changes: [declaration: string, chance: string][];
  /** Whether Calculate would add to it. */
  unfinished: boolean;
}

export interface ChoiceOdds {
  chances: Record<string, string>;
}

export interface Pairs {
  title: string;
  sides: number[];
  /** Best first. A rank runs from 0, the worst, to 6. */
  outcomes: { title: string; rank: number; count: number; percent: string }[];
  cells: [outcome: number, victoryPoints: number | null][];
  /** The cell of the dice as they fell, and then as they were nudged. */
  marks: number[];
}

export interface DeckColumn {
  heading: string;
  effects: { title: string; cards: string; now: string; full: string; change: -1 | 0 | 1 }[];
}

export interface SliderPlaces {
  skill: number | null;
  suffix: string;
  rolled: number | null;
  sweep: string | null;
  difficulty: number | null;
  highest_skill: number;
  highest_difficulty: number;
  rivals: [name: string, title: string][];
}

export interface VariantOdds {
  title: string;
  success: Figure | null;
  exactly: string;
  average: string;
  /** From `first_total` up. `failing` is the part of `p` that fails. */
  totals: (Figure & { failing: number })[];
}

export interface Totals {
  title: string;
  difficulty: number | null;
  first_total: number;
  variants: [VariantOdds, ...VariantOdds[]];
  groups: { heading: string; rows: { title: string; cells: (Figure | null)[] }[] }[];
  notes: string[];
}

/** A figure for each variant; null where it has none. */
type Figures = (Figure | null)[];

export interface BySkill {
  difficulty: number | null;
  titles: string[];
  rows: { skill: number; check: string; cells: Figures }[];
}

export interface OddsTable {
  titles: string[];
  columns: { heading: string; name: string; present: boolean }[];
  rows: { skill: number; check: string; cells: Figures[] }[];
}

export interface Batch {
  counts: [total: number, trials: number, failures: number][];
  run: [trials: number, wins: number][];
  wins: number;
  judged: boolean;
}

export type RateBand = [trials: number, low: number, high: number][];
