/** What stands in for odds that are hidden, or past the budget. */

import type { ComponentChildren } from "preact";
import { Button } from "../controls/Button.tsx";
import { ProblemNote } from "../controls/fields.tsx";
import type { Budgeted, Secret } from "./state.ts";

interface Kind {
  kind?: "link";
}

/** Reveals odds that are hidden, and hides them again. */
export function Reveal({ secret: { hidden, toggle }, kind }: Kind & { secret: Secret }) {
  return toggle && (
    <Button kind={kind} onClick={toggle}>{hidden ? "Reveal" : "Hide"} the odds</Button>
  );
}

export function Calculate({ answer, kind }: Kind & { answer: Budgeted<unknown> }) {
  return (
    <Button kind={kind} unavailable={answer.calculating} onClick={answer.calculate}>
      {answer.calculating ? "Calculating…" : "Calculate"}
    </Button>
  );
}

/** Draws an answer, or says why there is none. An answer to an earlier question fades. */
export function Gate<Result>(
  { answer, children }: { answer: Budgeted<Result>; children(data: Result): ComponentChildren },
) {
  if (answer.overBudget) {
    return (
      <p class="wd-empty">
        {answer.problem?.message} <Calculate answer={answer} />
      </p>
    );
  }
  return (
    <div class="wd-stack wd-fades" aria-busy={answer.stale}>
      {answer.data ? children(answer.data) : <ProblemNote problem={answer.problem} />}
    </div>
  );
}
