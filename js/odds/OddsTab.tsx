import { Checkbox, ProblemNote, SelectField } from "../controls/fields.tsx";
import { Segments } from "../controls/Segments.tsx";
import { isFlag } from "../controls/SettingControl.tsx";
import { useQuery, useRules, useTrait } from "../kernel/hooks.ts";
import { CheckField } from "../roll/CheckField.tsx";
import { DeclarationControl } from "../roll/DeclarationControl.tsx";
import { Distribution, Headline } from "./Distribution.tsx";
import { Gate, Reveal } from "./Gate.tsx";
import { OtherSide } from "./OtherSide.tsx";
import { Simulate } from "./Simulate.tsx";
import { Difficulty, SkillSlider } from "./Slider.tsx";
import { useBudgeted, useOdds, VIEWS } from "./state.ts";
import { SkillChart, SkillTable } from "./sweeps.tsx";
import { Why } from "./Why.tsx";

const SWEEPS: Record<string, typeof SkillChart> = { "By skill": SkillChart, Table: SkillTable };

/** The odds of the Roll tab's check. The sliders write that check, so both tabs ask one question. */
export function OddsTab() {
  return <Explorer key={useOdds().rulebook} />;
}

function Explorer() {
  const rules = useRules();
  const odds = useOdds();
  const { draft } = odds;
  const [alwaysShown, setAlwaysShown] = useTrait("show_odds");
  const { data: places, problem } = useQuery("odds_sliders", { draft }, odds.version);
  const rivals = [...places?.rivals ?? [], ["", "Nothing"] as const];
  const [rival] = rivals.find(([name]) => name === odds.rival) ?? rivals[0]!;
  const args = places && !odds.hidden ? { draft, rival } : null;
  const totals = useBudgeted("odds_totals", args, odds.version);
  if (!places) return <ProblemNote problem={problem} />;

  const declarations = (flags: boolean) =>
    rules.declarations.filter((setting) => isFlag(setting) === flags).map((setting) => (
      <DeclarationControl key={setting.name} setting={setting} />
    ));
  const slider = (wanted?: string) => places.checks.find(({ label }) => label === wanted);
  const skill = slider(odds.across) ?? slider(places.skill);
  // Within one sweep the arguments stay the same, so dragging the skill asks for nothing.
  const sweep = skill?.sweep &&
    { draft: { ...draft, check: skill.sweep, character: null }, rival, across: skill.label };
  const views = VIEWS.filter((view) => skill || !(view in SWEEPS));
  const shown = views.includes(odds.view) ? odds.view : "Totals";
  const Sweep = SWEEPS[shown];

  return (
    <div class="wd-stack wd-odds">
      <div class="wd-form">
        {places.is_typed && <CheckField />}
        {places.checks.map((each) => <SkillSlider key={each.label} {...each} />)}
        {places.difficulty && !draft.aim && <Difficulty {...places.difficulty} />}
        {places.difficulty && <OtherSide />}
        {declarations(false)}
        {places.rivals.length > 0 && (
          <SelectField
            label="Compare with"
            value={rival}
            options={rivals}
            onChange={odds.setRival}
          />
        )}
        <Segments label="View" options={views} value={shown} onChange={odds.setView} />
      </div>
      <div class="wd-row wd-muted">
        {declarations(true)}
        <Checkbox checked={alwaysShown} onChange={setAlwaysShown}>Always show odds</Checkbox>
        {!odds.hidden && <Reveal secret={odds} kind="link" />}
      </div>
      {odds.hidden
        ? (
          <p class="wd-empty">
            What is the chance? Guess first. <Reveal secret={odds} />
          </p>
        )
        : (
          <Gate answer={totals}>
            {(data) => (
              <>
                <Headline totals={data} />
                {shown === "Totals" && <Distribution totals={data} />}
              </>
            )}
          </Gate>
        )}
      {!odds.hidden && Sweep && sweep && (
        <>
          {places.checks.length > 1 && (
            <div class="wd-row wd-muted">
              Vary the
              <Segments
                label="Skill to vary"
                options={places.checks.map(({ label }) => label)}
                value={skill.label}
                onChange={odds.setAcross}
                word={(label) => label.toLowerCase()}
              />
            </div>
          )}
          <Sweep key={skill.label} args={sweep} skill={skill.rolled} />
        </>
      )}
      {shown === "Why" && !odds.hidden && totals.data && <Why />}
      {shown === "Simulate" && <Simulate exact={totals.data} />}
    </div>
  );
}
