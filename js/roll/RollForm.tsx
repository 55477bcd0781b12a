import { Button } from "../controls/Button.tsx";
import { Checkbox, Form } from "../controls/fields.tsx";
import { Refusal } from "../controls/Refusal.tsx";
import { isFlag } from "../controls/SettingControl.tsx";
import { AimFields } from "../fight/AimFields.tsx";
import { heldBy, useFight, useParty } from "../kernel/hooks.ts";
import type { SettingView } from "../kernel/messages.ts";
import { ChanceLine } from "../odds/ChanceLine.tsx";
import { useScreen } from "../screen/window.tsx";
import { CheckField } from "./CheckField.tsx";
import { DeclarationControl } from "./DeclarationControl.tsx";
import { DifficultyField } from "./DifficultyField.tsx";
import { OtherRuleLine } from "./OtherRule.tsx";
import { useRoller } from "./roller.ts";

export function RollForm() {
  const roller = useRoller();
  const { rules, commands } = roller;
  const roll = () => roller.roll();
  const fault = commands.problem?.command !== "roll_damage" && commands.problem?.field;

  const declaration = (setting: SettingView) => (
    <DeclarationControl key={rules.name + setting.name} setting={setting} />
  );

  return (
    <Form label="Next check" onSubmit={roll}>
      <AimFields invalid={fault === "defence"} />
      <div class="wd-check">
        <CheckField invalid={fault === "check"} />
        <DifficultyField invalid={fault === "difficulty"} />
        {rules.declarations.filter((setting) => !isFlag(setting)).map(declaration)}
        <Button kind="primary" submit onClick={roll}>Roll</Button>
      </div>
      {roller.exposesHidden && !roller.secrecy.hides(roller.draft.character) && (
        <p class="wd-box wd-line wd-fill-bad" role="note">
          This difficulty holds a hidden roll’s total, and the players will see it. Tick{" "}
          <b>Hidden</b> to keep it from them.
        </p>
      )}
      {/* Above the refusal, so that its button stays put when a click clears that. */}
      <OtherRuleLine />
      <Refusal commands={commands} />
      <div class="wd-row wd-muted wd-line">
        <ChanceLine />
        <WithConditions />
        {rules.declarations.filter(isFlag).map(declaration)}
        <Checkbox checked={roller.realDice} onChange={roller.setRealDice}>Real dice</Checkbox>
        <Hidden />
        <input
          class="wd-input wd-label-input"
          aria-label="Label"
          placeholder="Add a label"
          autocomplete="off"
          aria-invalid={fault === "label"}
          value={roller.label}
          onInput={(event) => roller.setLabel(event.currentTarget.value)}
        />
      </div>
    </Form>
  );
}

/** The conditions that will count, which one roll can do without. */
function WithConditions() {
  const { draft, withConditions, setWithConditions } = useRoller();
  const held = heldBy(useParty(), draft.character);
  if (!held) return null;
  return (
    <Checkbox checked={withConditions} onChange={setWithConditions}>
      With {held.conditions.map(({ words }) => words).join(", ")}
    </Checkbox>
  );
}

/** It shows only where there is someone to hide a roll from. */
function Hidden() {
  const { draft: { character }, secrecy, exposesHidden } = useRoller();
  const reasons = [useFight(), useScreen().isOpen, exposesHidden, secrecy.hides(character)];
  if (!reasons.some(Boolean)) return null;
  return (
    <Checkbox
      checked={secrecy.hides(character)}
      onChange={(isHidden) => secrecy.setHidden(character, isHidden)}
    >
      Hidden
    </Checkbox>
  );
}
