import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { useForms } from "../controls/forms.ts";
import { ConditionChips, ConditionForm } from "../fight/Conditions.tsx";
import { useCommands } from "../kernel/commands.ts";
import { troopersOf, useRules, useTrait } from "../kernel/hooks.ts";
import type { Character, Pitch } from "../kernel/messages.ts";
import { useRoller } from "../roll/roller.ts";
import { SheetForm } from "./SheetForm.tsx";

interface Props {
  sheet: Character;
  pitch?: Pitch;
  /** Whether `pitch` answers an earlier question. */
  isStale: boolean;
  wasEdited: boolean;
  onEdited(name: string): void;
}

/** One character at a glance. A click on a trait rolls it. */
export function Sheet({ sheet, pitch, isStale, wasEdited, onEdited }: Props) {
  const { name, traits, points } = sheet;
  const kinds = useRules().points.filter(({ kind, used }) => used || points[kind]);
  const roller = useRoller();
  const [, setTab] = useTrait("tab");
  const { run } = useCommands();
  const forms = useForms<"edit">(`sheet ${name}`);
  const editing = forms.named("edit");
  const card = useRef<HTMLLIElement>(null);

  // A new name makes a new card, so the form cannot hand the focus back itself.
  useEffect(() => {
    if (wasEdited) card.current!.querySelector("button")!.focus();
  }, [wasEdited]);

  function rollTrait(check: string) {
    roller.rollTrait(name, check);
    setTab("roll");
  }
  const award = (kind: string, change: number) => run("award", { name, kind, change });

  return (
    <li ref={card} class="wd-box wd-stack" tabIndex={-1}>
      <div class="wd-sheet-head">
        <b>{name}{sheet.npc && <span class="wd-badge">NPC</span>}</b>
        <Button
          kind="link"
          label={`Edit ${name}`}
          {...forms.opener("edit")}
        >
          Edit
        </Button>
        <Button kind="link" label={`Retire ${name}`} onClick={() => run("retire", { name })}>
          Retire
        </Button>
      </div>
      {editing ? <SheetForm form={editing} sheet={sheet} onSaved={onEdited} /> : (
        <>
          {pitch && (
            <p class="wd-muted wd-fades" aria-busy={isStale}>
              {pitch.code ? [`${pitch.code} · `, <b key="chance">{pitch.words}</b>] : pitch.words}
            </p>
          )}
          <div class="wd-row wd-traits">
            {traits.map(([trait, value]) => (
              <Button
                key={trait}
                kind="chip"
                title={`${trait} ${value}: click to roll`}
                onClick={() => rollTrait(trait)}
              >
                <span class="wd-clip">{trait}</span> <b class="wd-clip">{value}</b>
              </Button>
            ))}
            {!traits.length && <span class="wd-muted">No traits yet. Edit adds them.</span>}
          </div>
          <SheetConditions sheet={sheet} />
          {sheet.troopers > 0 && kinds.length > 0 && (
            <small class="wd-muted">All of them share these points:</small>
          )}
          <div class="wd-points">
            {kinds.map(({ kind, title }) => (
              <div key={kind}>
                <span class="wd-muted">{title}</span>
                <Button
                  label={`${title} of ${name}: take one`}
                  unavailable={!points[kind]}
                  repeats
                  onClick={() => award(kind, -1)}
                >
                  −
                </Button>
                <b aria-live="polite">{points[kind]}</b>
                <Button
                  label={`${title} of ${name}: award one`}
                  repeats
                  onClick={() => award(kind, 1)}
                >
                  +
                </Button>
              </div>
            ))}
          </div>
        </>
      )}
    </li>
  );
}

/** The conditions of a character, and of each numbered trooper who has any. */
function SheetConditions({ sheet }: { sheet: Character }) {
  const { name, held } = sheet;
  const forms = useForms<"add">(`conditions of ${name}`);
  const adding = forms.named("add");
  const [who, setWho] = useState(name);
  const names = [name, ...troopersOf(sheet)];
  const picked = names.includes(who) ? who : name;
  return (
    <>
      {held.filter((each) => each.name !== name).map((each) => (
        <div key={each.name} class="wd-row wd-tags">
          <span class="wd-muted">{each.name}</span>
          <ConditionChips name={each.name} />
        </div>
      ))}
      <div class="wd-row wd-tags">
        <ConditionChips name={name} />
        <Button kind="link" label={`Add a condition to ${picked}`} {...forms.opener("add")}>
          + Condition
        </Button>
        {sheet.troopers > 0 && (
          <select
            class="wd-input wd-which"
            aria-label={`Which ${name}`}
            value={picked}
            onChange={(event) => setWho(event.currentTarget.value)}
          >
            {names.map((each) => <option key={each} value={each}>{each}</option>)}
          </select>
        )}
      </div>
      {adding && <ConditionForm name={picked} form={adding} />}
    </>
  );
}
