import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Commands } from "../kernel/commands.ts";
import { useConnection } from "../kernel/hooks.ts";
import { ProblemNote } from "./fields.tsx";

/** Shows a form's refusal. If the form goes before the user has stirred, the notices take it. */
export function Refusal({ commands }: { commands: Commands }) {
  const { clicks } = useConnection();
  const { problem, hasPlace, clear } = commands;
  const unread = useRef({ problem, inputs: 0 });
  unread.current = useMemo(() => ({ problem, inputs: clicks.inputs }), [problem]);
  useLayoutEffect(() => {
    hasPlace.current = true;
    return () => {
      hasPlace.current = false;
      const { problem, inputs } = unread.current;
      if (problem && inputs === clicks.inputs) clicks.refuse(problem);
      clear();
    };
  }, []);
  return <ProblemNote problem={problem} />;
}
