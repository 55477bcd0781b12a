/** Where the game is saved, and the way back from a slip. */

import { useState } from "preact/hooks";
import { AfterPaint } from "../controls/AfterPaint.tsx";
import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { type Commands, useCommands, usePlay } from "../kernel/hooks.ts";
import type { Play, Saved } from "../kernel/messages.ts";

interface Props {
  run: Commands["run"];
  saving: boolean;
  onSaving(open: boolean): void;
}

const fileName = (path: string) => path.split(/[\\/]/).pop()!;

export function Campaign(props: Props) {
  return (
    <AfterPaint>
      <Controls {...props} play={usePlay()} />
    </AfterPaint>
  );
}

function Controls({ run, saving, onSaving, play }: Props & { play: Play }) {
  const { session, path, is_saving, undo, redo } = play;
  return (
    <div class="wd-campaign wd-muted">
      <span>Session {session} ·</span>
      <Button kind="link" expanded={saving} title={path} onClick={() => onSaving(!saving)}>
        {is_saving ? `saved in ${fileName(path)}` : "not saved: save as…"}
      </Button>
      <span class="wd-clip" title={undo}>{undo && `Last: ${undo}`}</span>
      <Button kind="quiet" unavailable={!undo} title={`Undo ${undo}`} onClick={() => run("undo")}>
        <span aria-hidden>↶&nbsp;</span>Undo
      </Button>
      <Button
        kind="quiet"
        label="Redo"
        unavailable={!redo}
        title={`Redo ${redo}`}
        onClick={() => run("redo")}
      >
        ↷
      </Button>
    </div>
  );
}

/** Keeps a game that is not being saved, or copies one that is. */
export function SaveAs({ onClose }: { onClose(): void }) {
  const { path: present, is_saving, session } = usePlay();
  const commands = useCommands();
  const [path, setPath] = useState(
    present ? fileName(present).replace(/(\.\w+)?$/, `-session-${session}$1`) : "campaign.wilddie",
  );
  const [saved, setSaved] = useState<Saved>();
  if (saved) {
    return (
      <div class="wd-box wd-row wd-fill-good" role="alert">
        {saved.words} {saved.line && <code>{saved.line}</code>}
        <Button onClick={onClose}>Close</Button>
      </div>
    );
  }

  async function submit() {
    const reply = await commands.run("save_as", { path });
    setSaved(reply.result);
    return reply;
  }

  const action = is_saving ? "Save a copy" : "Save";
  return (
    <Panel label="Save as" staysOpen {...{ action, commands, onClose }} onSubmit={submit}>
      <p class="wd-muted wd-line">
        {is_saving
          ? `Every step is saved in ${present}. A copy is a backup: play stays in this file.`
          : "This game ends with the kernel. Once it has a file, every step is saved there."}
      </p>
      <TextField
        label="File name"
        size="wide"
        value={path}
        invalid={!!commands.problem}
        onInput={setPath}
      />
    </Panel>
  );
}
