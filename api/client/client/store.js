// The store holds the snapshot that a UI draws from, and its subscribers.

import { pause } from "./retries.js";

/** @import { Snapshot, State } from "../client.js" */

export class Store {
  /**
   * These are the snapshot's parts. Reading `cards` here does not load them.
   * @type {Snapshot}
   */
  parts;
  /** @type {Snapshot} */
  snapshot;
  /** @type {Set<() => void>} */
  #subscribers = new Set();
  #onCardsRead;

  /**
   * @param {State} state
   * @param {() => void} onCardsRead
   */
  constructor(state, onCardsRead) {
    this.#onCardsRead = onCardsRead;
    this.parts = { state, passages: [], status: "reconnecting", hasEarlier: false, pending: [], cards: [] };
    this.snapshot = this.#buildSnapshot();
  }

  /** @param {(snapshot: Snapshot) => void} subscriber */
  subscribe(subscriber) {
    const notify = () => subscriber(this.snapshot);
    this.#subscribers.add(notify);
    notify();
    return () => {
      this.#subscribers.delete(notify);
    };
  }

  /**
   * Makes a new snapshot, if anything differs. A part that reads the same keeps its identity.
   * @param {Partial<Snapshot>} changes
   */
  update(changes) {
    const old = this.parts;
    if (old.status === "closed") return;
    const parts = { ...old, ...changes };
    parts.state = keepIfEqual(old.state, parts.state);
    parts.passages = keepIfEqual(old.passages, parts.passages);
    parts.cards = keepIfEqual(old.cards, parts.cards);
    const names = /** @type {(keyof Snapshot)[]} */ (Object.keys(parts));
    if (names.every((name) => parts[name] === old[name])) return;
    this.parts = parts;
    this.snapshot = this.#buildSnapshot();
    callEach(this.#subscribers, undefined);
  }

  /**
   * Resolves when the condition holds after a change, when the game is closed, or after so long.
   * @param {() => boolean} condition
   * @param {number} milliseconds
   */
  async waitUntil(condition, milliseconds) {
    const met = new AbortController();
    const unsubscribe = this.subscribe(() => {
      if (condition() || this.parts.status === "closed") met.abort();
    });
    await pause(milliseconds, [met.signal]);
    unsubscribe();
  }

  /** @returns {Snapshot} */
  #buildSnapshot() {
    const { cards } = this.parts;
    const onCardsRead = this.#onCardsRead;
    return {
      ...this.parts,
      get cards() {
        onCardsRead();
        return cards;
      },
    };
  }
}

/**
 * @template Part
 * @param {Part} old
 * @param {Part} fresh
 */
function keepIfEqual(old, fresh) {
  if (old === fresh || JSON.stringify(old) === JSON.stringify(fresh)) return old;
  return fresh;
}

/**
 * Calls each listener. One listener's fault must not stop the others, or the stream.
 * @template Value
 * @param {Iterable<(value: Value) => void>} listeners
 * @param {Value} value
 */
export function callEach(listeners, value) {
  for (const listener of [...listeners]) {
    try {
      listener(value);
    } catch (error) {
      console.error(error);
    }
  }
}
