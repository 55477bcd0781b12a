import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { useForms } from "../controls/forms.ts";
import { FightForm } from "../fight/FightForm.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useFight, useParty, usePlay } from "../kernel/hooks.ts";
import type { Imported } from "../kernel/messages.ts";
import { ScreenButton } from "../screen/window.tsx";
import { ImportForm, ImportReport } from "./ImportForm.tsx";
import { PitchForm, usePitch } from "./pitch.tsx";
import { Sheet } from "./Sheet.tsx";
import { SheetForm } from "./SheetForm.tsx";
import { TrackForm } from "./TrackForm.tsx";

export function PartyTab() {
  const party = useParty();
  const { session } = usePlay();
  const { run } = useCommands();
  const forms = useForms<"add" | "import" | "track" | "fight">("party");
  const [adding, importing] = [forms.named("add"), forms.named("import")];
  const tracking = forms.named("track");
  const canFight = !useFight() && party.length > 0;
  const fighting = canFight && forms.named("fight");
  const pitch = usePitch();
  const [imported, setImported] = useState<Imported>();
  const [edited, setEdited] = useState<string>();

  return (
    <div class="wd-stack">
      <div class="wd-row">
        <Button {...forms.opener("add")}>+ Add a character</Button>
        <Button {...forms.opener("import")}>Import…</Button>
        {party.length > 0 && <Button {...forms.opener("track")}>Track points…</Button>}
        {canFight && <Button {...forms.opener("fight")}>Start a fight…</Button>}
        <ScreenButton />
        <Button
          title="Closes the open choices, and restores the deck"
          aimed
          onClick={() => run("new_session", { session })}
        >
          Start session {session + 1}
        </Button>
      </div>
      {adding && <SheetForm form={adding} />}
      {importing && <ImportForm form={importing} onDone={setImported} />}
      {tracking && <TrackForm form={tracking} />}
      {fighting && <FightForm form={fighting} />}
      {imported && !forms.open && <ImportReport {...imported} />}
      {party.length > 0 && <PitchForm answer={pitch} />}
      {party.length
        ? (
          <ul class="wd-sheets" aria-label="Party">
            {party.map((sheet) => (
              <Sheet
                key={sheet.name}
                sheet={sheet}
                pitch={pitch.data?.find(({ name }) => name === sheet.name)}
                isStale={pitch.stale}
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
