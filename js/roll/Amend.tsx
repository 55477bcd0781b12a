import { TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm, useForms } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { usePlay, useQuery } from "../kernel/hooks.ts";
import type { RollView } from "../kernel/messages.ts";
import { useRoller } from "./roller.ts";

type Field = "note" | "label" | "difficulty";

export const useAmendOpener = (place: string, roll: RollView) =>
  useForms(place).opener(`${roll.id} ${roll.seen.identity}`, { opened: roll });

/** The form that is open at a `place`, if one is. It stays with its roll when others come. */
export function Amend({ place }: { place: string }) {
  const { open } = useForms(place);
  return open && <AmendForm key={open.name} form={open} />;
}

function AmendForm({ form }: { form: OpenForm }) {
  const { throwing } = useRoller();
  const commands = useCommands();
  const [{ opened, ...edits }, edit] = editsOf<Record<Field, string> & { opened: RollView }>(form);
  const { data } = useQuery("show_roll", { roll: opened!.id }, usePlay().revision);
  const roll = data?.seen.identity === opened!.seen.identity ? data : opened!;

  const field = (name: Field) => ({
    value: edits[name] ?? String(roll[name] ?? ""),
    invalid: commands.problem?.field === name,
    onInput: (text: string) => edit({ [name]: text }),
  });

  async function send() {
    const args = { ...edits, roll: roll.seen };
    const reply = await commands.run("amend", args);
    // A harder test can make a real Wild Die explode after all.
    if (reply.result?.need) throwing.start({ name: "amend", args });
    return reply;
  }

  return (
    <Panel label={`Amend #${roll.id}`} action="Save" {...{ form, commands }} onSubmit={send}>
      <b class="wd-line">
        {[`#${roll.id}`, roll.character, roll.check].filter(Boolean).join(" · ")}
      </b>
      <TextField label="Note" size="wide" placeholder="What happened?" {...field("note")} />
      <TextField label="New label" {...field("label")} />
      {(roll.can_amend || "difficulty" in edits) && (
        <TextField label="New difficulty" size="narrow" {...field("difficulty")} />
      )}
    </Panel>
  );
}
