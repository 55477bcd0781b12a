import { Button } from "../controls/Button.tsx";
import { Checkbox, ProblemNote, SelectField } from "../controls/fields.tsx";
import { isFlag } from "../controls/SettingControl.tsx";
import { useQuery, useRules, useTrait } from "../kernel/hooks.ts";
import { DeclarationControl } from "../roll/DeclarationControl.tsx";
import { useRoller } from "../roll/roller.ts";
import { Distribution, Headline } from "./Distribution.tsx";
import { Gate, Reveal } from "./Gate.tsx";
import { Simulate } from "./Simulate.tsx";
import { Slider } from "./Slider.tsx";
import { useBudgeted, useOdds, VIEWS } from "./state.ts";
import { SkillChart, SkillTable } from "./sweeps.tsx";

/** The odds of the Roll tab's check. The sliders write that check, so both tabs ask one question. */
export function OddsTab() {
  return <Explorer key={useOdds().rulebook} />;
}

function Explorer() {
  const rules = useRules();
  const { draft, difficulty, setCheck } = useRoller();
  const odds = useOdds();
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
  // Within one sweep the arguments stay the same, so dragging the skill asks for nothing.
  const sweep = places.sweep &&
    { draft: { ...draft, check: places.sweep, character: null }, rival };
  const Sweep = odds.view === "Table" ? SkillTable : odds.view === "By skill" && SkillChart;

  return (
    <div class="wd-stack wd-odds">
      <div class="wd-form">
        <Slider
          label={rules.uses_goal ? "Goal" : "Dice"}
          value={places.skill}
          text={draft.check}
          suffix={places.suffix}
          highest={places.highest_skill}
          onInput={setCheck}
        />
        {!rules.uses_goal && (
          <Slider
            label="Difficulty"
            value={places.difficulty}
            text={difficulty.text}
            highest={places.highest_difficulty}
            onInput={difficulty.type}
          />
        )}
        {declarations(false)}
        <SelectField label="Compare with" value={rival} options={rivals} onChange={odds.setRival} />
        <div class="wd-views" role="group" aria-label="View">
          {VIEWS.map((view) => (
            <Button
              key={view}
              pressed={view === odds.view}
              onClick={() => odds.setView(view)}
            >
              {view}
            </Button>
          ))}
        </div>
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
                {odds.view === "Totals" && <Distribution totals={data} />}
              </>
            )}
          </Gate>
        )}
      {!odds.hidden && Sweep && sweep && <Sweep args={sweep} skill={places.rolled} />}
      {odds.view === "Simulate" && <Simulate exact={totals.data} />}
    </div>
  );
}
