import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { ProblemNote, TextField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands, useRules } from "../kernel/hooks.ts";
import type { RollView } from "../kernel/messages.ts";
import { readDifficulty, useRoller } from "./roller.ts";

/** What can still be done with a roll: oppose it, amend it, note it, void it. */
export function RollActions({ roll, onLatest }: { roll: RollView; onLatest?(): void }) {
  const { oppose } = useRoller();
  const { uses_goal } = useRules();
  const { run, problem } = useCommands();
  const [amending, setAmending] = useState<number>();
  const { id, total, revision } = roll;
  const isOpen = amending === id;
  return (
    <>
      <div class="wd-row">
        {!uses_goal && roll.goal === null && total !== null && (
          <Button
            kind="link"
            title="For an opposed check"
            onClick={() => oppose(id, total, roll.character || roll.label || `#${id}`)}
          >
            Use as difficulty
          </Button>
        )}
        <Button kind="link" expanded={isOpen} onClick={() => setAmending(isOpen ? undefined : id)}>
          Amend or note
        </Button>
        <Button
          kind="link"
          title="Strike it from the history, and take back its points"
          once
          onClick={() => run("void", { roll: id, revision })}
        >
          Void
        </Button>
        {onLatest && <Button kind="link" onClick={onLatest}>Back to the latest</Button>}
      </div>
      <ProblemNote problem={problem} />
      {isOpen && <Amend roll={roll} onClose={() => setAmending(undefined)} />}
    </>
  );
}

function Amend({ roll, onClose }: { roll: RollView; onClose(): void }) {
  const { throwing } = useRoller();
  const commands = useCommands();
  const [note, setNote] = useState(roll.note);
  const [label, setLabel] = useState(roll.label);
  const [typed, setTyped] = useState(String(roll.difficulty ?? ""));
  const fault = commands.problem?.field;

  async function submit() {
    const args = { roll: roll.id, note, label, difficulty: readDifficulty(typed) };
    const reply = await commands.run("amend", args);
    // A harder test can make a real Wild Die explode after all.
    if (reply.result?.need) throwing.start({ name: "amend", args });
    return reply;
  }

  return (
    <Panel label={`Amend #${roll.id}`} action="Save" {...{ commands, onClose }} onSubmit={submit}>
      <TextField
        label="Note"
        size="wide"
        placeholder="What happened?"
        value={note}
        invalid={fault === "note"}
        onInput={setNote}
      />
      <TextField label="New label" value={label} invalid={fault === "label"} onInput={setLabel} />
      {roll.can_amend && (
        <TextField
          label="New difficulty"
          size="narrow"
          value={typed}
          invalid={fault === "difficulty"}
          onInput={setTyped}
        />
      )}
    </Panel>
  );
}
