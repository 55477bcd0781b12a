import { Combobox, type Suggestion } from "../controls/Combobox.tsx";
import type { TextProps } from "../controls/fields.tsx";
import { useParty, useSheet } from "../kernel/hooks.ts";
import { completeCheck, offer } from "./completion.ts";
import { useRoller } from "./roller.ts";

/** The form's check. */
export function CheckField({ invalid }: { invalid?: boolean }) {
  const { rules, draft, setCheck } = useRoller();
  return (
    <TraitField
      label={rules.uses_goal ? "Goal" : "Check"}
      size="wide"
      roller={draft.character}
      value={draft.check}
      placeholder={`${rules.usual_check}, or ${rules.uses_goal ? "traits" : "a trait"}`}
      invalid={invalid}
      onInput={setCheck}
    />
  );
}

interface Props extends TextProps {
  roller: string | null;
  /** Offered before all else. */
  first?: Suggestion[];
}

/** A check, with its roller's traits and the rule's everyday checks to pick from. */
export function TraitField({ roller, first = [], ...field }: Props) {
  const { checks } = useRoller().rules;
  const traits = useSheet(roller)?.traits ?? [];
  return (
    <Combobox
      {...field}
      choices={[...first, ...offer([...traits, ...checks.map((check) => [check, ""] as const)])]}
      completions={completeCheck(field.value, traits)}
    />
  );
}

/** A check that several will make, with the traits of all to pick from. */
export function PartyCheckField(field: TextProps) {
  const names = new Set(useParty().flatMap(({ traits }) => traits.map(([name]) => name)));
  const traits = [...names].map((name) => [name, ""] as const);
  return (
    <Combobox {...field} choices={offer(traits)} completions={completeCheck(field.value, traits)} />
  );
}
