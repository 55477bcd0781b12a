/** The stages of an attack that follow its first roll. */

import { useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { Form } from "../controls/fields.tsx";
import { Refusal } from "../controls/Refusal.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useFight } from "../kernel/hooks.ts";
import type { Due, OpenRoll, RollView } from "../kernel/messages.ts";
import { TraitField } from "../roll/CheckField.tsx";
import { Questions } from "../roll/Questions.tsx";
import { useRoller } from "../roll/roller.ts";

/** The target's roll, on which they may still spend. */
export function Against({ roll, shown }: { roll: OpenRoll; shown: number }) {
  return (
    <div class="wd-stack wd-against" role="group" aria-label="The other side">
      <p class="wd-muted">
        <b>{roll.character}</b> · {roll.label && `${roll.label} · `}
        {roll.check}
        {roll.hidden && " · hidden"}: {roll.working} {roll.points}
      </p>
      <Questions {...{ roll, shown }} />
    </div>
  );
}

export function Sequel({ roll }: { roll: RollView }) {
  const { run } = useCommands();
  const { sequel, target, seen } = roll;
  if (!sequel) return null;
  if (sequel.stage === "damage") return <Damage key={seen.identity} hit={roll} />;
  if (sequel.stage === "applied") {
    return <p class="wd-box wd-fill-neutral">✓ Applied to {target}: {sequel.title}.</p>;
  }
  return (
    <div class="wd-box wd-row wd-fill-neutral">
      <Button kind="primary" aimed onClick={() => run("apply_wound", { roll: seen })}>
        Apply to {target}
      </Button>
      <span>
        <b>{sequel.title}</b>: {sequel.gives}
      </span>
      <Skip roll={roll} what="wound" />
    </div>
  );
}

/** A fight counts a hit as unsettled until it has run its course, or is skipped. */
function Skip({ roll, what }: { roll: RollView; what: string }) {
  const { run } = useCommands();
  if (!useFight()) return null;
  return (
    <Button
      kind="link"
      label={`Skip the ${what}`}
      aimed
      onClick={() => run("skip_sequel", { roll: roll.seen })}
    >
      Skip
    </Button>
  );
}

/** Leads to the oldest hit that is still waiting, unless the roll in the tray is one. */
export function NextDue(
  { due, shown, onPick }: { due: Due[]; shown?: number; onPick(id: number): void },
) {
  const [next] = due;
  if (!next || due.some(({ id }) => id === shown)) return null;
  return (
    <div class="wd-row">
      <Button aimed onClick={() => onPick(next.id)}>To settle: {next.words}</Button>
      {due.length > 1 && <span class="wd-muted">and {due.length - 1} more</span>}
    </div>
  );
}

function Damage({ hit }: { hit: RollView }) {
  const { aiming: { habits }, secrecy, rollAside } = useRoller();
  const commands = useCommands();
  const [typed, setTyped] = useState<{ check?: string; resistance?: string }>({});
  const { check = habits?.[hit.character]?.damage ?? "" } = typed;
  const { resistance = habits?.[hit.target]?.resistance ?? "" } = typed;
  const fault = commands.problem?.field;
  const roll = () =>
    rollAside({
      name: "roll_damage",
      args: {
        hit: hit.seen,
        check,
        hidden: secrecy.hides(hit.character),
        resistance: { target: hit.target, check: resistance, hidden: secrecy.hides(hit.target) },
      },
    }, commands);
  return (
    <div class="wd-box wd-fill-neutral">
      <Form label="Damage roll" onSubmit={roll}>
        <TraitField
          label="Damage"
          roller={hit.character}
          value={check}
          placeholder="dice, or a trait"
          invalid={fault === "check"}
          onInput={(check) => setTyped({ ...typed, check })}
        />
        <TraitField
          label={`${hit.target} resists with`}
          roller={hit.target}
          value={resistance}
          placeholder="pick a trait"
          invalid={fault === "defence"}
          onInput={(resistance) => setTyped({ ...typed, resistance })}
        />
        <Button kind="primary" submit aimed onClick={roll}>Roll damage</Button>
        <span class="wd-beside-field">
          <Skip roll={hit} what="damage" />
        </span>
        <Refusal commands={commands} />
      </Form>
    </div>
  );
}
