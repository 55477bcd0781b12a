import { usePlay } from "../kernel/hooks.ts";
import type { OpenRoll } from "../kernel/messages.ts";
import { Calculate } from "./Gate.tsx";
import { useBudgeted, useOdds } from "./state.ts";

/** What the odds add to a roll's choices. They are asked for once the roll is on the page. */
export function useChoiceNotes({ id, questions }: OpenRoll, shown?: number) {
  const { hidden } = useOdds();
  const args = questions.some(({ choices }) => choices.some(({ throws }) => throws))
    ? { roll: id, shown }
    : null;
  const answer = useBudgeted("choice_odds", args, usePlay().revision);
  const data = answer.stale ? undefined : answer.data;
  return {
    chance: (choice: string) => hidden ? undefined : data?.chances[choice],
    calculate: !hidden && answer.overBudget && (
      <p class="wd-muted">
        {answer.problem?.message} <Calculate answer={answer} kind="link" />
      </p>
    ),
  };
}
