/** The part of the Roll tab's form that belongs to one rule. */

import { useState } from "preact/hooks";
import type { SettingValue } from "../controls/SettingControl.tsx";
import type { Draft, Rules } from "../kernel/messages.ts";
import { type State, useDifficulty, useOpponent } from "./difficulty.ts";

/** The group form as it was last rolled. */
export interface Group {
  check: string;
  difficulty: string;
  label: string;
  counts: Record<string, string>;
  declarations: Draft["declarations"];
}

export type CheckForm = ReturnType<typeof useCheckForm>;

export function useCheckForm(
  rules: Rules,
  fixed: Pick<Draft, "character" | "under">,
  [check, setCheck]: State<string>,
  difficultyState: State<Draft["difficulty"]>,
) {
  const difficulty = useDifficulty(difficultyState);
  const opposition = useOpponent(difficulty);
  const [declared, setDeclared] = useState<Draft["declarations"]>({});
  const [group, setGroup] = useState<Group>();
  const declarations = Object.fromEntries(
    rules.declarations
      .filter(({ name, value }) => name in declared && declared[name] !== value)
      .map(({ name }) => [name, declared[name]!]),
  );
  const draft: Draft = {
    check,
    difficulty: rules.has_difficulty ? difficulty.value : null,
    declarations,
    ...fixed,
  };
  return {
    rules,
    draft,
    setCheck,
    difficulty,
    ...opposition,
    setDeclared,
    declare: (name: string, value: SettingValue) => setDeclared({ ...declared, [name]: value }),
    group,
    setGroup,
    /** Drops all that cannot carry over to another rule. */
    reset() {
      setDeclared({});
      setGroup(undefined);
      opposition.endOpposition();
    },
  };
}
