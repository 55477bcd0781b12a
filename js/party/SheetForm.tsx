import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands, useRules } from "../kernel/hooks.ts";
import type { Character } from "../kernel/messages.ts";

type TraitRow = [name: string, value: string];

interface Props {
  sheet?: Character;
  onSaved?(name: string): void;
  onClose(): void;
}

/** Adds a character, or with `sheet` edits one. */
export function SheetForm({ sheet, onSaved, onClose }: Props) {
  const rules = useRules();
  const commands = useCommands();
  // Only what differs from this is saved, so a pip that was won meanwhile is not written over.
  const [before] = useState(sheet);
  const [name, setName] = useState(sheet?.name ?? "");
  const [traits, setTraits] = useState<TraitRow[]>(sheet?.traits ?? []);
  const [points, setPoints] = useState<Record<string, string>>({});
  const fault = commands.problem?.field;

  // A blank row always follows, for the next trait.
  const rows: TraitRow[] = [...traits, ["", ""]];
  const setRow = (index: number, row: TraitRow) => setTraits(traits.toSpliced(index, 1, row));

  async function submit() {
    const form = { name, traits, points };
    const reply = before
      ? await commands.run("edit_character", { ...form, old: before.name, before: before.traits })
      : await commands.run("add_character", form);
    if (reply.result) onSaved?.(reply.result);
    return reply;
  }

  return (
    <Panel
      label={sheet ? `Edit ${sheet.name}` : "New character"}
      action={sheet ? "Save" : "Add"}
      {...{ commands, onClose }}
      onSubmit={submit}
    >
      <TextField
        label="Name"
        value={name}
        invalid={fault === "character" || fault === "name"}
        onInput={setName}
      />
      {rules.points.filter(({ used }) => used).map(({ kind, title }) => (
        <TextField
          key={kind}
          label={title}
          size="narrow"
          value={points[kind] ?? String(sheet?.points[kind] ?? 0)}
          invalid={fault === kind}
          onInput={(count) => setPoints({ ...points, [kind]: count })}
        />
      ))}
      <div class="wd-line wd-trait-rows">
        {rows.map(([trait, value], index) => (
          <div key={index}>
            <input
              class="wd-input"
              aria-label={`Trait ${index + 1}`}
              placeholder="Trait"
              value={trait}
              onInput={(event) => setRow(index, [event.currentTarget.value, value])}
            />
            <input
              class="wd-input"
              aria-label={`Value ${index + 1}`}
              placeholder={rules.uses_goal ? "6" : "3D+1"}
              value={value}
              onInput={(event) => setRow(index, [trait, event.currentTarget.value])}
            />
            <Button
              kind="quiet"
              label={`Remove ${trait || "this row"}`}
              unavailable={index === traits.length}
              onClick={() => setTraits(traits.toSpliced(index, 1))}
            >
              ✕
            </Button>
          </div>
        ))}
      </div>
    </Panel>
  );
}
