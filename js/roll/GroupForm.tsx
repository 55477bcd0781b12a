import { Combobox } from "../controls/Combobox.tsx";
import { TextField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { SettingControl } from "../controls/SettingControl.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useParty } from "../kernel/hooks.ts";
import type { Group } from "./checkForm.ts";
import { completeCheck, offer } from "./completion.ts";
import { readDifficulty } from "./difficulty.ts";
import { useOtherTitle } from "./OtherRule.tsx";
import { useRoller } from "./roller.ts";

const BLANK = { difficulty: "", label: "", counts: {}, declarations: {} };

/** Rolls one check for many at once, such as for initiative. It spends nobody's points. */
export function GroupForm({ form }: { form: OpenForm }) {
  const party = useParty();
  const { variant, rules, draft, group: last, setGroup, detour } = useRoller();
  const { under } = draft;
  const other = useOtherTitle(under);
  const commands = useCommands();
  const [edits, edit] = editsOf<Group>(form);
  const group: Group = { check: draft.check, ...BLANK, ...last, ...edits };
  const typed = new Map(Object.entries(group.counts));
  const counts = Object.fromEntries(party.map(({ name }) => [name, typed.get(name) ?? "1"]));
  const free = rules.declarations.filter(({ cost }) => !cost);
  const declarations = Object.fromEntries(
    free.map(({ name, value }) => [name, group.declarations[name] ?? value]),
  );
  const traits = [...new Set(party.flatMap(({ traits }) => traits.map(([name]) => name)))]
    .map((name) => [name, ""] as const);
  const fault = commands.problem?.field;

  const field = (name: "check" | "difficulty" | "label") => ({
    value: group[name],
    invalid: fault === name,
    onInput: (text: string) => edit({ [name]: text }),
  });

  async function send() {
    const { check, label } = group;
    const difficulty = rules.has_difficulty ? readDifficulty(group.difficulty) : null;
    const draft = { check, difficulty, character: null, declarations, under };
    const reply = await commands.run("roll_group", { variant, draft, label, counts });
    if (!reply.error) {
      setGroup(group);
      detour.end();
    }
    return reply;
  }

  return (
    <Panel label="Group" action="Roll the group" {...{ form, commands }} onSubmit={send}>
      {other && <b class="wd-line">Under {other}</b>}
      <Combobox
        label="Group’s check"
        {...field("check")}
        choices={offer(traits)}
        completions={completeCheck(group.check, traits)}
      />
      {rules.has_difficulty && (
        <TextField
          label="Against"
          size="narrow"
          placeholder={`${rules.usual_difficulty ?? "none"}`}
          {...field("difficulty")}
        />
      )}
      <TextField label="Title" placeholder="Initiative, say" {...field("label")} />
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
        How many of each roll? 0 leaves one out. Two or more roll apart, numbered from 1.
      </p>
      {party.map(({ name }) => (
        <TextField
          key={name}
          label={name}
          size="narrow"
          invalid={fault === name}
          value={counts[name]!}
          onInput={(count) => edit({ counts: { ...counts, [name]: count } })}
        />
      ))}
    </Panel>
  );
}
