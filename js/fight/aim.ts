/** Whom the next roll is against, and the checks that fighters are in the habit of making. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useFight, usePlay, useQuery } from "../kernel/hooks.ts";
import type { Draft, Habits } from "../kernel/messages.ts";
import { isSame } from "../kernel/same.ts";

export type Aiming = ReturnType<typeof useAim>;

interface Picked {
  target: string;
  /** One who is out already may be picked, to finish them off. */
  wasOut: boolean;
  /** As it was typed, if it is not the habitual one. */
  defence?: string;
}

/** Once rolled against, a target stays for more of the same, until they are out. */
export function useAim({ character, check }: Draft, canAim: boolean) {
  const fight = useFight();
  const [habits, setHabits] = useState<Record<string, Habits | undefined>>();
  const [picked, setPicked] = useState<Picked>();
  const targets = canAim && fight ? fight.order.filter(({ name }) => name !== character) : [];
  const fighter = targets.find(({ name }) => name === picked?.target);
  const use = JSON.stringify([character, check]);
  // Who has rolled what against which pick. As state, it would draw the order again at each roll.
  const used = useRef<{ picked?: Picked; use?: string }>({});
  const hasFallen = !!fighter?.is_out && !picked?.wasOut;
  const isSpent = hasFallen ||
    (!!picked && used.current.picked === picked && used.current.use !== use);
  const target = fighter && !isSpent ? fighter.name : "";
  useLayoutEffect(() => void (isSpent && setPicked(undefined)), [isSpent]);
  return {
    targets,
    target,
    defence: target && (picked!.defence ?? habits?.[target]?.defence ?? ""),
    habits,
    setHabits,
    pick(target: string) {
      const wasOut = targets.some(({ name, is_out }) => name === target && is_out);
      setPicked(target ? { target, wasOut } : undefined);
    },
    setDefence: (defence: string) => setPicked(picked && { ...picked, defence }),
    setUsed: (isUsed: boolean) => void (used.current = isUsed ? { picked, use } : {}),
  };
}

/** Asks for the habits after every step. It draws nothing, so a click does not wait for it. */
export function HabitsFollower({ aiming }: { aiming: Aiming }) {
  const { data } = useQuery("habits", {}, usePlay().revision);
  useLayoutEffect(() => {
    if (data && !isSame(data, aiming.habits)) aiming.setHabits(data);
  }, [data]);
  return null;
}

interface Form {
  character: string | null;
  check: string;
  /** The check that a new widget starts with. */
  usualCheck: string;
  setCharacter(name: string): void;
  setCheck(check: string): void;
}

/** Hands the form to each fighter in turn. One fighter's attack gives way to the next one's. */
export function useTurns({ habits, pick }: Aiming, form: Form) {
  const { character, check } = form;
  const fight = useFight();
  const turn = fight?.turn && `${fight.round} ${fight.turn}`;
  const seen = useRef({ turn, character });
  const attackOf = (name: string | null) => fight && name && habits?.[name]?.attack;
  function arm(name: string | null) {
    const attack = attackOf(name);
    if (attack) form.setCheck(attack);
  }
  useLayoutEffect(() => {
    if (seen.current.turn === turn) return;
    seen.current.turn = turn;
    pick("");
    if (!fight?.turn) return;
    form.setCharacter(fight.turn);
    arm(fight.turn);
  }, [turn]);
  useLayoutEffect(() => {
    if ([attackOf(seen.current.character), form.usualCheck].includes(check)) arm(character);
    seen.current.character = character;
  }, [character, !habits]);
}
