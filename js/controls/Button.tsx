import type { ComponentChildren } from "preact";

interface Props {
  children: ComponentChildren;
  onClick?: () => void;
  /** `primary` is a form's main action; `link` sits in running text; `quiet` has no border. */
  kind?: "plain" | "primary" | "link" | "quiet" | "chip" | "choice";
  /** Enter in its form presses it. With `onClick` too, the browser's slow submitting is skipped. */
  submit?: boolean;
  /** Unlike `disabled`, this keeps the focus on the button. */
  unavailable?: boolean;
  /** Ignores a double click's second half, which would land on whatever the first one brought. */
  once?: boolean;
  /** Outlines it, as the one that stands if none is pressed. */
  marked?: boolean;
  pressed?: boolean;
  expanded?: boolean;
  /** The accessible name, where the text is not enough. */
  label?: string;
  title?: string;
  tabIndex?: number;
}

export function Button(props: Props) {
  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={`wd-button wd-${props.kind ?? "plain"}${props.marked ? " wd-marked" : ""}`}
      aria-disabled={props.unavailable || undefined}
      aria-pressed={props.pressed}
      aria-expanded={props.expanded}
      aria-label={props.label}
      title={props.title}
      tabIndex={props.tabIndex}
      onClick={(event) => {
        const isIgnored = props.unavailable || (props.once && event.detail > 1);
        if (isIgnored || props.onClick) event.preventDefault();
        if (!isIgnored) props.onClick?.();
      }}
    >
      {props.children}
    </button>
  );
}
