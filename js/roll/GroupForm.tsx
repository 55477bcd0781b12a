import { Button } from "../controls/Button.tsx";
import { Checkbox, TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel, submit } from "../controls/Panel.tsx";
import { SettingControl } from "../controls/SettingControl.tsx";
import { useCommands } from "../kernel/commands.ts";
import { sheetOf, troopersOf, useFight, useParty } from "../kernel/hooks.ts";
import type { Character, Draft } from "../kernel/messages.ts";
import { useScreen } from "../screen/window.tsx";
import { PartyCheckField } from "./CheckField.tsx";
import type { Group } from "./checkForm.ts";
import { readDifficulty } from "./difficulty.ts";
import { CountFields, type Counts, RollWithout, useCounts } from "./Members.tsx";
import { useOtherTitle } from "./OtherRule.tsx";
import { useRoller } from "./roller.ts";

const BLANK = { difficulty: "", label: "", declarations: {} };
const MOST_TOGGLES = 30;

interface Props {
  form: OpenForm;
  /** Is told who was left out. */
  onRolled(notes: string[]): void;
  onFight(): void;
}

/**
 * Rolls one check for many at once. It spends nobody's points. In a fight it starts as a volley:
 * the form's check and target, by all who share the roller's sheet.
 */
export function GroupForm({ form, onRolled, onFight }: Props) {
  const [party, fight, screen] = [useParty(), useFight(), useScreen()];
  const { variant, rules, draft: main, group: last, setGroup, detour, aiming, secrecy } =
    useRoller();
  const other = useOtherTitle(main.under);
  const commands = useCommands();
  const [edits, edit] = editsOf<Group & { skipped: string[]; hidden: boolean }>(form);
  const start = fight
    ? { difficulty: main.aim ? `${main.difficulty ?? ""}` : "", declarations: main.declarations }
    : last;
  const group = { check: main.check, counts: {}, ...BLANK, ...start, ...edits };
  const { skipped = [], hidden = secrecy.hides(main.character) } = edits;

  const fighting = (sheet?: string) =>
    fight!.order.filter(({ name }) => sheetOf(party, name)?.name === sheet).length;
  const squad = sheetOf(party, main.character)?.name;
  const counts = useCounts(
    group.counts,
    (name) => !fight ? 1 : fighting(squad) > 1 && name !== squad ? 0 : fighting(name),
  );
  const free = rules.declarations.filter(({ cost }) => !cost);
  const chosen: Draft["declarations"] = group.declarations;
  const declarations = Object.fromEntries(
    free.map(({ name, value }) => [name, chosen[name] ?? value]),
  );
  const difficulty = rules.has_difficulty ? readDifficulty(group.difficulty) : null;
  const { under, aim } = main;
  const draft = { check: group.check, difficulty, character: null, declarations, under, aim };
  const fault = commands.problem?.field;

  const field = (name: "check" | "difficulty" | "label") => ({
    value: group[name],
    invalid: fault === name,
    onInput: (text: string) => edit({ [name]: text }),
  });

  async function send(counts: Counts) {
    const members = party.flatMap((sheet) => {
      const each = pickable(sheet, counts);
      const kept = each.filter((name) => !skipped.includes(name));
      return kept.length < each.length
        ? kept.map((name) => [name, "1"])
        : [[sheet.name, counts[sheet.name]]];
    });
    const args = {
      variant,
      draft,
      label: group.label,
      hidden,
      counts: Object.fromEntries(members),
    };
    const reply = await commands.run("roll_group", args);
    if (!reply.error) {
      if (!fight) setGroup({ ...group, counts });
      onRolled(reply.result);
      detour.end();
      aiming.pick("");
    }
    return reply;
  }

  return (
    <Panel
      label="Group"
      action="Roll the group"
      {...{ form, commands }}
      onSubmit={() => send(counts)}
    >
      {other && <b class="wd-line">Under {other}</b>}
      {aim && <b class="wd-line">Against {aim.target}{aim.check && `’s ${aim.check}`}</b>}
      <PartyCheckField label="Group’s check" {...field("check")} />
      {rules.has_difficulty && (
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
      <p class="wd-muted wd-line">
        How many of each roll? 0 leaves one out. Two or more roll apart, numbered from 1.{" "}
        {!fight && <Button kind="link" onClick={onFight}>Start a fight instead…</Button>}
      </p>
      <CountFields {...{ counts, fault }} onChange={(counts) => edit({ counts })} />
      <div class="wd-row wd-line wd-muted wd-vanishes">
        {party.flatMap((sheet) => pickable(sheet, counts)).map((name) => (
          <Checkbox
            key={name}
            checked={!skipped.includes(name)}
            onChange={(isIn) =>
              edit({
                skipped: isIn ? skipped.filter((each) => each !== name) : [...skipped, name],
              })}
          >
            {name}
          </Checkbox>
        ))}
        {(fight || screen.isOpen || hidden) && (
          <Checkbox
            checked={hidden}
            onChange={(hidden) => edit({ hidden })}
          >
            Hide these rolls
          </Checkbox>
        )}
      </div>
      <RollWithout
        {...{ draft, counts, commands }}
        onRoll={(counts) => submit(form, () => send(counts))}
      />
    </Panel>
  );
}

/** The troopers of a count, if they have their numbers already and are few enough to list. */
function pickable(sheet: Character, counts: Counts) {
  const count = +counts[sheet.name]!;
  return count > 1 && count <= Math.min(sheet.troopers, MOST_TOGGLES)
    ? troopersOf(sheet, count)
    : [];
}
