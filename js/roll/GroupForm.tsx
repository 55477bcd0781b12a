import { useState } from "preact/hooks";
import { TextField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands, useParty } from "../kernel/hooks.ts";
import { useRoller } from "./roller.ts";

/** Rolls the form's check for many at once, such as for initiative. */
export function GroupForm({ onClose }: { onClose(): void }) {
  const party = useParty();
  const { draft, label, clearForNextRoll } = useRoller();
  const commands = useCommands();
  const [typed, setTyped] = useState(new Map<string, string>());

  async function submit() {
    const counts = Object.fromEntries(party.map(({ name }) => [name, typed.get(name) ?? "1"]));
    const reply = await commands.run("roll_group", { draft, label, counts });
    if (!reply.error) clearForNextRoll();
    return reply;
  }

  return (
    <Panel label="Group" action="Throw for all" {...{ commands, onClose }} onSubmit={submit}>
      <p class="wd-muted wd-line">
        How many of each roll <b>{draft.check}</b>? 0 leaves one out; 12 makes a numbered dozen.
      </p>
      {party.map(({ name }) => (
        <TextField
          key={name}
          label={name}
          size="narrow"
          invalid={commands.problem?.field === name}
          value={typed.get(name) ?? "1"}
          onInput={(count) => setTyped(new Map(typed).set(name, count))}
        />
      ))}
    </Panel>
  );
}
