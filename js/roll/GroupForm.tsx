import { Button } from "../controls/Button.tsx";
import { Checkbox, TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel, submit } from "../controls/Panel.tsx";
import { SettingControl } from "../controls/SettingControl.tsx";
import { fightersFor } from "../fight/volley.ts";
import { useCommands } from "../kernel/commands.ts";
import { sheetOf, troopersOf, useFight, useParty } from "../kernel/hooks.ts";
import type { Character, Draft } from "../kernel/messages.ts";
import { useScreen } from "../screen/window.tsx";
import { PartyCheckField } from "./CheckField.tsx";
import type { Group } from "./checkForm.ts";
import { readDifficulty } from "./difficulty.ts";
import { CountFields, type Counts, countsOf, RollWithout } from "./Members.tsx";
import { useOtherTitle } from "./OtherRule.tsx";
import { useRoller } from "./roller.ts";

const BLANK = { difficulty: "", label: "", declarations: {} };
const MOST_TOGGLES = 30;

type Ticks = Map<string, boolean>;

interface Props {
  form: OpenForm;
  /** Is told who was left out. */
  onRolled(notes: string[]): void;
  onFight(): void;
}

/**
 * Rolls one check for many at once. It spends nobody's points. In a fight it starts as a volley,
 * with the form's check and target, and lists the fighters by name.
 */
export function GroupForm({ form, onRolled, onFight }: Props) {
  const [party, fight, screen] = [useParty(), useFight(), useScreen()];
  const roller = useRoller();
  const { variant, rules, draft: main, group: last, opponent, aiming, secrecy } = roller;
  const { under, aim } = main;
  const other = useOtherTitle(under);
  const commands = useCommands();
  const [edits, edit] = editsOf<Group & { ticks: Ticks; hidden: boolean }>(form);
  const start = fight
    ? { difficulty: aim ? `${main.difficulty ?? ""}` : "", declarations: main.declarations }
    : last;
  const group = { check: main.check, counts: {}, ...BLANK, ...start, ...edits };
  const { hidden = secrecy.hides(main.character) } = edits;

  const order = fight?.order ?? [];
  const bystanders = party.filter((sheet) =>
    order.every(({ name }) => sheetOf(party, name) !== sheet)
  );
  const counts = countsOf(bystanders, group.counts, fight ? 0 : 1);
  const fighters = fightersFor(main, order, party, aiming.habits);
  const ticks: Ticks = new Map([
    ...fighters.map(({ name, isUsual }) => [name, isUsual] as const),
    ...edits.ticks ?? [],
  ]);
  const isTicked = (name: string) => ticks.get(name) ?? true;
  const troopers = (name: string, count: string) => pickable(sheetOf(party, name)!, +count);
  const boxes = [
    ...fighters,
    ...Object.entries(counts).flatMap((each) => troopers(...each)).map((name) => ({
      name,
      remark: "",
    })),
  ];
  const everyone = {
    ...Object.fromEntries(fighters.map(({ name }) => [name, `${+isTicked(name)}`])),
    ...counts,
  };
  const free = rules.declarations.filter(({ cost }) => !cost);
  const chosen: Draft["declarations"] = group.declarations;
  const declarations = Object.fromEntries(
    free.map(({ name, value }) => [name, chosen[name] ?? value]),
  );
  const difficulty = opponent
    ? opponent.total
    : rules.has_difficulty
    ? readDifficulty(group.difficulty)
    : null;
  const draft = { check: group.check, difficulty, character: null, declarations, under, aim };
  const fault = commands.problem?.field;

  const field = (name: "check" | "difficulty" | "label") => ({
    value: group[name],
    invalid: fault === name,
    onInput: (text: string) => edit({ [name]: text }),
  });

  async function send(counts: Counts) {
    const members = Object.entries(counts).flatMap(([name, count]) => {
      const each = troopers(name, count);
      return each.every(isTicked)
        ? [[name, count]]
        : each.filter(isTicked).map((name) => [name, "1"]);
    });
    const args = {
      variant,
      draft,
      label: group.label,
      hidden,
      opposing: opponent?.seen,
      counts: Object.fromEntries(members),
    };
    const reply = await commands.run("roll_group", args);
    if (!reply.error) {
      if (!fight) roller.setGroup({ ...group, counts });
      onRolled(reply.result);
      roller.endOpposition();
      roller.detour.end();
      aiming.pick("");
    }
    return reply;
  }

  return (
    <Panel
      label="Group"
      action="Roll the group"
      {...{ form, commands }}
      onSubmit={() => send(everyone)}
    >
      {other && <b class="wd-line">Under {other}</b>}
      {aim && <b class="wd-line">Against {aim.target}{aim.check && `’s ${aim.check}`}</b>}
      {opponent && (
        <b class="wd-line">
          Against the {opponent.total} of {opponent.character || `#${opponent.id}`}
        </b>
      )}
      <PartyCheckField label="Group’s check" {...field("check")} />
      {rules.has_difficulty && !opponent && (
        <TextField
          label={aim?.check ? "If undefended" : "Against"}
          size="narrow"
          placeholder={`${rules.usual_difficulty ?? "none"}`}
          {...field("difficulty")}
        />
      )}
      <TextField label="Title" placeholder="Volley, say" {...field("label")} />
      {free.map((setting) => (
        <SettingControl
          key={setting.name}
          setting={setting}
          value={declarations[setting.name]!}
          invalid={fault === setting.name}
          onChange={(value) => edit({ declarations: { ...declarations, [setting.name]: value } })}
        />
      ))}
      {bystanders.length > 0 && (
        <p class="wd-muted wd-line">
          {fight
            ? "How many who are not in the fight?"
            : "How many of each roll? 0 leaves one out."} Two or more roll apart, numbered from 1.
          {" "}
          {!fight && <Button kind="link" onClick={onFight}>Start a fight instead…</Button>}
        </p>
      )}
      <CountFields {...{ counts, fault }} onChange={(counts) => edit({ counts })} />
      <div class="wd-row wd-line wd-muted wd-vanishes">
        {boxes.map(({ name, remark }) => (
          <Checkbox
            key={name}
            checked={isTicked(name)}
            onChange={(isIn) => edit({ ticks: new Map(edits.ticks).set(name, isIn) })}
          >
            {name}
            {remark}
          </Checkbox>
        ))}
      </div>
      {(fight || screen.isOpen || hidden) && (
        <div class="wd-line wd-muted">
          <Checkbox checked={hidden} onChange={(hidden) => edit({ hidden })}>
            Hide these rolls
          </Checkbox>
        </div>
      )}
      <RollWithout
        {...{ draft, commands }}
        counts={everyone}
        onRoll={(counts) => submit(form, () => send(counts))}
      />
    </Panel>
  );
}

/** The troopers of a count, if they have their numbers already and are few enough to list. */
function pickable(sheet: Character, count: number) {
  return count > 1 && count <= Math.min(sheet.troopers, MOST_TOGGLES)
    ? troopersOf(sheet, count)
    : [];
}
