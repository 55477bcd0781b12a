/** Keeps the keyboard inside the widget. */

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Without this, `d d` on a focused button deletes the cell. Ctrl and Cmd still reach the host. */
export function keepKeysFromHost(event: KeyboardEvent) {
  if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
}

const hasLostFocus = ({ ownerDocument: page }: Element) => page.activeElement === page.body;

/**
 * Removing the focused control drops the focus to the page. This gives it to the nearest place
 * still standing that has `tabindex="-1"`, from where Tab goes on. Returns a ref for the root.
 */
export function useFocusRescue() {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const root = ref.current!;
    let path: HTMLElement[] = [];
    root.addEventListener("focusin", (event) => path = event.composedPath() as HTMLElement[]);
    // Chromium reports a removal as a focusout too, but the control is gone a moment later.
    root.addEventListener("focusout", () => {
      const left = path;
      setTimeout(() => path === left && left[0]?.isConnected && (path = []));
    });
    const observer = new MutationObserver(() => {
      if (!path[0] || path[0].isConnected || !hasLostFocus(root)) return;
      path.find((place) => place.isConnected && place.getAttribute?.("tabindex") === "-1")
        ?.focus({ preventScroll: true });
    });
    observer.observe(root, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return ref;
}

/** A ref for a form that has just opened: it takes the focus, and returns it when it closes. */
export function useInitialFocus<Kind extends HTMLElement>() {
  const ref = useRef<Kind>(null);
  useLayoutEffect(() => {
    const form = ref.current!;
    const page = form.getRootNode() as Document | ShadowRoot;
    const opener = page.activeElement as HTMLElement | null;
    // One that comes back with its tab leaves the focus among the tabs.
    if (opener?.role === "tab") return;
    form.querySelector<HTMLElement>("input,textarea,select,button")?.focus();
    return () => {
      if (form.contains(page.activeElement) || hasLostFocus(form)) opener?.focus();
    };
  }, []);
  return ref;
}

/** A key handler for a row of buttons that is one tab stop: arrows pick and focus another. */
export function arrowKeys(onPick: (index: number) => void) {
  return (event: KeyboardEvent) => {
    const buttons = [...(event.currentTarget as HTMLElement).children] as HTMLElement[];
    const at = buttons.indexOf(event.target as HTMLElement);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + buttons.length) % buttons.length;
    onPick(index);
    buttons[index]!.focus();
  };
}
