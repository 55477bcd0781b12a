import { Button } from "../controls/Button.tsx";
import { Combobox } from "../controls/Combobox.tsx";
import { Checkbox, Form } from "../controls/fields.tsx";
import { Refusal } from "../controls/Refusal.tsx";
import { isFlag } from "../controls/SettingControl.tsx";
import { useSheet } from "../kernel/hooks.ts";
import type { Rules, SettingView } from "../kernel/messages.ts";
import { ChanceLine } from "../odds/ChanceLine.tsx";
import { completeCheck, offer } from "./completion.ts";
import { DeclarationControl } from "./DeclarationControl.tsx";
import { OtherRuleLine } from "./OtherRule.tsx";
import { useRoller } from "./roller.ts";

export function RollForm() {
  const roller = useRoller();
  const { rules, draft, commands } = roller;
  const traits = useSheet(draft.character)?.traits ?? [];
  const roll = () => roller.roll();
  const fault = commands.problem?.field;

  const declaration = (setting: SettingView) => (
    <DeclarationControl key={rules.name + setting.name} setting={setting} />
  );

  return (
    <Form label="Next check" onSubmit={roll}>
      <div class="wd-check">
        <Combobox
          label={rules.uses_goal ? "Goal" : "Check"}
          size="wide"
          value={draft.check}
          placeholder={rules.uses_goal ? "12, or traits" : "4D+2, or a trait"}
          invalid={fault === "check"}
          choices={offer([...traits, ...rules.checks.map((check) => [check, ""] as const)])}
          completions={completeCheck(draft.check, traits)}
          onInput={roller.setCheck}
        />
        {!rules.uses_goal && <Difficulty ladder={rules.ladder} invalid={fault === "difficulty"} />}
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

function Difficulty({ ladder, invalid }: { ladder: Rules["ladder"]; invalid: boolean }) {
  const { difficulty, opponent } = useRoller();
  const rung = ladder.find(([, number]) => number === difficulty.value)?.[0];
  const named = ladder.map(([label, number]) => ({
    label,
    detail: `${number}`,
    text: `${number}`,
  }));
  const typed = difficulty.text.trim().toLowerCase();
  return (
    <Combobox
      label="Difficulty"
      value={difficulty.text}
      suffix={opponent ? `vs ${opponent.character || opponent.label || `#${opponent.id}`}` : rung}
      placeholder="none"
      invalid={invalid}
      choices={[...named, { label: "None", detail: "", text: "" }]}
      completions={named.filter(({ label }) => typed && label.toLowerCase().includes(typed))}
      onInput={difficulty.type}
      onBlur={difficulty.commit}
    />
  );
}
