import type { ComponentChildren } from "preact";
import type { Commands } from "../kernel/hooks.ts";
import { useInitialFocus } from "../shell/focus.ts";
import { Button } from "./Button.tsx";
import { Form, ProblemNote } from "./fields.tsx";

interface Props {
  label: string;
  /** The text of its main button. */
  action: string;
  commands: Pick<Commands, "problem">;
  /** Closes the panel, unless the reply that it resolves to is a refusal. */
  onSubmit(): Promise<{ error?: unknown }>;
  onClose(): void;
  /** For a form that serves several times in a row. */
  staysOpen?: boolean;
  children: ComponentChildren;
}

/** A small form that opens in place, takes the focus, and gives it back. Escape closes it. */
export function Panel(props: Props) {
  const { label, action, commands, onSubmit, onClose, staysOpen, children } = props;
  return (
    <div
      ref={useInitialFocus<HTMLDivElement>()}
      class="wd-box"
      onKeyDown={(event) => event.key === "Escape" && onClose()}
    >
      <Form label={label} onSubmit={async () => (await onSubmit()).error || staysOpen || onClose()}>
        {children}
        <div class="wd-row">
          <Button kind="primary" submit once>{action}</Button>
          <Button onClick={onClose}>{staysOpen ? "Close" : "Cancel"}</Button>
        </div>
        <ProblemNote problem={commands.problem} />
      </Form>
    </div>
  );
}
