import { Button } from "../controls/Button.tsx";
import { Checkbox, TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useRules } from "../kernel/hooks.ts";
import type { Character } from "../kernel/messages.ts";

type TraitRow = [name: string, value: string];

interface Typed {
  name: string;
  npc: boolean;
  points: Record<string, string>;
  traits: TraitRow[];
  /** Only what differs from these is saved, so a pip that was won meanwhile is not written over. */
  before: TraitRow[];
}

interface Props {
  form: OpenForm;
  sheet?: Character;
  onSaved?(name: string): void;
}

/** Adds a character, or with `sheet` edits one. */
export function SheetForm({ form, sheet, onSaved }: Props) {
  const rules = useRules();
  const commands = useCommands();
  const [edits, edit] = editsOf<Typed>(form);
  const { npc, name = sheet?.name ?? "", points = {}, before = sheet?.traits ?? [] } = edits;
  const traits = edits.traits ?? before;
  const fault = commands.problem?.field;

  // A blank row always follows, for the next trait.
  const rows: TraitRow[] = [...traits, ["", ""]];
  const setTraits = (traits: TraitRow[]) => edit({ traits, before });
  const setRow = (index: number, row: TraitRow) => setTraits(traits.toSpliced(index, 1, row));

  async function send() {
    const reply = sheet
      ? await commands.run("edit_character", { old: sheet.name, name, before, traits, points, npc })
      : await commands.run("add_character", { name, traits, points, npc });
    if (reply.result) onSaved?.(reply.result);
    return reply;
  }

  return (
    <Panel
      label={sheet ? `Edit ${sheet.name}` : "New character"}
      action={sheet ? "Save" : "Add"}
      {...{ form, commands }}
      onSubmit={send}
    >
      <TextField
        label="Name"
        value={name}
        invalid={fault === "character" || fault === "name"}
        onInput={(name) => edit({ name })}
      />
      {rules.points.filter(({ used }) => used).map(({ kind, title }) => (
        <TextField
          key={kind}
          label={title}
          size="narrow"
          value={points[kind] ?? String(sheet?.points[kind] ?? 0)}
          invalid={fault === kind}
          onInput={(count) => edit({ points: { ...points, [kind]: count } })}
        />
      ))}
      <span class="wd-muted wd-beside-field">
        <Checkbox checked={npc ?? !!sheet?.npc} onChange={(npc) => edit({ npc })}>NPC</Checkbox>
      </span>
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
              placeholder={rules.uses_goal ? "6" : rules.usual_check}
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
