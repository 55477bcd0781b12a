/** The controls for one roll under another rule. */

import { Button } from "../controls/Button.tsx";
import { useQuery, useRules, useSheet } from "../kernel/hooks.ts";
import { useRoller } from "./roller.ts";

/** The title of a rule, unless it is the variant in play. */
export function useOtherTitle(rule?: string | null) {
  const { name, variants } = useRules();
  return rule === name ? undefined : variants.find(([each]) => each === rule)?.[1];
}

/** Says that the form is under another rule, or offers one for a check that only it can take. */
export function OtherRuleLine() {
  const { title, variants } = useRules();
  const { draft, detour, rollUnder } = useRoller();
  const other = useOtherTitle(draft.under);
  const version = [title, variants.length, useSheet(draft.character)?.traits];
  const args = other ? null : { draft: { ...draft, declarations: {} } };
  const { data: taker, stale } = useQuery("rule_that_takes", args, version);
  if (other) {
    return (
      <p class="wd-line wd-detour">
        One roll under <b>{other}</b>, then back to {title}.{" "}
        <Button kind="link" onClick={detour.end}>Never mind</Button>
      </p>
    );
  }
  return taker && (
    <div class="wd-row wd-line wd-muted wd-offer">
      <Button waiting={stale} onClick={() => rollUnder(taker)}>
        Roll with {taker.rules.title}
      </Button>
      {title} stays in play.
    </div>
  );
}
