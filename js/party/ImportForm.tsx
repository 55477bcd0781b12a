import { useState } from "preact/hooks";
import { Field } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/hooks.ts";
import type { Imported, Problem } from "../kernel/messages.ts";

// Jupyter's server drops the whole connection when a message passes 10 MiB.
const MOST_BYTES = 10_000_000;
const TOO_LARGE: Problem = { message: "A party file may be 10 MB at most.", field: "" };
const EXAMPLE = "Name,Dexterity,Blaster,Character Points\nThannik,3D,5D,5";

export function ImportForm(
  { onDone, onClose }: { onDone(report: Imported): void; onClose(): void },
) {
  const { run } = useCommands();
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<Problem>();

  async function send(source: Blob, encoding?: string) {
    const reply = source.size > MOST_BYTES
      ? { error: TOO_LARGE }
      : await run("import_party", { encoding }, await source.arrayBuffer());
    setProblem(reply.error);
    if (!reply.error) onDone(reply.result);
    return reply;
  }

  async function sendFile(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file && !(await send(file)).error) onClose();
    input.value = ""; // So that the same file can be picked again, once it is mended.
  }

  return (
    <Panel
      label="Import a party"
      action="Import the text"
      commands={{ problem }}
      onSubmit={() => send(new Blob([text]), "utf-8")}
      onClose={onClose}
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
            onInput={(event) => setText(event.currentTarget.value)}
          />
        )}
      </Field>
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
