import { Button } from "../controls/Button.tsx";
import { Checkbox } from "../controls/fields.tsx";
import { useForms } from "../controls/forms.ts";
import { useCommands } from "../kernel/commands.ts";
import { usePlayPart } from "../kernel/hooks.ts";
import type { FighterView, FightView } from "../kernel/messages.ts";
import { useRoller } from "../roll/roller.ts";
import { ScreenButton } from "../screen/window.tsx";
import { ConditionChips, ConditionForm } from "./Conditions.tsx";
import { FightForm } from "./FightForm.tsx";

interface Picking {
  /** Brings a roll to the tray. */
  onPick(id: number): void;
}

/** Everyone in the fight, the quickest first. */
export function Order({ fight, onPick }: Picking & { fight: FightView }) {
  const { rollsAnew, setRollsAnew } = useRoller();
  const forms = useForms<"join">("fight");
  const joining = forms.named("join");
  return (
    <div class="wd-box wd-stack wd-aside wd-fight" tabIndex={-1}>
      <ol aria-label="Fight order">
        {fight.order.map((fighter) => (
          <Line key={fighter.name} isTurn={fighter.name === fight.turn} {...{ fighter, onPick }} />
        ))}
      </ol>
      <div class="wd-row wd-muted">
        <Checkbox checked={rollsAnew ?? fight.is_anew} onChange={setRollsAnew}>
          Roll {fight.check} anew each round
        </Checkbox>
        <Button kind="link" {...forms.opener("join")}>Add to the fight…</Button>
        <ScreenButton kind="link" />
        <EndButton round={fight.round} />
      </div>
      {joining && <FightForm form={joining} />}
    </div>
  );
}

function EndButton({ round }: { round: number }) {
  const { run } = useCommands();
  const isUnsettled = usePlayPart(({ due }) => due.length > 0);
  return (
    <Button
      kind="link"
      title="Also ends timed conditions, and those of numbered troopers"
      aimed
      onClick={() => run("end_fight", { number: round })}
    >
      End the fight{isUnsettled && ", with hits unsettled"}
    </Button>
  );
}

function Line({ fighter, isTurn, onPick }: Picking & { fighter: FighterView; isTurn: boolean }) {
  const { name, roll, initiative, is_waiting, is_out, has_acted } = fighter;
  const { draft, aiming, setCharacter, rollAside } = useRoller();
  const forms = useForms("conditions in the order");
  const adding = forms.named(name);
  const isTarget = aiming.target === name;
  return (
    <li aria-current={isTurn} class={is_out ? "wd-out" : ""}>
      {roll
        ? (
          <Button
            kind="quiet"
            label={`Initiative of ${name}: ${initiative}`}
            title="Show this roll"
            onClick={() => onPick(roll)}
          >
            {`${initiative}`.replace("-", "−")}
          </Button>
        )
        : <span />}
      <div class="wd-row wd-tags">
        <Button
          kind="quiet"
          marked={name === draft.character}
          title="Roll for them"
          onClick={() => setCharacter(name)}
        >
          <b>{name}</b>
        </Button>
        {has_acted && (
          <span class="wd-muted" role="img" aria-label="has acted" title="Has acted">✓</span>
        )}
        {is_waiting && (
          <Button
            kind="link"
            label={`Initiative for ${name}`}
            onClick={() => rollAside({ name: "roll_initiative", args: { name } })}
          >
            Initiative
          </Button>
        )}
        <ConditionChips name={name} />
      </div>
      <Button
        kind="quiet"
        label={`Add a condition to ${name}`}
        title="Add a condition"
        {...forms.opener(name)}
      >
        +
      </Button>
      {aiming.targets.includes(fighter) && (
        <Button
          kind="tag"
          label={`Target ${name}`}
          pressed={isTarget}
          onClick={() => aiming.pick(name)}
        >
          Target
        </Button>
      )}
      {adding && <ConditionForm name={name} form={adding} />}
    </li>
  );
}
