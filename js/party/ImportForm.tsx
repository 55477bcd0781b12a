import { Checkbox, Field } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel, submit } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import type { Imported } from "../kernel/messages.ts";

// Jupyter's server drops the whole connection when a message passes 10 MiB.
const MOST_BYTES = 10_000_000;
const TOO_LARGE = { message: "A party file may be 10 MB at most.", field: "" };
const EXAMPLE = "Name,Dexterity,Blaster,Character Points\nThannik,3D,5D,5";

export function ImportForm({ form, onDone }: { form: OpenForm; onDone(report: Imported): void }) {
  const commands = useCommands();
  const [{ text = "", npc = false }, edit] = editsOf<{ text: string; npc: boolean }>(form);

  async function send(source: Blob, encoding?: string) {
    if (source.size > MOST_BYTES) {
      commands.refuse({ command: "import_party", ...TOO_LARGE });
      return { error: TOO_LARGE };
    }
    const reply = await commands.run("import_party", { encoding, npc }, await source.arrayBuffer());
    if (!reply.error) onDone(reply.result);
    return reply;
  }

  async function sendFile(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) await submit(form, () => send(file));
    input.value = ""; // So that the same file can be picked again, once it is mended.
  }

  return (
    <Panel
      label="Import a party"
      action="Import the text"
      {...{ form, commands }}
      onSubmit={() => send(new Blob([text]), "utf-8")}
    >
      <Field label="Choose a file: CSV, TSV, xlsx or text" size="line">
        {(id) => (
          <input
            id={id}
            class="wd-input"
            type="file"
            onChange={(event) => sendFile(event.currentTarget)}
          />
        )}
      </Field>
      <Field label="Or paste spreadsheet cells or stat blocks" size="line">
        {(id) => (
          <textarea
            id={id}
            class="wd-input"
            rows={5}
            placeholder={EXAMPLE}
            value={text}
            onInput={(event) => edit({ text: event.currentTarget.value })}
          />
        )}
      </Field>
      <span class="wd-muted wd-line">
        <Checkbox checked={npc} onChange={(npc) => edit({ npc })}>These are NPCs</Checkbox>
      </span>
    </Panel>
  );
}

export function ImportReport({ summary, unused }: Imported) {
  return (
    <div class="wd-box wd-fill-good" role="alert">
      <b>{summary}</b>
      {unused.map((line) => <p key={line}>{line}</p>)}
    </div>
  );
}
