/** Sending a click to Python, and seeing that its refusal is read. */

import { useRef, useState } from "preact/hooks";
import type { CommandName, Refused } from "./clicks.ts";
import { type Args, DISCONNECTED, type Reply, type ResultOf } from "./connection.ts";
import { useConnection } from "./hooks.ts";
import type { Draft, Play } from "./messages.ts";

export interface Commands {
  /** Sends at once, whatever else is under way, so that no click is lost. */
  run<Name extends CommandName>(
    name: Name,
    args: Args<Name>,
    upload?: ArrayBuffer,
  ): Promise<Reply<ResultOf<Name>>>;
  /** Why the latest command was refused. */
  problem?: Refused;
  refuse(refused: Refused): void;
  clear(): void;
  /** Whether a `Refusal` is on screen to show `problem`. */
  hasPlace: { current: boolean };
}

/** A refusal goes to its form if that is still there and nothing has been sent since. */
export function useCommands(): Commands {
  const connection = useConnection();
  const { clicks, model } = connection;
  const [problem, setProblem] = useState<Refused>();
  const hasPlace = useRef(false);
  const clear = () => setProblem(undefined);

  function refuse(refused: Refused) {
    if (!hasPlace.current) return clicks.refuse(refused);
    clicks.dismiss(refused);
    setProblem(refused);
  }

  const run: Commands["run"] = async (command, args, upload) => {
    const turn = ++clicks.sent;
    const replying = connection.request(command, args, upload);
    clear();
    const reply = await replying;
    clicks.answered++;
    if (reply.error === DISCONNECTED) clicks.lose(command);
    else if (reply.error) {
      const roller = "draft" in args ? (args.draft as Draft).character : null;
      const refused = { command, roller, ...reply.error };
      if (turn < clicks.sent) clicks.refuse(refused);
      else refuse(refused);
    } else {
      // Python then sends what it held back for the view's sake, and marimo reruns dependent cells.
      // Writing it after our own commands alone keeps such a cell that rolls from running for ever.
      model.set("_drawn", (model.get("_play") as Play).revision);
      model.save_changes();
    }
    return reply;
  };
  return { run, problem, refuse, clear, hasPlace };
}
