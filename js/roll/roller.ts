/** The state of the Roll tab's form. It lives in the shell, so it outlasts a visit to other tabs. */

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { SettingValue } from "../controls/SettingControl.tsx";
import { usePlayPart, useRules, useTrait } from "../kernel/hooks.ts";
import type { Draft } from "../kernel/messages.ts";
import { type Action, useThrowing } from "./throwing.ts";

export type Roller = ReturnType<typeof useRollerState>;

export const RollerContext = createContext<Roller | null>(null);

export const useRoller = () => useContext(RollerContext)!;

export function readDifficulty(text: string): Draft["difficulty"] {
  return /^\s*[+-]?\d{1,9}\s*$/.test(text) ? +text : text.trim() || null;
}

/** Half-typed text stays out of the trait, where a linked slider would refuse it. */
function useDifficulty() {
  const [trait, write] = useTrait("difficulty");
  const [text, setText] = useState(String(trait ?? ""));
  const value = readDifficulty(text);
  useLayoutEffect(() => {
    if (trait !== value) setText(String(trait ?? ""));
  }, [trait]);
  return {
    text,
    value,
    type(typed: string) {
      setText(typed);
      const read = readDifficulty(typed);
      if (typeof read === "number") write(read);
    },
    set(typed: string) {
      setText(typed);
      write(readDifficulty(typed));
    },
    commit: () => value !== trait && write(value),
  };
}

interface Opponent {
  id: number;
  name: string;
  total: number;
  /** The difficulty that comes back once the other side has rolled. */
  before: string;
}

/** The other side of an opposed check. The difficulty follows its total, for one roll. */
function useOpponent(difficulty: ReturnType<typeof useDifficulty>) {
  const [picked, setPicked] = useState<Opponent>();
  const opponent = picked?.total === difficulty.value ? picked : undefined;
  function oppose(id: number, total: number, name: string) {
    setPicked({ id, total, name, before: opponent?.before ?? difficulty.text });
    difficulty.type(String(total));
  }
  const present = usePlayPart(({ recent, group }) =>
    [...recent, ...group].find((line) => line.id === opponent?.id)?.total
  );
  useEffect(() => {
    if (opponent && typeof present === "number") oppose(opponent.id, present, opponent.name);
  }, [present]);
  function endOpposition() {
    setPicked(undefined);
    if (opponent) difficulty.set(opponent.before);
  }
  return { opponent, oppose, endOpposition };
}

/** The group form as it was last rolled. */
export interface Group {
  check: string;
  difficulty: string;
  label: string;
  counts: Record<string, string>;
}

export function useRollerState() {
  const rules = useRules();
  const [check, setCheck] = useTrait("check");
  const [character, setCharacter] = useTrait("character");
  const difficulty = useDifficulty();
  const [declared, setDeclared] = useState<Draft["declarations"]>({});
  const [label, setLabel] = useState("");
  const [realDice, setRealDice] = useState(false);
  const [group, setGroup] = useState<Group>();
  const throwing = useThrowing();
  const { opponent, oppose, endOpposition } = useOpponent(difficulty);

  useEffect(() => {
    setDeclared({});
    setGroup(undefined);
    throwing.cancel();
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

  // Faces that were entered for one pool must not end up in another.
  useLayoutEffect(() => {
    if (throwing.entry?.action.name === "roll") throwing.cancel();
  }, [check, character, JSON.stringify(declarations)]);

  /** A label and a spend belong to one roll; left standing, they would slip into the next. */
  function clearForNextRoll() {
    setLabel((present) => present === label ? "" : present);
    const spends = rules.declarations.filter(({ name, cost }) => cost && name in declarations);
    const undeclared = Object.fromEntries(spends.map(({ name, value }) => [name, value]));
    if (spends.length) setDeclared((present) => ({ ...present, ...undeclared }));
  }

  const action = (changes?: Partial<Draft>): Action => ({
    name: "roll",
    args: { draft: { ...draft, ...changes }, label, opposing: opponent?.id },
    onDone() {
      clearForNextRoll();
      endOpposition();
    },
  });

  return {
    draft,
    difficulty,
    label,
    realDice,
    throwing,
    action,
    clearForNextRoll,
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
      throwing.cancel();
    },
    roll(changes?: Partial<Draft>) {
      difficulty.commit();
      const { entry } = throwing;
      const entered = entry?.action.name === "roll" && !changes ? entry.thrown : [];
      throwing.start(action(changes), realDice ? entered : null);
    },
  };
}
