import { useEffect, useRef, useState } from "preact/hooks";
import { Field, textInput, type TextProps } from "./fields.tsx";

export interface Suggestion {
  label: string;
  detail: string;
  /** The field's whole text once this is picked. */
  text: string;
}

type Mode = "closed" | "browsing" | "typing";

interface Props extends TextProps {
  /** What a click or an arrow key offers. */
  choices: Suggestion[];
  /** What is offered while typing. */
  completions?: Suggestion[];
  /** Shown after the text, such as the name of the difficulty that was typed. */
  suffix?: string;
  onBlur?(): void;
}

/** The one way to finish a word that is under way. A number is never taken for one. */
function onlyCompletion(text: string, [first, second]: Suggestion[]) {
  const isWhole = first && text.toLowerCase().endsWith(first.label.toLowerCase());
  return !second && !isWhole && /\p{L}$/u.test(text) && first;
}

/** A text field with a list to pick from. Enter submits the form, unless it has an entry to pick. */
export function Combobox({ choices, completions = [], ...props }: Props) {
  const [mode, setMode] = useState<Mode>("closed");
  const [marked, setMarked] = useState(-1);
  const list = useRef<HTMLUListElement>(null);
  const isCompleting = mode === "typing" && completions.length > 0;
  const suggestions = isCompleting ? completions : choices;
  const shown = isCompleting || (mode === "browsing" && choices.length > 0);

  useEffect(() => {
    list.current?.children[marked]?.scrollIntoView({ block: "nearest" });
  }, [marked]);

  function show(next: Mode) {
    setMode(next);
    setMarked(-1);
  }

  function pick(suggestion: Suggestion) {
    props.onInput(suggestion.text);
    show("closed");
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const suggestion = (shown && suggestions[marked]) ||
      (isCompleting && onlyCompletion(props.value, completions));
    if (step && suggestions.length) {
      event.preventDefault();
      if (!shown) setMode("browsing");
      setMarked((Math.max(marked + step, -1) + suggestions.length) % suggestions.length);
    } else if (suggestion && ["Enter", "Tab"].includes(event.key)) {
      if (event.key === "Enter") event.preventDefault();
      pick(suggestion);
    } else if (event.key === "Enter" || event.key === "Escape") {
      show("closed");
    }
  }

  return (
    <Field {...props}>
      {(id) => (
        <>
          <input
            {...textInput(id, props)}
            role="combobox"
            spellcheck={false}
            aria-haspopup={choices.length ? "listbox" : undefined}
            aria-autocomplete="list"
            aria-expanded={shown}
            aria-controls={shown ? `${id}-list` : undefined}
            aria-activedescendant={shown && marked >= 0 ? `${id}-${marked}` : undefined}
            onInput={(event) => {
              props.onInput(event.currentTarget.value);
              show("typing");
            }}
            onClick={() => show(shown ? "closed" : "browsing")}
            onBlur={() => {
              show("closed");
              props.onBlur?.();
            }}
            onKeyDown={onKeyDown}
          />
          {props.suffix && (
            <span class="wd-suffix wd-clip" aria-hidden>
              <span>{props.value}</span> · {props.suffix}
            </span>
          )}
          {shown && (
            <ul
              ref={list}
              id={`${id}-list`}
              class="wd-suggestions"
              role="listbox"
              aria-label="Suggestions"
              onMouseDown={(event) => event.preventDefault()} // Keeps the focus in the field.
            >
              {suggestions.map((suggestion, index) => (
                <li
                  key={index}
                  id={`${id}-${index}`}
                  role="option"
                  aria-selected={index === marked}
                  onClick={() => pick(suggestion)}
                >
                  <span class="wd-clip">{suggestion.label}</span>{" "}
                  <span class="wd-muted">{suggestion.detail}</span>
                </li>
              ))}
            </ul>
          )}
        </>
      )}
    </Field>
  );
}
