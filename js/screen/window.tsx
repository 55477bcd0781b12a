/** The players' window. This page draws into it, so it needs no server of its own. */

import { createContext, render } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../controls/Button.tsx";
import type { Connection } from "../kernel/connection.ts";
import { useConnection } from "../kernel/hooks.ts";
import type { Play, Screen as View } from "../kernel/messages.ts";
import { Screen } from "./Screen.tsx";

const TITLE = "Players' screen";
const LOOK_AGAIN_MS = 2000;
const SMALLEST_TYPE = 12;
const PAUSED = "Waiting for the GM…";
const BLOCKED = "This host or browser blocked the players' window. Allow pop-ups for this page, " +
  "or open the notebook in JupyterLab.";

interface Shared {
  popup: Window;
  /** The campaign that it shows. A widget that opens the same one takes the window over. */
  path: string;
  release?(): void;
}

// Each widget has its own copy of this module, and the window outlives them all.
const page = globalThis as { wilddieScreen?: Shared };

const pathOf = ({ model }: Connection) => (model.get("_play") as Play).path;

/** Sets the largest type in which all of it shows, since nobody scrolls a television. */
function fit(root: HTMLElement, { innerWidth, innerHeight }: Window) {
  let size = Math.max(Math.min(innerWidth / 52, innerHeight / 29), SMALLEST_TYPE);
  do root.style.setProperty("--wd-type", `${size}px`); while (
    root.offsetHeight > innerHeight + 1 && (size *= 0.94) >= SMALLEST_TYPE
  );
}

/** Has a window follow the game, until the function that this returns is called. */
function attach(popup: Window, connection: Connection, host: Element, onRelease: () => void) {
  const { model } = connection;
  const { document } = popup;
  page.wilddieScreen?.release?.();
  const shared: Shared = page.wilddieScreen = { popup, path: pathOf(connection), release };
  const root = Object.assign(document.createElement("main"), { className: "wilddie wd-screen" });
  const style = document.querySelector("style") ?? document.createElement("style");
  document.title = TITLE;
  document.documentElement.lang = "en";
  document.head.append(style);
  document.body.replaceChildren(root);
  document.body.style.margin = "0";

  let isAsked = false;
  function draw() {
    const view = isAsked && model.get("_screen") as View | null;
    document.documentElement.style.colorScheme = getComputedStyle(host).colorScheme;
    render(view ? <Screen view={view} /> : <h1>{PAUSED}</h1>, root);
    fit(root, popup);
  }
  function follow() {
    shared.path = pathOf(connection);
    if (host.isConnected) draw();
    // Another notebook may be playing the same file.
    if (shared.path && !connection.isCatchingUp) connection.catchUp();
  }
  const timer = popup.setInterval(follow, LOOK_AGAIN_MS);

  function release() {
    if (!shared.release) return;
    shared.release = undefined;
    popup.clearInterval(timer);
    model.off("change:_screen", draw);
    removeEventListener("pagehide", release);
    popup.removeEventListener("resize", draw);
    isAsked = false;
    draw();
    onRelease();
  }
  model.on("change:_screen", draw);
  addEventListener("pagehide", release);
  popup.addEventListener("resize", draw);
  popup.addEventListener("pagehide", release);
  draw();
  connection.request("open_screen", {}).then(({ result }) => {
    if (!result || !shared.release) return;
    style.textContent = result;
    isAsked = true;
    draw();
  });
  return release;
}

export function useScreenState(root: { current: Element | null }) {
  const connection = useConnection();
  const [attached, setAttached] = useState<{ release(): void }>();
  function show(popup: Window) {
    setAttached({
      release: attach(popup, connection, root.current!, () => setAttached(undefined)),
    });
  }
  useEffect(() => attached?.release, [attached]);
  useEffect(() => {
    const { popup, path, release } = page.wilddieScreen ?? {};
    if (popup && !popup.closed && !release && path && path === pathOf(connection)) show(popup);
  }, []);

  function open() {
    let popup;
    try {
      popup = globalThis.open("", "wilddie-screen", "popup,width=1280,height=720");
      show(popup!);
      popup!.focus();
    } catch {
      // There is no window, or a sandbox keeps this page from writing to it.
      popup?.close();
      connection.onProblem({ message: BLOCKED, field: "" });
    }
  }
  return useMemo(() => ({ isOpen: !!attached, open }), [attached]);
}

export const ScreenContext = createContext<ReturnType<typeof useScreenState> | null>(null);

export const useScreen = () => useContext(ScreenContext)!;

export function ScreenButton({ kind }: { kind?: "link" }) {
  return (
    <Button
      kind={kind}
      title="A window to drag to a television, or share in a call"
      onClick={useScreen().open}
    >
      {TITLE}
    </Button>
  );
}
