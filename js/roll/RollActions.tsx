import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm, useForms } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useRules } from "../kernel/hooks.ts";
import type { RollView } from "../kernel/messages.ts";
import { useRoller } from "./roller.ts";

/** What can still be done with a roll: oppose it, amend it, note it, void it. */
export function RollActions({ roll, onLatest }: { roll: RollView; onLatest?(): void }) {
  const { oppose } = useRoller();
  const { uses_goal } = useRules();
  const { run } = useCommands();
  const forms = useForms<"amend">(`roll ${roll.id} ${roll.seen.identity}`);
  const amending = forms.named("amend");
  return (
    <>
      <div class="wd-row">
        {!uses_goal && roll.goal === null && roll.total !== null && (
          <Button
            kind="link"
            title="For an opposed check"
            onClick={() => oppose(roll)}
          >
            Use as difficulty
          </Button>
        )}
        <Button kind="link" {...forms.opener("amend")}>Amend or note</Button>
        <Button
          kind="link"
          title="Strike it from the history, and take back its points"
          onClick={() => run("void", { roll: roll.seen })}
        >
          Void
        </Button>
        {onLatest && <Button kind="link" onClick={onLatest}>Back to the latest</Button>}
      </div>
      {amending && <Amend key={roll.id} roll={roll} form={amending} />}
    </>
  );
}

type Field = "note" | "label" | "difficulty";

function Amend({ roll, form }: { roll: RollView; form: OpenForm }) {
  const { throwing } = useRoller();
  const commands = useCommands();
  const [edits, edit] = editsOf<Record<Field, string>>(form);

  const field = (name: Field) => ({
    value: edits[name] ?? String(roll[name] ?? ""),
    invalid: commands.problem?.field === name,
    onInput: (text: string) => edit({ [name]: text }),
  });

  async function send() {
    const args = {
      ...edits,
      roll: roll.seen,
      difficulty: roll.can_amend ? edits.difficulty : null,
    };
    const reply = await commands.run("amend", args);
    // A harder test can make a real Wild Die explode after all.
    if (reply.result?.need) throwing.start({ name: "amend", args });
    return reply;
  }

  return (
    <Panel label={`Amend #${roll.id}`} action="Save" {...{ form, commands }} onSubmit={send}>
      <TextField label="Note" size="wide" placeholder="What happened?" {...field("note")} />
      <TextField label="New label" {...field("label")} />
      {roll.can_amend && (
        <TextField
          label="New difficulty"
          size="narrow"
          {...field("difficulty")}
        />
      )}
    </Panel>
  );
}
