import { Combobox } from "../controls/Combobox.tsx";
import { useSheet } from "../kernel/hooks.ts";
import { completeCheck, offer } from "./completion.ts";
import { useRoller } from "./roller.ts";

/** The form's check, with the roller's traits and the rule's everyday checks to pick from. */
export function CheckField({ invalid }: { invalid?: boolean }) {
  const { rules, draft, setCheck } = useRoller();
  const traits = useSheet(draft.character)?.traits ?? [];
  return (
    <Combobox
      label={rules.uses_goal ? "Goal" : "Check"}
      size="wide"
      value={draft.check}
      placeholder={`${rules.usual_check}, or ${rules.uses_goal ? "traits" : "a trait"}`}
      invalid={invalid}
      choices={offer([...traits, ...rules.checks.map((check) => [check, ""] as const)])}
      completions={completeCheck(draft.check, traits)}
      onInput={setCheck}
    />
  );
}
