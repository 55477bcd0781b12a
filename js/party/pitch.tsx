/** Each character's chance at the form's check, so that a GM can pitch its difficulty. */

import { ProblemNote } from "../controls/fields.tsx";
import { useParty } from "../kernel/hooks.ts";
import { Calculate, Reveal } from "../odds/Gate.tsx";
import { useBudgeted, useOdds } from "../odds/state.ts";
import { PartyCheckField } from "../roll/CheckField.tsx";
import { DifficultyField } from "../roll/DifficultyField.tsx";
import { useRoller } from "../roll/roller.ts";

export function usePitch() {
  const { draft: { check, difficulty } } = useRoller();
  const { hidden, version } = useOdds();
  const party = useParty();
  const draft = { check, difficulty, character: null, declarations: {} };
  const args = hidden || !check.trim() || !party.length ? null : { draft };
  return useBudgeted("party_chances", args, [version, party]);
}

export function PitchForm({ answer }: { answer: ReturnType<typeof usePitch> }) {
  const { draft, setCheck } = useRoller();
  return (
    <div class="wd-form" role="group" aria-label="Everyone’s chance">
      <PartyCheckField label="Everyone’s chance at" value={draft.check} onInput={setCheck} />
      <DifficultyField />
      <Reveal secret={useOdds()} kind="link" />
      {answer.overBudget ? <Calculate answer={answer} /> : <ProblemNote problem={answer.problem} />}
    </div>
  );
}
