/** One roll under another rule. It has a form of its own, so the usual one stays as it was. */

import { useRef, useState } from "preact/hooks";
import type { Commands } from "../kernel/commands.ts";
import { useConnection } from "../kernel/hooks.ts";
import type { Draft, OtherForm, Rules } from "../kernel/messages.ts";
import { type CheckForm, useCheckForm } from "./checkForm.ts";

export function useDetour(inPlay: CheckForm, commands: Commands) {
  const connection = useConnection();
  /** A new object for each pick, so that the end of one roll cannot end the next. */
  const [picked, setPicked] = useState<{ name: string }>();
  const [described, setDescribed] = useState<Rules>();
  // A busy kernel has yet to describe the rule. A click on Roll is under it all the same.
  const rules = described && described.name === picked?.name
    ? described
    : { ...inPlay.rules, declarations: [], checks: [], ladder: [] };
  const fixed = { character: inPlay.draft.character, under: picked?.name };
  const form = useCheckForm(rules, fixed, useState(""), useState<Draft["difficulty"]>(null));
  const shown = picked ? form : inPlay;
  const present = useRef({ form, picked });
  present.current = { form, picked };

  function begin(name: string, { check, difficulty }: Pick<Draft, "check" | "difficulty">) {
    const mine = { name };
    setPicked(mine);
    commands.clear();
    form.reset();
    form.setCheck(check);
    form.difficulty.set(String(difficulty ?? ""));
    if (shown.opponent?.total === difficulty) form.oppose(shown.opponent);
    return mine;
  }

  /** Starts from what the form shows. Python then replaces whatever the rule cannot use. */
  async function pick(name: string) {
    const { draft } = shown;
    const mine = begin(name, draft);
    const { result, error } = await connection.request("form_under", { name, draft });
    if (result) setDescribed(result.rules);
    const { form: now, picked: pickedNow } = present.current;
    if (pickedNow !== mine) return;
    if (error) commands.refuse({ command: "roll", ...error });
    if (!result) return setPicked(undefined);
    if (now.draft.check === draft.check) now.setCheck(result.check);
    if (now.difficulty.value === draft.difficulty) {
      now.difficulty.set(String(result.difficulty ?? ""));
    }
  }

  return {
    /** The form that the Roll tab shows. */
    shown,
    form,
    pick,
    open(other: OtherForm) {
      setDescribed(other.rules);
      begin(other.rules.name, other);
    },
    end: () => setPicked((now) => now === picked ? undefined : now),
    /** Comes back to this pick, whose roll was refused. */
    resume: () => setPicked((now) => now ?? picked),
  };
}
