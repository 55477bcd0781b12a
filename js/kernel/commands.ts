/** Sending a click to Python, and seeing that its refusal is read. */

import { useRef, useState } from "preact/hooks";
import type { CommandName, Refused } from "./clicks.ts";
import { type Args, DISCONNECTED, type Reply, type ResultOf } from "./connection.ts";
import { useConnection } from "./hooks.ts";
import type { Draft, Play } from "./messages.ts";

type Run = <Name extends CommandName>(
  name: Name,
  args: Args<Name>,
  upload?: ArrayBuffer,
) => Promise<Reply<ResultOf<Name>>>;

export interface Commands {
  /** Sends a click without waiting for the replies to earlier ones, so that none is lost. */
  run: Run;
  /** For one click that takes several requests. Later clicks wait, to keep their order. */
  converse<Done>(talk: (run: Run) => Promise<Done>): Promise<Done>;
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

  /** Counts a click, and returns the way to send its requests. */
  function click(): Run {
    const turn = ++clicks.sent;
    clear();
    return async (command, args, upload) => {
      const reply = await connection.request(command, args, upload);
      if (reply.error === DISCONNECTED) clicks.lose(command);
      else if (reply.error) {
        const refused = { command, roller: rollerOf(args), ...reply.error };
        if (turn < clicks.sent) clicks.refuse(refused);
        else refuse(refused);
      } else {
        // Python then sends what it held back for the view's sake, and marimo reruns its cells.
        // Writing it after our own commands alone keeps a cell that rolls from running for ever.
        model.set("_drawn", (model.get("_play") as Play).revision);
        model.save_changes();
      }
      return reply;
    };
  }

  const answered = () => void clicks.answered++;

  const converse: Commands["converse"] = (talk) => {
    const send = click();
    return clicks.inTurn(() => talk(send)).finally(answered);
  };

  const run: Run = async (...request) => {
    const send = click();
    const { reply } = await clicks.inTurn(() => Promise.resolve({ reply: send(...request) }));
    return reply.finally(answered);
  };

  return { run, converse, problem, refuse, clear, hasPlace };
}

export const rollerOf = (args: object) => "draft" in args ? (args.draft as Draft).character : null;
