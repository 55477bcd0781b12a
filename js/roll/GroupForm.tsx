import { useState } from "preact/hooks";
import { Combobox } from "../controls/Combobox.tsx";
import { TextField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands, useParty, useRules } from "../kernel/hooks.ts";
import { completeCheck, offer } from "./completion.ts";
import { type Group, readDifficulty, useRoller } from "./roller.ts";

/** Rolls one check for many at once, such as for initiative. */
export function GroupForm({ onClose }: { onClose(): void }) {
  const party = useParty();
  const { uses_goal } = useRules();
  const { draft, label, group, setGroup, clearForNextRoll } = useRoller();
  const commands = useCommands();
  const [form, setForm] = useState<Group>(
    group ?? { check: draft.check, difficulty: "", label, counts: {} },
  );
  const typed = new Map(Object.entries(form.counts));
  const counts = Object.fromEntries(party.map(({ name }) => [name, typed.get(name) ?? "1"]));
  const traits = [...new Set(party.flatMap(({ traits }) => traits.map(([name]) => name)))]
    .map((name) => [name, ""] as const);
  const fault = commands.problem?.field;

  const field = (name: Exclude<keyof Group, "counts">) => ({
    value: form[name],
    invalid: fault === name,
    onInput: (text: string) => setForm({ ...form, [name]: text }),
  });

  async function submit() {
    const reply = await commands.run("roll_group", {
      draft: { ...draft, check: form.check, difficulty: readDifficulty(form.difficulty) },
      label: form.label,
      counts,
    });
    if (!reply.error) {
      setGroup(form);
      clearForNextRoll();
    }
    return reply;
  }

  return (
    <Panel label="Group" action="Roll the group" {...{ commands, onClose }} onSubmit={submit}>
      <Combobox
        label="Group’s check"
        {...field("check")}
        choices={offer(traits)}
        completions={completeCheck(form.check, traits)}
      />
      {!uses_goal && (
        <TextField label="Against" size="narrow" placeholder="none" {...field("difficulty")} />
      )}
      <TextField label="Title" placeholder="Initiative, say" {...field("label")} />
      <p class="wd-muted wd-line">
        How many of each roll? 0 leaves one out. Two or more roll apart, numbered from 1.
      </p>
      {party.map(({ name }) => (
        <TextField
          key={name}
          label={name}
          size="narrow"
          invalid={fault === name}
          value={counts[name]!}
          onInput={(count) => setForm({ ...form, counts: { ...counts, [name]: count } })}
        />
      ))}
    </Panel>
  );
}
