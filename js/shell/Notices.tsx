import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import { ProblemNote } from "../controls/fields.tsx";
import type { Health } from "../kernel/connection.ts";
import { useConnection, useStep } from "../kernel/hooks.ts";
import type { Problem } from "../kernel/messages.ts";

const HEALTH_NOTES: Record<Health, string> = {
  ready: "",
  waiting:
    "Waiting for the kernel. Your clicks count when it is free. If it is idle, run the cell again.",
  disconnected: "Disconnected: run the cell again.",
};

/** All that is wrong, and belongs to no form. */
export function Notices({ health, warning }: { health: Health; warning: string }) {
  const connection = useConnection();
  const { clicks } = connection;
  const [notices, setNotices] = useState(clicks.notices);
  const [problem, setProblem] = useState<Problem>();
  clicks.onChange = () => setNotices(clicks.notices);
  connection.onProblem = setProblem;
  useStep(() => setProblem(undefined));

  // The control that was refused may be a screen further down.
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current?.closest(".wilddie:focus-within")) {
      box.current.scrollIntoView({ block: "nearest" });
    }
  }, [notices.join()]);

  const lines = [HEALTH_NOTES[health], ...notices].filter(Boolean);
  return (
    <>
      {lines.length > 0 && (
        <div ref={notices.length ? box : undefined} class="wd-problem wd-row wd-spread">
          <div role="alert">{lines.map((line) => <p key={line}>{line}</p>)}</div>
          {notices.length > 0 && (
            <Button
              kind="link"
              onClick={() => clicks.dismiss()}
            >
              Got it
            </Button>
          )}
        </div>
      )}
      <ProblemNote problem={{ message: warning, field: "" }} />
      <ProblemNote problem={problem} />
    </>
  );
}
