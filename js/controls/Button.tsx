import { type ComponentChildren, createContext } from "preact";
import { useContext, useState } from "preact/hooks";

/** True for a moment after the game has changed by surprise. */
export const SurpriseContext = createContext(false);

interface Props {
  children: ComponentChildren;
  /** If it returns a promise, the button waits for that before it takes another click. */
  onClick?: () => unknown;
  /** `primary` is a form's main action; `link` sits in running text; `quiet` has no border. */
  kind?: "plain" | "primary" | "link" | "quiet" | "chip" | "choice" | "tag" | "harm";
  /** Enter in its form presses it. With `onClick` too, the browser's slow submitting is skipped. */
  submit?: boolean;
  /** Unlike `disabled`, this keeps the focus on the button. */
  unavailable?: boolean;
  waiting?: boolean;
  /** It acts on the latest roll, step or game session, so it is unavailable during a surprise. */
  aimed?: boolean;
  /** Every click counts, as for two like dice. On any other button, a double click is one. */
  repeats?: boolean;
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
  const [isAwaited, setAwaited] = useState(false);
  const isUnavailable = (useContext(SurpriseContext) && props.aimed) || props.unavailable;
  const isWaiting = isAwaited || props.waiting;

  function onClick(event: MouseEvent) {
    const isIgnored = isUnavailable || isWaiting || (event.detail > 1 && !props.repeats);
    if (isIgnored || props.onClick) event.preventDefault();
    const outcome = isIgnored || props.onClick?.();
    if (outcome instanceof Promise && !props.repeats) {
      setAwaited(true);
      outcome.finally(() => setAwaited(false));
    }
  }

  return (
    <button
      type={props.submit ? "submit" : "button"}
      class={`wd-button wd-${props.kind ?? "plain"}${props.marked ? " wd-marked" : ""}`}
      aria-disabled={isUnavailable || isWaiting || undefined}
      aria-busy={isWaiting || undefined}
      aria-pressed={props.pressed}
      aria-expanded={props.expanded}
      aria-label={props.label}
      title={props.title}
      tabIndex={props.tabIndex}
      onClick={onClick}
    >
      {props.children}
    </button>
  );
}
