/** What Python syncs to the page. The views are built in widget/*_view.py. */

export const TABS = ["roll", "odds", "history", "party", "rules"] as const;
export type Tab = typeof TABS[number];

export interface Traits {
  check: string;
  difficulty: number | string | null;
  character: string | null;
  tab: Tab;
  show_odds: boolean;
  _rules: Rules;
  _party: Character[];
  _play: Play;
  _filter: Filter;
}

/** Which rolls the History tab shows: Python's `HistoryFilter`. What is left out matches all. */
export interface Filter {
  character?: string;
  session?: number;
  variant?: string;
  outcome?: string;
  text?: string;
}

export type SettingValue = boolean | number | string | null;
export type Settings = Record<string, SettingValue>;
export type Tone = "great" | "good" | "neutral" | "bad" | "awful";

/** An option or a declaration. Without `choices`, its value's type decides the control. */
export interface Setting {
  name: string;
  label: string;
  value: SettingValue;
  choices: [value: SettingValue, label: string][];
  /** What declaring it spends, or empty. */
  cost: string;
}

export interface PointKind {
  kind: string;
  title: string;
}

export interface Chart {
  columns: { heading: string; suits: string }[];
  rows: { rank: string; cells: { label: string; tone: Tone }[] }[];
}

/** The variant in play. */
export interface Rules {
  name: string;
  title: string;
  variants: [name: string, title: string][];
  uses_goal: boolean;
  /** Everyday checks, to pick without typing. */
  checks: string[];
  ladder: [name: string, difficulty: number][];
  options: Setting[];
  declarations: Setting[];
  /** Every kind of point; `used` tells those of this variant. */
  points: (PointKind & { unit: string; used: boolean })[];
  summary: { mark: string; text: string }[];
  chart: Chart | null;
}

export interface Character {
  name: string;
  traits: [name: string, value: string][];
  points: Record<string, number>;
}

export type Role = "ordinary" | "wild" | "extra";

export interface ThrownDie {
  sides: number;
  face: number;
  role: Role;
  /** A word under the die, such as "kept". */
  caption: string;
  /** Whether it adds nothing to the result. */
  faded: boolean;
}

/** A roll as one line of a list. */
export interface RollLine {
  id: number;
  session: number;
  character: string;
  what: string;
  total: number | null;
  score: string;
  success: boolean | null;
  card: string;
  remark: string;
  open: boolean;
  /** Whether more than a spend is open. */
  undecided: boolean;
}

export interface Choice {
  id: string;
  label: string;
  gives: string;
  throws: boolean;
  default: boolean;
  /** A spend that cannot better the result, or does less than another. */
  quiet: boolean;
  best: boolean;
}

export interface Question {
  /** Whose choice it is. */
  heading: string;
  choices: Choice[];
}

/** A roll's dice, result and arithmetic. */
export interface RollResult {
  id: number;
  variant: string;
  character: string;
  check: string;
  code: string;
  label: string;
  note: string;
  difficulty: number | null;
  goal: number | null;
  total: number | null;
  figure: string;
  unit: string;
  headline: string;
  success: boolean | null;
  working: string;
  /** What it gained and cost, in words. */
  points: string;
  faces: number[];
  dice: ThrownDie[];
  card: string;
}

/** A roll in full, as it stood at `revision`. */
export interface RollView extends RollResult {
  revision: number;
  /** The chart's column in which the card was read. */
  column: number | null;
  questions: Question[];
  physical: boolean;
  can_amend: boolean;
}

export interface Play {
  /** Changes with every step: pass it as a query's `version`. */
  revision: number;
  read_only: boolean;
  /** The class of the static output that stands in for the widget in a saved notebook. */
  stand_in: string;
  session: number;
  path: string;
  is_saving: boolean;
  /** Why nothing can be rolled, or empty. */
  warning: string;
  undo: string;
  redo: string;
  latest: RollView | null;
  recent: RollLine[];
  group: RollLine[];
  group_title: string;
  /** Whether nothing has been rolled since the group. */
  group_is_latest: boolean;
  /** An opposed check whose first side has changed since the second rolled. */
  appeal: { words: string; roll: number; difficulty: number } | null;
  deck: { left: number; discarded: number; removed: string[] } | null;
}

/** The check as it stands in the form. Python's `Draft` reads it. */
export interface Draft {
  check: string;
  difficulty: number | string | null;
  character: string | null;
  declarations: Settings;
}
