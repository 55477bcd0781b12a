/** Forms that open in place. The shell keeps them, so they outlast a visit to another tab. */

import { createContext } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";

interface Kept {
  name: string;
  /** Tells this opening from a later one, which a late reply must leave alone. */
  opening: symbol;
  edits: object;
  isWaiting: boolean;
}

export interface OpenForm extends Kept {
  change(changes: (kept: Kept) => Partial<Kept>): void;
  close(): void;
}

export const FormsContext = createContext<ReturnType<typeof useFormsState> | null>(null);

export function useFormsState() {
  const [forms, setForms] = useState<Record<string, Kept | undefined>>({});
  return useMemo(() => ({ forms, setForms }), [forms]);
}

/** A `place` where one of several forms can be open, by name. */
export function useForms<Name extends string>(place: string) {
  const { forms, setForms } = useContext(FormsContext)!;
  const kept = forms[place];
  const replace = (next: (kept: Kept) => Kept | undefined) =>
    setForms((all) => {
      const present = all[place];
      return present && present.opening === kept?.opening
        ? { ...all, [place]: next(present) }
        : all;
    });
  const open: OpenForm | undefined = kept && {
    ...kept,
    change: (changes) => replace((present) => ({ ...present, ...changes(present) })),
    close: () => replace(() => undefined),
  };
  return {
    open,
    named: (name: Name) => open?.name === name ? open : undefined,
    /** The properties of the button that opens and closes a form. */
    opener: (name: Name, edits = {}) => ({
      expanded: open?.name === name,
      onClick() {
        const fresh = { name, opening: Symbol(), edits, isWaiting: false };
        setForms((all) => ({ ...all, [place]: open?.name === name ? undefined : fresh }));
      },
    }),
  };
}

/** What the user has changed in a form. Any other field shows the game as it is by now. */
export function editsOf<Fields>(form: OpenForm) {
  const edit = (changes: Partial<Fields>) =>
    form.change(({ edits }) => ({ edits: { ...edits, ...changes } }));
  return [form.edits as Partial<Fields>, edit] as const;
}
