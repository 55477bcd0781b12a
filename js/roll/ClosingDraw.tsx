import { useState } from "preact/hooks";
import { SelectField } from "../controls/fields.tsx";
import { Panel } from "../controls/Panel.tsx";
import { useCommands, useParty, usePlay, useQuery, useSheet } from "../kernel/hooks.ts";
import { useRoller } from "./roller.ts";

/** Goes round the table: after each draw it moves on to someone who has not had one. */
export function ClosingDraw({ onClose }: { onClose(): void }) {
  const party = useParty();
  const { draft, realDice, throwing } = useRoller();
  const commands = useCommands();
  const [picked, setPicked] = useState(draft.character);
  const [choice, setChoice] = useState<{ character: string; skill: string }>();
  const waiting = useQuery("closing_drawers", {}, usePlay().revision).data;
  const hasDrawn = (name: string) => waiting && !waiting.includes(name);
  const sheet = [useSheet(picked), ...party].find((each) => each && !hasDrawn(each.name));
  const character = sheet?.name ?? "";
  const likely = useQuery("likely_skill", sheet ? { character } : null);
  if (!sheet) {
    return (
      <p class="wd-empty">
        {party.length
          ? "Everyone has drawn. The Party tab starts the next session."
          : "A closing draw rewards a character. Add one first."}
      </p>
    );
  }
  const skills = sheet.traits.map(([name]) => name);
  const wanted = choice?.character === character ? choice.skill : likely.data;
  const skill = skills.find((name) => name === wanted) ?? skills[0] ?? "";

  async function submit() {
    const args = { character, skill };
    const thrown = realDice ? [] : null;
    const reply = await commands.run("closing_draw", { ...args, thrown });
    if (reply.result?.need) throwing.start({ name: "closing_draw", args });
    return reply;
  }

  return (
    <Panel
      label="Closing draw"
      action="Draw"
      staysOpen
      {...{ commands, onClose }}
      onSubmit={submit}
    >
      <SelectField
        label="Who draws"
        value={character}
        options={party.filter(({ name }) => !hasDrawn(name)).map(({ name }) => [name, name])}
        onChange={setPicked}
      />
      {skill && (
        <SelectField
          label="A pip would go to"
          value={skill}
          options={skills.map((name) => [name, name])}
          onChange={(skill) => setChoice({ character, skill })}
        />
      )}
      <p class="wd-muted wd-line">
        {party.filter(({ name }) => hasDrawn(name)).map(({ name }) => `✓ ${name} has drawn. `)}
        {!skill && "With no traits on the sheet, a pip must be added by hand."}
      </p>
    </Panel>
  );
}
