import { useLayoutEffect, useRef } from "preact/hooks";
import { SelectField } from "../controls/fields.tsx";
import { editsOf, type OpenForm } from "../controls/forms.ts";
import { Panel } from "../controls/Panel.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useParty, usePlay, useQuery, useSheet } from "../kernel/hooks.ts";
import { useRoller } from "./roller.ts";

interface Picked {
  who: string;
  pip: { character: string; skill: string };
}

/** Goes round the table: after each draw it moves on to someone who has not had one. */
export function ClosingDraw({ form }: { form: OpenForm }) {
  const party = useParty();
  const { session, revision } = usePlay();
  const { draft, realDice, throwing } = useRoller();
  const commands = useCommands();
  const [{ who = draft.character, pip }, edit] = editsOf<Picked>(form);
  const waiting = useQuery("closing_drawers", {}, revision).data;
  const hasDrawn = (name: string) => waiting && !waiting.includes(name);
  const sheet = [useSheet(who), ...party].find((each) => each && !hasDrawn(each.name));
  const character = sheet?.name ?? "";
  const likely = useQuery("likely_skill", sheet ? { character } : null);
  const skills = sheet?.traits.map(([name]) => name) ?? [];
  const wanted = pip?.character === character ? pip.skill : likely.data;
  const skill = skills.find((name) => name === wanted) ?? skills[0] ?? "";
  const args = { session, character, skill };

  // A real card counts for whoever the form shows when it is entered, and needs the form for that.
  useLayoutEffect(() => throwing.revise({ name: "closing_draw", args }));
  const present = useRef(throwing);
  present.current = throwing;
  useLayoutEffect(() => () => {
    if (present.current.underWay()?.name === "closing_draw") present.current.leave();
  }, []);

  if (!sheet) {
    return (
      <p class="wd-empty">
        {party.length
          ? "Everyone has drawn. The Party tab starts the next session."
          : "A closing draw rewards a character. Add one first."}
      </p>
    );
  }

  async function send() {
    const reply = await commands.run("closing_draw", { ...args, thrown: realDice ? [] : null });
    if (reply.result?.need) throwing.start({ name: "closing_draw", args });
    return reply;
  }

  return (
    <Panel label="Closing draw" action="Draw" staysOpen {...{ form, commands }} onSubmit={send}>
      <SelectField
        label="Who draws"
        value={character}
        options={party.filter(({ name }) =>
          !hasDrawn(name)
        ).map(({ name }) => [name, name])}
        onChange={(who) =>
          edit({ who })}
      />
      {skill && (
        <SelectField
          label="A pip would go to"
          value={skill}
          options={skills.map((name) => [name, name])}
          onChange={(skill) => edit({ pip: { character, skill } })}
        />
      )}
      <p class="wd-muted wd-line">
        {party.filter(({ name }) =>
          hasDrawn(name)
        ).map(({ name }) => `✓ ${name} has drawn. `)}
        {!skill && "With no traits on the sheet, a pip must be added by hand."}
      </p>
    </Panel>
  );
}
