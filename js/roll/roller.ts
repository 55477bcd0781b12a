/** The state of the Roll tab's form. It lives in the shell, so it outlasts a visit to other tabs. */

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAim, useTurns } from "../fight/aim.ts";
import { useCommands } from "../kernel/commands.ts";
import type { Args } from "../kernel/connection.ts";
import { useRules, useTrait } from "../kernel/hooks.ts";
import type { Draft, OtherForm } from "../kernel/messages.ts";
import { isSame } from "../kernel/same.ts";
import { useCheckForm } from "./checkForm.ts";
import { useDetour } from "./detour.ts";
import { useSecrecy } from "./secrecy.ts";
import { type Action, useThrowing } from "./throwing.ts";

export type Roller = ReturnType<typeof useRollerState>;

export const RollerContext = createContext<Roller | null>(null);

export const useRoller = () => useContext(RollerContext)!;

type RollArgs = Omit<Args<"roll">, "thrown">;

const poolOf = ({ difficulty: _, aim, ...pool }: Draft) => [pool, aim?.target, aim?.check];

/** `variant` is the one that the menu shows, which must still be in play at the next roll. */
export function useRollerState(variant: string) {
  const [character, setCharacter] = useTrait("character");
  const [label, setLabel] = useState("");
  const [realDice, setRealDice] = useState(false);
  /** Whether the next round has its own initiative, if that is not as this one had. */
  const [rollsAnew, setRollsAnew] = useState<boolean>();
  const commands = useCommands();
  const throwing = useThrowing(commands);
  const inPlay = useCheckForm(useRules(), { character }, useTrait("check"), useTrait("difficulty"));
  const detour = useDetour(inPlay, commands);
  const form = detour.shown;
  const { rules, opponent, setDeclared } = form;
  const aiming = useAim(form.draft, rules.has_difficulty && !opponent);
  const { target, defence } = aiming;
  const secrecy = useSecrecy(aiming.habits);
  const [withConditions, setWithConditions] = useState(true);
  const draft: Draft = {
    ...form.draft,
    ...target && { aim: { target, check: defence, hidden: secrecy.hides(target) } },
    ...!withConditions && { with_conditions: false },
  };
  const { declarations } = draft;

  function cancel() {
    throwing.leave({ cancel: true });
    commands.clear();
  }

  useLayoutEffect(() => {
    inPlay.reset();
    detour.end();
    throwing.leave();
  }, [inPlay.rules.name]);

  const hidden = secrecy.hides(character);
  const args: RollArgs = { variant, draft, label, hidden, opposing: opponent?.seen };

  // Faces that were entered for one pool must not end up in another. While Python has yet to
  // answer, they may be a whole roll, so any change to the form is meant for the next.
  useLayoutEffect(() => {
    const begun = throwing.underWay();
    const was = begun?.name === "roll" ? begun.args : undefined;
    const stands = throwing.isBusy()
      ? isSame(was, args)
      : begun && (!was || isSame(poolOf(was.draft), poolOf(draft)));
    // Initiative is not the form's roll, though it may pass the form to another fighter.
    if (stands || begun?.name === "roll_initiative") return;
    if (isSame(was?.draft.declarations, declarations)) throwing.settle();
    throwing.leave();
  }, [JSON.stringify(args)]);

  const spends = rules.declarations.filter(({ name, cost }) => cost && name in declarations);

  /** A label, a spend, an opponent and the like are for one roll, not for the next. */
  function clearForNextRoll() {
    setLabel((present) => present === label ? "" : present);
    const undeclared = Object.fromEntries(spends.map(({ name, value }) => [name, value]));
    if (spends.length) setDeclared((present) => ({ ...present, ...undeclared }));
    if (opponent) form.endOpposition();
    if (opponent && opponent.id === inPlay.opponent?.id) inPlay.endOpposition();
    detour.end();
    aiming.setUsed(true);
    secrecy.afterRollBy(character);
    setWithConditions(true);
  }

  /** Gives a roll that was refused its settings back, so that it can be mended. */
  function restore() {
    setLabel((present) => present || label);
    const redeclared = Object.fromEntries(spends.map(({ name }) => [name, declarations[name]!]));
    setDeclared((present) => ({ ...present, ...redeclared }));
    detour.resume();
    aiming.setUsed(false);
    if (hidden) secrecy.setHidden(character, true);
    setWithConditions(withConditions);
    if (opponent) present.current[draft.under ? "detour" : "inPlay"].oppose(opponent);
  }

  const action = (sent = args): Action => ({ name: "roll", args: sent, onDone: clearForNextRoll });

  const rolls = useRef(0);
  const lastDeclared = useRef({});
  const present = useRef({ character, inPlay, detour: detour.form });
  present.current = { character, inPlay, detour: detour.form };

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
    form.difficulty.commit();
    lastDeclared.current = sent.draft.declarations;
    if (!realDice) return void rollByComputer(sent);
    const isBegun = throwing.underWay()?.name === "roll" && sent === args;
    if (isBegun && throwing.isBusy()) return;
    throwing.settle();
    throwing.start(action(sent), isBegun ? throwing.entry?.thrown : []);
  }

  /** From a sheet, where the form is out of sight: with no label, declaration or other rule. */
  function rollTrait(character: string, check: string) {
    detour.end();
    setCharacter(character);
    setLabel("");
    inPlay.setCheck(check);
    inPlay.setDeclared({});
    const draft = { ...inPlay.draft, character, check, declarations: {} };
    aiming.pick("");
    setWithConditions(true);
    roll({
      variant,
      draft,
      label: "",
      hidden: secrecy.hides(character),
      opposing: inPlay.opponent?.seen,
    });
  }

  /** Rolls the check under a rule that takes it. Real dice need that rule's form and pad. */
  function rollUnder(other: OtherForm) {
    if (realDice) return detour.open(other);
    const { rules, difficulty } = other;
    roll({ ...args, draft: { ...draft, difficulty, declarations: {}, under: rules.name } });
  }

  /** What was declared for one character's roll, such as being a minion, is not for another's. */
  function pickCharacter(name: string) {
    if (name !== character && isSame(declarations, lastDeclared.current)) setDeclared({});
    if (name !== character) setWithConditions(true);
    lastDeclared.current = {};
    setCharacter(name);
  }

  useTurns(aiming, {
    character,
    check: inPlay.draft.check,
    usualCheck: inPlay.rules.usual_check,
    setCharacter: pickCharacter,
    setCheck: inPlay.setCheck,
  });

  return {
    ...form,
    draft,
    aiming,
    secrecy,
    rollsAnew,
    setRollsAnew,
    withConditions,
    setWithConditions,
    inPlay,
    detour,
    variant,
    label,
    realDice,
    commands,
    throwing,
    action,
    cancel,
    setCharacter: pickCharacter,
    setLabel,
    setRealDice(real: boolean) {
      setRealDice(real);
      throwing.settle();
      throwing.leave();
      commands.clear();
    },
    roll,
    /** Makes a roll that is not the form's, with real dice if those are in use. */
    rollAside: (action: Action & { name: "roll_damage" | "roll_initiative" }, via = commands) =>
      realDice ? throwing.start(action) : via.run(action.name, action.args),
    rollTrait,
    rollUnder,
  };
}
