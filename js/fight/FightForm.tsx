import { Checkbox } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel, submit } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useFight, useParty, useTrait } from "../kernel/hooks.ts";
import { CountFields, type Counts, countsOf, RollWithout } from "../roll/Members.tsx";
import { PartyCheckField } from "../roll/CheckField.tsx";
import { useRoller } from "../roll/roller.ts";

/** Starts a fight or, in one, brings more into it. */
export function FightForm({ form }: { form: OpenForm }) {
  const fight = useFight();
  const { variant, realDice, setRealDice } = useRoller();
  const [, setTab] = useTrait("tab");
  const commands = useCommands();
  const [edits, edit] = editsOf<{ check: string; counts: Counts }>(form);
  const { check = fight?.check ?? "" } = edits;
  const counts = countsOf(useParty(), edits.counts, fight ? 0 : 1);
  const fault = commands.problem?.field;

  async function send(counts: Counts) {
    const args = { check, counts, real_dice: realDice };
    const reply =
      await (fight
        ? commands.run("join_fight", args)
        : commands.run("start_fight", { variant, ...args }));
    if (!reply.error) setTab("roll");
    return reply;
  }

  return (
    <Panel
      label={fight ? "Newcomers" : "New fight"}
      action={fight ? "Add them" : "Start the fight"}
      {...{ form, commands }}
      onSubmit={() => send(counts)}
    >
      <PartyCheckField
        label="Initiative"
        placeholder="pick a trait"
        value={check}
        invalid={fault === "check"}
        onInput={(check) => edit({ check })}
      />
      <span class="wd-muted wd-beside-field">
        <Checkbox checked={realDice} onChange={setRealDice}>Players throw real dice</Checkbox>
      </span>
      <p class="wd-muted wd-line">
        {fight
          ? "How many more of each? They take the next numbers."
          : "How many of each take part? 0 leaves one out. Two or more are numbered from 1."}
      </p>
      <CountFields {...{ counts, fault }} onChange={(counts) => edit({ counts })} />
      <RollWithout
        draft={{ check, difficulty: null, character: null, declarations: {} }}
        {...{ counts, commands }}
        onRoll={(counts) => submit(form, () => send(counts))}
      />
    </Panel>
  );
}
