/** Where the game is saved, and the way back from a slip. */

import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm, useForms } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { usePlay } from "../kernel/hooks.ts";
import type { Saved } from "../kernel/messages.ts";

const fileName = (path: string) => path.split(/[\\/]/).pop()!;

export function Campaign() {
  const { session, path, is_saving, undo, redo } = usePlay();
  const { run } = useCommands();
  const forms = useForms<"save">("campaign");
  const saving = forms.named("save");
  return (
    <>
      <div class="wd-campaign wd-muted">
        <span>
          Session {session} ·{" "}
          <Button kind="link" title={path} {...forms.opener("save")}>
            {is_saving ? `saved in ${fileName(path)}` : "not saved: save as…"}
          </Button>
        </span>
        <span class="wd-last">{undo && `Last: ${undo.name}`}</span>
        <Button
          kind="quiet"
          aimed
          unavailable={!undo}
          title={undo ? `Undo ${undo.name}` : undefined}
          onClick={() => run("undo", { step: undo! })}
        >
          <span aria-hidden>↶&nbsp;</span>Undo
        </Button>
        <Button
          kind="quiet"
          label="Redo"
          aimed
          unavailable={!redo}
          title={redo ? `Redo ${redo.name}` : undefined}
          onClick={() => run("redo", { step: redo! })}
        >
          ↷
        </Button>
      </div>
      {saving && <SaveAs form={saving} />}
    </>
  );
}

/** Keeps a game that is not being saved, or copies one that is. */
function SaveAs({ form }: { form: OpenForm }) {
  const { path: present, is_saving, session } = usePlay();
  const commands = useCommands();
  const [{ saved, ...typed }, edit] = editsOf<{ path: string; saved: Saved }>(form);
  if (saved) {
    return (
      <div class="wd-box wd-row wd-fill-good" role="alert">
        {saved.words} {saved.line && <code>{saved.line}</code>}
        <Button onClick={form.close}>Close</Button>
      </div>
    );
  }
  const numbered = fileName(present).replace(/(\.\w+)?$/, `-session-${session}$1`);
  const path = typed.path ?? (present ? numbered : "campaign.wilddie");

  async function send() {
    const reply = await commands.run(is_saving ? "save_copy" : "save_as", { path });
    edit({ saved: reply.result });
    return reply;
  }

  const action = is_saving ? "Save a copy" : "Save";
  return (
    <Panel label="Save as" staysOpen {...{ action, form, commands }} onSubmit={send}>
      <p class="wd-muted wd-line">
        {is_saving
          ? `Every step is saved in ${present}. A copy is a backup: play stays in this file.`
          : present
          ? `Play will move from ${
            fileName(present)
          } to the new file, and every step be saved there.`
          : "This game ends with the kernel. Once it has a file, every step is saved there."}
      </p>
      <TextField
        label="File name"
        size="wide"
        value={path}
        invalid={!!commands.problem}
        onInput={(path) => edit({ path })}
      />
    </Panel>
  );
}
