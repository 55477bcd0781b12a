import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { SelectField } from "../controls/fields.tsx";
import { useForms } from "../controls/forms.ts";
import { FightForm } from "../fight/FightForm.tsx";
import { troopersOf, useFight, useParty, usePlay, useSheet } from "../kernel/hooks.ts";
import type { Character, Imported } from "../kernel/messages.ts";
import { ImportForm, ImportReport } from "../party/ImportForm.tsx";
import { SheetForm } from "../party/SheetForm.tsx";
import { arrowKeys } from "../shell/focus.ts";
import { GroupForm } from "./GroupForm.tsx";
import { useRoller } from "./roller.ts";

type Opened = "add" | "import" | "group" | "fight";

const MOST_CHIPS = 6;

/** Picks who rolls: chips for a party, a menu for a crowd or beside a fight's order. */
export function Who() {
  const party = useParty();
  const { draft: { character }, setCharacter } = useRoller();
  const forms = useForms<Opened>("who");
  const [adding, importing, grouping] = (["add", "import", "group"] as const).map(forms.named);
  const fight = useFight();
  const fighting = !fight && forms.named("fight");
  const [imported, setImported] = useState<Imported>();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const isMenu = !!fight || party.length > MOST_CHIPS;
  const picked = useSheet(character);
  // A numbered trooper stands in the place of the sheet that it shares.
  const nameOf = (sheet: Character) =>
    sheet === picked && character!.length > sheet.name.length ? character! : sheet.name;

  const rollersOf = (sheet: Character) =>
    [...new Set([sheet.name, ...troopersOf(sheet), nameOf(sheet)])]
      .map((name) => [name, name] as const);

  const opener = (name: Opened, text: string) => (
    <Button kind={party.length ? "link" : "chip"} {...forms.opener(name)}>{text}</Button>
  );

  const menu = (
    <div class="wd-row">
      <SelectField
        label="Who"
        value={picked ? nameOf(picked) : ""}
        options={[["", "No one"], ...party.flatMap(rollersOf)]}
        onChange={setCharacter}
      />
      {picked && <Purse sheet={picked} />}
    </div>
  );
  const chips = (
    <div
      class="wd-row"
      onKeyDown={arrowKeys((index) => setCharacter(party[index]!.name))}
    >
      {party.map((sheet) => (
        <Button
          key={sheet.name}
          kind="chip"
          pressed={sheet === picked}
          tabIndex={sheet === (picked ?? party[0]) ? 0 : -1}
          title={sheet === picked ? "Click again to roll for no one" : undefined}
          onClick={() => setCharacter(sheet === picked ? "" : sheet.name)}
        >
          <span class="wd-clip">{nameOf(sheet)}</span> <Purse sheet={sheet} />
        </Button>
      ))}
    </div>
  );

  return (
    <div class="wd-stack" tabIndex={-1}>
      <div class="wd-who" role="group" aria-label="Characters">
        {isMenu ? menu : party.length > 0 && chips}
        {!isMenu && !!picked?.troopers && (
          <select
            class="wd-input wd-which"
            aria-label={`Which ${picked.name}`}
            value={nameOf(picked)}
            onChange={(event) => setCharacter(event.currentTarget.value)}
          >
            {rollersOf(picked).map(([name]) => <option key={name} value={name}>{name}</option>)}
          </select>
        )}
        {opener("add", party.length ? "+ Add" : "+ Add a character")}
        {party.length ? opener("group", "Group…") : opener("import", "Import a party…")}
      </div>
      {adding && <SheetForm form={adding} onSaved={setCharacter} />}
      {importing && <ImportForm form={importing} onDone={setImported} />}
      {grouping && (
        <GroupForm form={grouping} onRolled={setLeftOut} onFight={forms.opener("fight").onClick} />
      )}
      {fighting && <FightForm form={fighting} />}
      {imported && (
        <UntilNextRoll onRoll={() => setImported(undefined)}>
          <ImportReport {...imported} />
        </UntilNextRoll>
      )}
      {leftOut.length > 0 && (
        <UntilNextRoll key={leftOut} onRoll={() => setLeftOut([])}>
          <p class="wd-muted" role="note">{leftOut.join(" ")}</p>
        </UntilNextRoll>
      )}
    </div>
  );
}

function UntilNextRoll({ children, onRoll }: { children: ComponentChildren; onRoll(): void }) {
  const latest = usePlay().latest?.id;
  const [first] = useState(latest);
  useLayoutEffect(() => void (latest !== first && onRoll()), [latest]);
  return children;
}

function Purse({ sheet }: { sheet: Character }) {
  const used = useRoller().rules.points.filter(({ used }) => used);
  const held = used.filter(({ kind }) => sheet.points[kind]);
  const kinds = held.length ? held : used.slice(0, 1);
  return (
    <span class="wd-purse">
      {kinds.map(({ kind, title, units: [one, several] }) => {
        const count = sheet.points[kind];
        const words = `${title}: ${count}`;
        return (
          <span key={kind} role="img" aria-label={words} title={words}>
            {count ? <b>● {count}</b> : 0} {count === 1 ? one : several}
          </span>
        );
      })}
    </span>
  );
}
