import type { ComponentChildren } from "preact";
import type { RollResult, RollView, ShownRoll } from "../kernel/messages.ts";
import { wrappable } from "../controls/wrappable.tsx";
import { useOtherTitle } from "./OtherRule.tsx";

export const toneOf = (success: boolean | null) =>
  success === null ? "" : success ? "wd-good" : "wd-bad";

/** The one live region. It is always there and changes in place, so screen readers follow it. */
export function Result({ roll, spoken }: { roll: RollView | null; spoken?: string }) {
  const under = useOtherTitle(roll?.variant);
  return (
    <div class="wd-result" role="status">
      {roll
        ? <ResultWords roll={roll} under={under} target={roll.target} />
        : spoken && <p class="wd-spoken">{spoken}</p>}
    </div>
  );
}

export function ResultWords(
  { roll, under, target }: { roll: RollResult; under?: string; target?: string },
) {
  return (
    <Verdict roll={roll}>
      <p class="wd-muted">
        #{roll.id}
        {roll.character && [" · ", <b key="who">{roll.character}</b>]}
        {wrappable(caption(roll))}
        {target && ` · against ${target}`}
        {under && ` · under ${under}`}
        {roll.hidden && [" ", <span key="hidden" class="wd-badge">hidden</span>]}
      </p>
    </Verdict>
  );
}

/** The total, what it comes to, and its arithmetic. */
export function Verdict(
  { roll, children }: { roll: RollResult | ShownRoll; children?: ComponentChildren },
) {
  return (
    <>
      {roll.figure && (
        <p class="wd-figure">
          {roll.figure}
          {roll.unit && <small>{roll.unit}</small>}
        </p>
      )}
      <div>
        <p class={`wd-headline ${toneOf(roll.success)}`}>{roll.headline}</p>
        <p class="wd-working">
          {roll.working} <b>{roll.points}</b>
        </p>
        {children}
      </div>
    </>
  );
}

function caption({ label, check, code, note }: RollResult) {
  const isSame = !code || check.replace(/\s/g, "").toUpperCase() === code.toUpperCase();
  const parts = [label, isSame ? check : `${check} (${code})`];
  return [...parts, note && `“${note}”`].filter(Boolean).map((part) => ` · ${part}`).join("");
}
