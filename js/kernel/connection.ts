/** Requests to Python and their replies. The other end is widget/protocol.py. */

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
const DISCONNECTED: Problem = { message: "", field: "" };

export class Connection {
  health: Health = "ready";
  /** Called when `health` changes. */
  onHealth = (_health: Health) => {};
  /** Called with a refusal that answers no request, such as that of a linked trait. */
  onProblem = (_problem: Problem) => {};

  // Replies reach every view of the widget, so each view numbers its requests apart.
  #prefix = Math.random().toString(36).slice(2, 8);
  #count = 0;
  #pending = new Map<string, (reply: Reply<unknown>) => void>();
  #patience: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly model: Model) {
    model.on("msg:custom", this.#receive);
    model.on("comm_live_update", this.#checkComm);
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
      try {
        this.model.send({ id, name, args }, undefined, upload && [upload]);
      } catch {
        this.#disconnect();
      }
    });
  }

  close() {
    clearTimeout(this.#patience);
    this.model.off("msg:custom", this.#receive);
    this.model.off("comm_live_update", this.#checkComm);
  }

  #receive = (message: Incoming) => {
    if ("behind" in message) return setTimeout(() => this.request("catch_up"), CATCH_UP_MS);
    if (!message.id) return "error" in message && this.onProblem(message.error);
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

  // The model does not expose whether its comm lives, but a dead one throws.
  #checkComm = () => void this.request("catch_up");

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
