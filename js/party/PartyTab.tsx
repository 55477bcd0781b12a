import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { ProblemNote } from "../controls/fields.tsx";
import { useCommands, useParty, usePlay } from "../kernel/hooks.ts";
import type { Imported } from "../kernel/messages.ts";
import { ImportForm, ImportReport } from "./ImportForm.tsx";
import { Sheet } from "./Sheet.tsx";
import { SheetForm } from "./SheetForm.tsx";

export function PartyTab() {
  const party = useParty();
  const { session } = usePlay();
  const { run, problem } = useCommands();
  const [panel, setPanel] = useState<"add" | "import">();
  const [imported, setImported] = useState<Imported>();
  const [edited, setEdited] = useState<string>();
  const close = () => setPanel(undefined);

  function toggle(name: typeof panel) {
    setImported(undefined);
    setPanel(panel === name ? undefined : name);
  }

  return (
    <div class="wd-stack">
      <div class="wd-row">
        <Button expanded={panel === "add"} onClick={() => toggle("add")}>+ Add a character</Button>
        <Button expanded={panel === "import"} onClick={() => toggle("import")}>Import…</Button>
        <Button
          title="Closes the open choices, and restores the deck"
          once
          onClick={() => run("new_session")}
        >
          Start session {session + 1}
        </Button>
      </div>
      <ProblemNote problem={problem} />
      {panel === "add" && <SheetForm onClose={close} />}
      {panel === "import" && <ImportForm onDone={setImported} onClose={close} />}
      {imported && <ImportReport {...imported} />}
      {party.length
        ? (
          <ul class="wd-sheets" aria-label="Party">
            {party.map((sheet) => (
              <Sheet
                key={sheet.name}
                sheet={sheet}
                wasEdited={sheet.name === edited}
                onEdited={setEdited}
              />
            ))}
          </ul>
        )
        : (
          <p class="wd-empty">
            No characters yet. Add one, or import the party from a spreadsheet or stat blocks.
          </p>
        )}
    </div>
  );
}
