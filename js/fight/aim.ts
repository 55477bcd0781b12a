/** Whom the next roll is against, and the checks that fighters are in the habit of making. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useFight, usePlay, useQuery } from "../kernel/hooks.ts";
import type { Habits } from "../kernel/messages.ts";
import { isSame } from "../kernel/same.ts";

export type Aiming = ReturnType<typeof useAim>;

/** A target is for one roll. Its defence is the habitual one, until another is typed. */
export function useAim(character: string | null, canAim: boolean) {
  const fight = useFight();
  const [habits, setHabits] = useState<Record<string, Habits | undefined>>();
  const [picked, setPicked] = useState<{ target: string; defence?: string }>();
  const targets = canAim && fight ? fight.order.filter(({ name }) => name !== character) : [];
  const target = targets.some(({ name }) => name === picked?.target) ? picked!.target : "";
  return {
    targets,
    target,
    defence: target && (picked!.defence ?? habits?.[target]?.defence ?? ""),
    habits,
    setHabits,
    pick: (target: string) => setPicked(target ? { target } : undefined),
    setDefence: (defence: string) => setPicked({ target, defence }),
    end: () => setPicked((now) => now === picked ? undefined : now),
    /** Comes back to this pick, whose roll was refused. */
    resume: () => setPicked((now) => now ?? picked),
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
  /** Whether the check is still the one that a new widget starts with. */
  isUntouched: boolean;
  setCharacter(name: string): void;
  setCheck(check: string): void;
}

/** Hands the form to each fighter in turn, with the attack that they made last. */
export function useTurns({ habits, pick }: Aiming, form: Form) {
  const fight = useFight();
  const turn = fight?.turn && `${fight.round} ${fight.turn}`;
  const seen = useRef(turn);
  function arm(name: string | null) {
    const attack = name && habits?.[name]?.attack;
    if (attack) form.setCheck(attack);
  }
  useLayoutEffect(() => {
    if (seen.current === turn) return;
    seen.current = turn;
    pick("");
    if (!fight?.turn) return;
    form.setCharacter(fight.turn);
    arm(fight.turn);
  }, [turn]);
  useLayoutEffect(() => void (form.isUntouched && arm(form.character)), [!habits]);
}
