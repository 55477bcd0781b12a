/** Requests to Python and their replies. The other end is widget/protocol.py. */

import { Clicks } from "./clicks.ts";
import type { Behind, Envelope, Problem, Refusal, Requests, Success } from "./messages.ts";

/** The part of anywidget's model that we use. */
export interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(content: Envelope, callbacks?: unknown, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: (message: never) => void): void;
  off(event: string, listener: (message: never) => void): void;
}

export type RequestName = keyof Requests;
export type Args<Name extends RequestName> = Requests[Name]["args"];
export type ResultOf<Name extends RequestName> = Requests[Name]["result"];

export type Reply<Result> =
  | { result: Result; error?: undefined }
  | { result?: undefined; error: Problem };

export type Health = "ready" | "waiting" | "disconnected";

type Incoming = Success | Refusal | Behind;

const PATIENCE_MS = 1000;
const CATCH_UP_MS = 50;
export const DISCONNECTED: Problem = { message: "", field: "" };

export class Connection {
  readonly clicks = new Clicks();
  health: Health = "ready";
  /** Called when `health` changes. */
  onHealth = (_health: Health) => {};
  /** Called with a refusal that answers no request, such as that of a linked trait. */
  onProblem = (_problem: Problem) => {};

  // Replies reach every view of the widget, so each view numbers its requests apart.
  #prefix = Math.random().toString(36).slice(2, 8);
  #count = 0;
  #catchingUp = 0;
  #pending = new Map<string, (reply: Reply<unknown>) => void>();
  #patience: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly model: Model) {
    model.on("msg:custom", this.#receive);
    // The model does not expose whether its comm lives, but a dead one throws.
    model.on("comm_live_update", this.catchUp);
  }

  /** Always resolves: with the result, or with why there is none. */
  request<Name extends RequestName>(
    name: Name,
    args?: Args<Name>,
    upload?: ArrayBuffer,
  ): Promise<Reply<ResultOf<Name>>> {
    return new Promise((resolve) => {
      const id = `${this.#prefix}${++this.#count}`;
      this.#pending.set(id, resolve as (reply: Reply<unknown>) => void);
      if (this.#pending.size === 1) this.#startWaiting();
      this.#send({ id, name, args }, upload);
    });
  }

  /** Asks for the game as it is now. Nobody waits for that, so a busy kernel goes unmentioned. */
  catchUp = () => {
    this.#catchingUp++;
    this.#send({ id: `${this.#prefix}-`, name: "catch_up" });
  };

  get isCatchingUp() {
    return this.#catchingUp > 0;
  }

  close() {
    clearTimeout(this.#patience);
    this.model.off("msg:custom", this.#receive);
    this.model.off("comm_live_update", this.catchUp);
  }

  #receive = (message: Incoming) => {
    if ("behind" in message) return setTimeout(this.catchUp, CATCH_UP_MS);
    if (!message.id) return "error" in message && this.onProblem(message.error);
    if (message.id === `${this.#prefix}-`) return this.#catchingUp--;
    const resolve = this.#pending.get(message.id);
    if (!resolve) return;
    this.#pending.delete(message.id);
    this.#setHealth("ready");
    this.#startWaiting();
    resolve(message);
  };

  #startWaiting() {
    clearTimeout(this.#patience);
    if (this.#pending.size) {
      this.#patience = setTimeout(() => this.#setHealth("waiting"), PATIENCE_MS);
    }
  }

  #send(envelope: Envelope, upload?: ArrayBuffer) {
    try {
      this.model.send(envelope, undefined, upload && [upload]);
    } catch {
      this.#disconnect();
    }
  }

  #disconnect() {
    clearTimeout(this.#patience);
    this.#setHealth("disconnected");
    for (const resolve of this.#pending.values()) resolve({ error: DISCONNECTED });
    this.#pending.clear();
  }

  #setHealth(health: Health) {
    if (health !== this.health) this.onHealth(this.health = health);
  }
}
