/** A roller's conditions, and the controls that give and end them. */

import { Button } from "../controls/Button.tsx";
import { TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel, submit } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { heldBy, useFight, useParty, useRules } from "../kernel/hooks.ts";
import type { ConditionView } from "../kernel/messages.ts";

const ACTIONS = [1, 2, 3, 4];
const MOST_OFFERED = 16;

const lasts = (rounds: number | null) =>
  rounds === null ? "" : rounds === 1 ? "this round" : `${rounds} rounds`;

/** A click on a condition ends it. */
export function ConditionChips({ name }: { name: string }) {
  const held = heldBy(useParty(), name)?.conditions ?? [];
  const { run } = useCommands();
  return (
    <>
      {held.map((each) => (
        <Button
          key={each.name}
          kind={each.is_wound || each.is_out ? "harm" : "tag"}
          label={`Remove ${each.words} from ${name}`}
          onClick={() => run("set_condition", { name, condition: each.name, value: null })}
        >
          {each.words}
          {each.rounds && !each.is_actions && <small>{lasts(each.rounds)}</small>}
          <span aria-hidden>✕</span>
        </Button>
      ))}
    </>
  );
}

/** How many actions someone takes in this round, in a variant that charges for them. */
export function Actions({ name }: { name: string }) {
  const present = heldBy(useParty(), name)?.actions ?? 1;
  const { run } = useCommands();
  const isCounted = [useRules().counts_actions, useFight()].every(Boolean);
  if (!isCounted) return null;
  const counts = [...new Set([...ACTIONS, present, Math.min(present + 1, 9)])];
  return (
    <div class="wd-row wd-actions wd-muted" role="group" aria-label={`Actions of ${name}`}>
      Actions
      {counts.map((count) => (
        <Button
          key={count}
          pressed={count === present}
          label={`${count} action${count > 1 ? "s" : ""}`}
          onClick={() => run("set_actions", { name, count })}
        >
          {count}
        </Button>
      ))}
    </div>
  );
}

/** The rule's usual conditions and any that others have, a click each; or a new one, typed. */
export function ConditionForm({ name, form }: { name: string; form: OpenForm }) {
  const commands = useCommands();
  const [typed, edit] = editsOf<Record<"condition" | "value" | "rounds", string>>(form);
  const { condition = "", value = "", rounds = "" } = typed;
  const usual = useRules().conditions;
  const party = useParty();
  const others = party.flatMap(({ held }) => held.flatMap(({ conditions }) => conditions))
    .filter(({ is_wound, is_actions }) => !is_wound && !is_actions);
  const offered = new Map([...usual, ...others].map((each) => [each.words, each]));
  for (const each of heldBy(party, name)?.conditions ?? []) {
    if (!each.is_wound) offered.delete(each.words);
  }
  const fault = commands.problem?.field;

  const give = ({ name: condition, value, is_wound, rounds: left }: ConditionView) =>
    is_wound ? commands.run("wound", { name, level: condition }) : commands.run("set_condition", {
      name,
      condition,
      value,
      rounds: rounds || `${left ?? ""}`,
    });

  return (
    <Panel
      label={`New condition of ${name}`}
      action="Add it"
      {...{ form, commands }}
      onSubmit={() => commands.run("set_condition", { name, condition, value, rounds })}
    >
      <div class="wd-row wd-line wd-tags">
        {[...offered.values()].slice(0, MOST_OFFERED).map((each) => (
          <Button
            key={each.words}
            kind={each.is_wound || each.is_out ? "harm" : "tag"}
            onClick={() => submit(form, () => give(each))}
          >
            {each.words}
          </Button>
        ))}
      </div>
      <div class="wd-line">
        <Actions name={name} />
      </div>
      <TextField
        label="Or another"
        placeholder="Prone, say"
        value={condition}
        invalid={fault === "name"}
        onInput={(condition) => edit({ condition })}
      />
      <TextField
        label="Modifier"
        size="narrow"
        placeholder={`${usual.find(({ value }) => value.startsWith("-"))?.value}, or out`}
        value={value}
        invalid={fault === "value"}
        onInput={(value) => edit({ value })}
      />
      <TextField
        label="Rounds"
        size="narrow"
        placeholder="no end"
        value={rounds}
        invalid={fault === "rounds"}
        onInput={(rounds) => edit({ rounds })}
      />
    </Panel>
  );
}
