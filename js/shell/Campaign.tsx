/** Where the game is saved, and the way back from a slip. */

import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { type Commands, useCommands, usePlay } from "../kernel/hooks.ts";

interface Props {
  run: Commands["run"];
  saving: boolean;
  onSaving(open: boolean): void;
}

export function Campaign({ run, saving, onSaving }: Props) {
  const { session, path, is_saving, undo, redo } = usePlay();
  return (
    <div class="wd-campaign wd-muted">
      <span>Session {session} ·</span>
      <Button kind="link" expanded={saving} title={path} onClick={() => onSaving(!saving)}>
        {is_saving ? `saved in ${path.split(/[\\/]/).pop()}` : "not saved: save as…"}
      </Button>
      <span class="wd-steps">
        <Button
          kind="quiet"
          unavailable={!undo}
          title={`Undo ${undo}`}
          onClick={() => run("undo")}
        >
          <span aria-hidden>↶&nbsp;</span>Undo
        </Button>
        <span class="wd-clip">{undo}</span>
        <Button
          kind="quiet"
          label="Redo"
          unavailable={!redo}
          title={`Redo ${redo}`}
          onClick={() => run("redo")}
        >
          ↷
        </Button>
      </span>
    </div>
  );
}

export function SaveAs({ onClose }: { onClose(): void }) {
  const saved = usePlay().path;
  const commands = useCommands();
  const [path, setPath] = useState(saved ? "" : "campaign.wilddie");
  const submit = () => commands.run("save_as", { path });
  return (
    <Panel label="Save as" action="Save" {...{ commands, onClose }} onSubmit={submit}>
      <p class="wd-muted wd-line">
        {saved
          ? `Every step is saved in ${saved}. To go on in a new file, name it here.`
          : "This game ends with the kernel. Once it has a file, every step is saved there; pass that file as path= to open it again."}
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
