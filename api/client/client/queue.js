// The queue holds the commands that have no answer yet, and sends them in order, one at a time.

import { Delivery } from "./delivery.js";
import { OwnEntries } from "./own-entries.js";
import { Refusal } from "./refusal.js";

/** @import { Command } from "./commands.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Context } from "./delivery.js" */
/** @import { Reader } from "./reader.js" */
/** @import { Store } from "./store.js" */

export class Queue {
  /** @type {Delivery[]} */
  #deliveries = [];
  /** @type {Delivery | null} */
  #started = null;
  /** @type {Context} */
  #context;

  /**
   * @param {Connection} connection
   * @param {Store} store
   * @param {Reader} reader
   * @param {() => void} onSeatGone
   */
  constructor(connection, store, reader, onSeatGone) {
    this.#context = {
      connection,
      store,
      reader,
      ownEntries: new OwnEntries(connection),
      onChange: () => this.#show(),
      onSettled: (delivery) => this.#remove(delivery),
      onSeatGone,
    };
  }

  /**
   * Adds a command and returns its promise, or the promise of the pending command that it repeats.
   * @param {Command} command
   */
  add(command) {
    if (this.#context.store.parts.status === "closed") throw makeClosedRefusal();
    command.options.signal?.throwIfAborted();
    const first = this.#deliveries.find((delivery) => isRepeat(command, delivery));
    if (first) return first.promise;
    const delivery = new Delivery(command, this.#deliveries.length > 0, this.#context);
    this.#deliveries.push(delivery);
    this.#show();
    this.#startNext();
    return delivery.promise;
  }

  /**
   * Forgets the versions that a restore has lost.
   * @param {number} version
   */
  forgetAfter(version) {
    this.#context.ownEntries.forgetAfter(version);
    for (const delivery of this.#deliveries) delivery.forgetAfter(version);
  }

  close() {
    const deliveries = this.#deliveries;
    this.#deliveries = [];
    for (const delivery of deliveries) delivery.stop(makeClosedRefusal());
  }

  /** @param {Delivery} delivery */
  #remove(delivery) {
    this.#deliveries = this.#deliveries.filter((each) => each !== delivery);
    this.#show();
    // The next starts a moment later, so that a loop which cancels every command sends none of them.
    queueMicrotask(() => this.#startNext());
  }

  #startNext() {
    const next = this.#deliveries[0];
    if (!next || next === this.#started) return;
    this.#started = next;
    next.start();
  }

  #show() {
    const { store } = this.#context;
    const pending = this.#deliveries.map((delivery) => delivery.pending);
    const shown = store.parts.pending;
    const isSame = pending.length === shown.length && pending.every((each, place) => each === shown[place]);
    if (!isSame) store.update({ pending });
  }
}

/**
 * @param {Command} command
 * @param {Delivery} delivery
 */
function isRepeat(command, delivery) {
  if (command.options.id === delivery.pending.id) return true;
  return command.signature !== undefined && command.signature === delivery.signature;
}

function makeClosedRefusal() {
  return new Refusal(0, { code: "closed", detail: "The game was closed before this command was answered." });
}
