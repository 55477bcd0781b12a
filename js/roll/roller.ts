/** The state of the Roll tab's form. It lives in the shell, so it outlasts a visit to other tabs. */

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SettingValue } from "../controls/SettingControl.tsx";
import { useCommands } from "../kernel/commands.ts";
import type { Args } from "../kernel/connection.ts";
import { useRules, useTrait } from "../kernel/hooks.ts";
import type { Draft } from "../kernel/messages.ts";
import { isSame } from "../kernel/same.ts";
import { useDifficulty, useOpponent } from "./difficulty.ts";
import { type Action, useThrowing } from "./throwing.ts";

export type Roller = ReturnType<typeof useRollerState>;

export const RollerContext = createContext<Roller | null>(null);

export const useRoller = () => useContext(RollerContext)!;

/** The group form as it was last rolled. */
export interface Group {
  check: string;
  difficulty: string;
  label: string;
  counts: Record<string, string>;
  declarations: Draft["declarations"];
}

type RollArgs = Omit<Args<"roll">, "thrown">;

const poolOf = ({ check, character, declarations }: Draft) => [check, character, declarations];

/** `variant` is the one that the menu shows, under which the next roll is meant. */
export function useRollerState(variant: string) {
  const rules = useRules();
  const [check, setCheck] = useTrait("check");
  const [character, setCharacter] = useTrait("character");
  const difficulty = useDifficulty();
  const [declared, setDeclared] = useState<Draft["declarations"]>({});
  const [label, setLabel] = useState("");
  const [realDice, setRealDice] = useState(false);
  const [group, setGroup] = useState<Group>();
  const commands = useCommands();
  const throwing = useThrowing(commands);
  const { opponent, oppose, endOpposition } = useOpponent(difficulty);

  function cancel() {
    throwing.leave({ cancel: true });
    commands.clear();
  }

  useLayoutEffect(() => {
    setDeclared({});
    setGroup(undefined);
    endOpposition();
    throwing.leave();
  }, [rules.name]);

  const declarations = Object.fromEntries(
    rules.declarations
      .filter(({ name, value }) => name in declared && declared[name] !== value)
      .map(({ name }) => [name, declared[name]!]),
  );
  const draft: Draft = {
    check,
    difficulty: rules.uses_goal ? null : difficulty.value,
    character,
    declarations,
  };

  const args: RollArgs = { variant, draft, label, opposing: opponent?.seen };

  // Faces that were entered for one pool must not end up in another. While Python has yet to
  // answer, they may be a whole roll, so any change to the form is meant for the next.
  useLayoutEffect(() => {
    const begun = throwing.underWay();
    const was = begun?.name === "roll" ? begun.args : undefined;
    const stands = throwing.isBusy()
      ? isSame(was, args)
      : begun && (!was || isSame(poolOf(was.draft), poolOf(draft)));
    if (stands) return;
    if (isSame(was?.draft.declarations, declarations)) throwing.settle();
    throwing.leave();
  }, [JSON.stringify(args)]);

  const spends = rules.declarations.filter(({ name, cost }) => cost && name in declarations);

  /** A label, a spend and an opponent belong to one roll, and must not slip into the next. */
  function clearForNextRoll() {
    setLabel((present) => present === label ? "" : present);
    const undeclared = Object.fromEntries(spends.map(({ name, value }) => [name, value]));
    if (spends.length) setDeclared((present) => ({ ...present, ...undeclared }));
    if (opponent) endOpposition();
  }

  /** Gives a roll that was refused its settings back, so that it can be mended. */
  function restore() {
    setLabel((present) => present || label);
    const redeclared = Object.fromEntries(spends.map(({ name }) => [name, declarations[name]!]));
    setDeclared((present) => ({ ...present, ...redeclared }));
    if (opponent) present.current.oppose(opponent);
  }

  const action = (sent = args): Action => ({ name: "roll", args: sent, onDone: clearForNextRoll });

  const rolls = useRef(0);
  const present = useRef({ character, oppose });
  present.current = { character, oppose };

  async function rollByComputer(sent: RollArgs) {
    const turn = ++rolls.current;
    const replying = commands.run("roll", sent);
    throwing.leave();
    clearForNextRoll();
    const { error } = await replying;
    const hasMovedOn = turn < rolls.current || present.current.character !== sent.draft.character;
    if (error && !hasMovedOn && sent === args) restore();
  }

  function roll(sent = args) {
    difficulty.commit();
    if (!realDice) return void rollByComputer(sent);
    const isBegun = throwing.underWay()?.name === "roll" && sent === args;
    if (isBegun && throwing.isBusy()) return;
    throwing.settle();
    throwing.start(action(sent), isBegun ? throwing.entry?.thrown : []);
  }

  /** From a sheet, where the form is out of sight, so without its label and declarations. */
  function rollTrait(character: string, check: string) {
    setCharacter(character);
    setCheck(check);
    setLabel("");
    setDeclared({});
    roll({ ...args, label: "", draft: { ...draft, character, check, declarations: {} } });
  }

  return {
    variant,
    draft,
    difficulty,
    label,
    realDice,
    commands,
    throwing,
    action,
    cancel,
    setCheck,
    setCharacter,
    setLabel,
    opponent,
    oppose,
    group,
    setGroup,
    declare: (name: string, value: SettingValue) => setDeclared({ ...declared, [name]: value }),
    setRealDice(real: boolean) {
      setRealDice(real);
      throwing.settle();
      throwing.leave();
      commands.clear();
    },
    roll,
    rollTrait,
  };
}
