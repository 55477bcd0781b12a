import { Checkbox, SelectField } from "../controls/fields.tsx";
import { useParty, useRules } from "../kernel/hooks.ts";
import { TraitField } from "../roll/CheckField.tsx";
import { useOdds } from "./state.ts";

/** A check to roll against, which takes the difficulty's place. */
export function OtherSide() {
  const { has_damage, usual_check } = useRules();
  const party = useParty();
  const { other, setOther } = useOdds();
  const { check, roller, isDamage } = other;
  return (
    <>
      <TraitField
        label="Or against a roll of"
        roller={roller}
        value={check}
        placeholder={`${usual_check}, say`}
        first={check ? [{ label: "None", detail: "the difficulty counts", text: "" }] : []}
        onInput={(check) => setOther({ ...other, check })}
      />
      {check && party.length > 0 && (
        <SelectField
          label="Made by"
          value={roller}
          options={[["", "No one"], ...party.map(({ name }) => [name, name] as const)]}
          onChange={(roller) => setOther({ ...other, roller })}
        />
      )}
      {check && has_damage && (
        <span class="wd-muted wd-beside-field">
          <Checkbox checked={isDamage} onChange={(isDamage) => setOther({ ...other, isDamage })}>
            As damage
          </Checkbox>
        </span>
      )}
    </>
  );
}
