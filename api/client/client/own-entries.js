// This module remembers which entries this client's own commands made. A late command may pass those, and no others.

import { isTemporary } from "./retries.js";

/** @import { SendOptions } from "../client.js" */
/** @import { Call } from "./commands.js" */
/** @import { Connection } from "./connection.js" */

/** No game is ever at this version, so a command that requires it is either replayed or refused. */
export const IMPOSSIBLE_VERSION = 0;
const MAX_UNANSWERED = 20;

export class OwnEntries {
  #connection;
  /** @type {Set<number>} */
  #seqs = new Set();
  /**
   * These commands were sent and then given up, so each may have arrived.
   * @type {{ call: Call, options: SendOptions }[]}
   */
  #unanswered = [];

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /** @param {number} seq */
  add(seq) {
    this.#seqs.add(seq);
  }

  /**
   * @param {Call} call
   * @param {SendOptions} options
   */
  addUnanswered(call, options) {
    // The token routes ignore `If-Match`, and erasing the game leaves no entry, so neither can be asked about.
    const isTokenRoute = /^\/?tokens\b/.test(call.path);
    const erasesGame = call.method === "DELETE" && /^\/?(\?|$)/.test(call.path);
    if (isTokenRoute || erasesGame) return;
    this.#unanswered = [...this.#unanswered, { call, options }].slice(-MAX_UNANSWERED);
  }

  /**
   * Returns the version that the game is at if, since the one seen, only this client has added to it.
   * @param {number} seenVersion
   */
  expectVersion(seenVersion) {
    let version = seenVersion;
    while (this.#seqs.has(version + 1)) version++;
    return version;
  }

  /**
   * Asks the server which of the unanswered commands had arrived. Asking cannot make one take effect.
   * @param {AbortSignal} signal
   */
  async checkUnanswered(signal) {
    for (const unanswered of this.#unanswered) {
      const { call, options } = unanswered;
      const headers = { ...options.headers, ...requireVersion(IMPOSSIBLE_VERSION) };
      const sendOnce = this.#connection.prepare(call.method, call.path, call.body, { ...options, headers, signal });
      try {
        const answer = await sendOnce();
        if (answer?.entry) this.add(answer.entry.seq);
      } catch (error) {
        if (isTemporary(error)) throw error;
      }
      this.#unanswered = this.#unanswered.filter((each) => each !== unanswered);
    }
  }

  /**
   * Forgets the entries that a restore has lost, since others may take their numbers.
   * @param {number} version
   */
  forgetAfter(version) {
    this.#seqs = new Set([...this.#seqs].filter((seq) => seq <= version));
  }
}

/**
 * Returns the header that lets a command through only at this version.
 * @param {number} version
 */
export function requireVersion(version) {
  return { "If-Match": `"${version}"` };
}
