import { Checkbox, SelectField } from "../controls/fields.tsx";
import { useSheet } from "../kernel/hooks.ts";
import { TraitField } from "../roll/CheckField.tsx";
import { useRoller } from "../roll/roller.ts";

/** In a fight, the target of the next roll and what they answer with. */
export function AimFields({ invalid }: { invalid: boolean }) {
  const { rules, aiming, secrecy } = useRoller();
  const { targets, target, defence } = aiming;
  const sheet = useSheet(target);
  if (!targets.length) return null;
  const bonus = rules.conditions.find(({ value }) => value.startsWith("+"))!.value.slice(1);
  const covered = `${defence} + ${bonus}`;
  return (
    <div class="wd-form wd-line">
      <SelectField
        label="Target"
        value={target}
        options={[
          ["", "No one"],
          ...targets.map(({ name, is_out }) => [name, is_out ? `${name} (out)` : name] as const),
        ]}
        onChange={aiming.pick}
      />
      {target && (
        <TraitField
          label="Defence"
          roller={target}
          value={defence}
          placeholder="none: pick a trait"
          invalid={invalid}
          first={defence
            ? [
              { label: covered, detail: "cover", text: covered },
              { label: "None", detail: "the difficulty counts", text: "" },
            ]
            : []}
          onInput={aiming.setDefence}
        />
      )}
      {sheet?.npc && defence && (
        <span class="wd-muted wd-beside-field">
          <Checkbox
            checked={secrecy.hides(target)}
            onChange={(isHidden) => secrecy.setHidden(target, isHidden)}
          >
            Hide the defence
          </Checkbox>
        </span>
      )}
    </div>
  );
}
