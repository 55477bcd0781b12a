import type { Suggestion } from "../controls/Combobox.tsx";

export type Trait = readonly [name: string, value: string];

/** The traits that could finish the last term of a check. */
export function completeCheck(check: string, traits: readonly Trait[]): Suggestion[] {
  // A trait's own name may hold a sign, as Anti-Grav does, so the longest tail is tried first.
  const starts = [0, ...[...check.matchAll(/[+\-−–]\s*/g)].map((at) => at.index + at[0].length)];
  for (const start of starts) {
    const typed = check.slice(start).trim().toLowerCase();
    const matches = traits.filter(([name]) => startsAWord(name.toLowerCase(), typed));
    if (matches.length) return offer(matches, check.slice(0, start));
  }
  return [];
}

export const offer = (traits: readonly Trait[], before = ""): Suggestion[] =>
  traits.map(([label, detail]) => ({ label, detail, text: before + label }));

function startsAWord(name: string, typed: string): boolean {
  return name.startsWith(typed) || name.split(/[\s/:(-]+/).some((word) => word.startsWith(typed));
}
