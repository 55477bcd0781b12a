import { Button } from "../controls/Button.tsx";
import { Combobox } from "../controls/Combobox.tsx";
import { Checkbox, Form } from "../controls/fields.tsx";
import { Refusal } from "../controls/Refusal.tsx";
import { isFlag } from "../controls/SettingControl.tsx";
import type { Rules, SettingView } from "../kernel/messages.ts";
import { ChanceLine } from "../odds/ChanceLine.tsx";
import { CheckField } from "./CheckField.tsx";
import { DeclarationControl } from "./DeclarationControl.tsx";
import { OtherRuleLine } from "./OtherRule.tsx";
import { useRoller } from "./roller.ts";

export function RollForm() {
  const roller = useRoller();
  const { rules, commands } = roller;
  const roll = () => roller.roll();
  const fault = commands.problem?.field;

  const declaration = (setting: SettingView) => (
    <DeclarationControl key={rules.name + setting.name} setting={setting} />
  );

  return (
    <Form label="Next check" onSubmit={roll}>
      <div class="wd-check">
        <CheckField invalid={fault === "check"} />
        {rules.has_difficulty && <Difficulty rules={rules} invalid={fault === "difficulty"} />}
        {rules.declarations.filter((setting) => !isFlag(setting)).map(declaration)}
        <Button kind="primary" submit onClick={roll}>Roll</Button>
      </div>
      {/* Above the refusal, so that its button stays put when a click clears that. */}
      <OtherRuleLine />
      <Refusal commands={commands} />
      <div class="wd-row wd-muted wd-line">
        <ChanceLine />
        {rules.declarations.filter(isFlag).map(declaration)}
        <Checkbox checked={roller.realDice} onChange={roller.setRealDice}>Real dice</Checkbox>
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

function Difficulty({ rules, invalid }: { rules: Rules; invalid: boolean }) {
  const { ladder, usual_difficulty: usual } = rules;
  const { difficulty, opponent } = useRoller();
  const rung = ladder.find(([, number]) => number === difficulty.value)?.[0];
  const named = ladder.map(([label, number]) => ({
    label,
    detail: `${number}`,
    text: `${number}`,
  }));
  const blank = usual === null
    ? { label: "None", detail: "", text: "" }
    : { label: "Usual", detail: `${usual}`, text: `${usual}` };
  const typed = difficulty.text.trim().toLowerCase();
  return (
    <Combobox
      label="Difficulty"
      value={difficulty.text}
      suffix={opponent ? `vs ${opponent.character || opponent.label || `#${opponent.id}`}` : rung}
      placeholder={`${usual ?? "none"}`}
      invalid={invalid}
      choices={[...named, blank]}
      completions={named.filter(({ label }) => typed && label.toLowerCase().includes(typed))}
      onInput={difficulty.type}
      onBlur={difficulty.commit}
    />
  );
}
