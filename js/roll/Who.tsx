import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { SelectField } from "../controls/fields.tsx";
import { useParty, useRules } from "../kernel/hooks.ts";
import type { Character } from "../kernel/traits.ts";
import { SheetForm } from "../party/SheetForm.tsx";
import { GroupForm } from "./GroupForm.tsx";
import { useRoller } from "./roller.ts";

const MOST_CHIPS = 6;

/** Picks who rolls: chips for a party, a menu for a crowd. */
export function Who() {
  const party = useParty();
  const { draft: { character }, setCharacter } = useRoller();
  const [panel, setPanel] = useState<"add" | "group">();
  const close = () => setPanel(undefined);
  const isCrowd = party.length > MOST_CHIPS;
  const picked = party.find(({ name }) => name === character);

  const opener = (name: typeof panel, text: string) => (
    <Button
      kind={party.length ? "link" : "chip"}
      expanded={panel === name}
      onClick={() => setPanel(panel === name ? undefined : name)}
    >
      {text}
    </Button>
  );

  return (
    <div class="wd-stack" tabIndex={-1}>
      <div class="wd-row wd-who" role="group" aria-label="Characters">
        {isCrowd
          ? (
            <>
              <SelectField
                label="Who"
                value={character ?? ""}
                options={[["", "No one"], ...party.map(({ name }) => [name, name] as const)]}
                onChange={(name) => setCharacter(name)}
              />
              {picked && <Purse sheet={picked} />}
            </>
          )
          : party.map((sheet) => (
            <Button
              key={sheet.name}
              kind="chip"
              pressed={sheet === picked}
              title={sheet === picked ? "Click again to roll for no one" : undefined}
              onClick={() => setCharacter(sheet === picked ? "" : sheet.name)}
            >
              <span class="wd-clip">{sheet.name}</span> <Purse sheet={sheet} />
            </Button>
          ))}
        {opener("add", party.length ? "+ Add" : "+ Add a character")}
        {party.length > 0 && opener("group", "Group…")}
      </div>
      {panel === "add" && <SheetForm onAdded={setCharacter} onClose={close} />}
      {panel === "group" && <GroupForm onClose={close} />}
    </div>
  );
}

function Purse({ sheet }: { sheet: Character }) {
  const used = useRules().points.filter(({ used }) => used);
  const held = used.filter(({ kind }) => sheet.points[kind]);
  const kinds = held.length ? held : used.slice(0, 1);
  return (
    <span class="wd-purse">
      {kinds.map(({ kind, title }) => {
        const words = `${title}: ${sheet.points[kind]}`;
        return (
          <span key={kind} role="img" aria-label={words} title={words}>
            <b>{sheet.points[kind] ? "●" : "○"} {sheet.points[kind]}</b>{" "}
            {held.length > 0 && title.split(" ")[0]}
          </span>
        );
      })}
    </span>
  );
}
