// A delivery takes one command to the server. It holds the command's tries, its guard against being late, and its
// promise.

import { IMPOSSIBLE_VERSION, requireVersion } from "./own-entries.js";
import { hasStatus, Refusal } from "./refusal.js";
import { makeId, wouldActTwice } from "./requests.js";
import { isTemporary } from "./retries.js";

/** @import { PendingCommand } from "../client.js" */
/** @import { Call, Command } from "./commands.js" */
/** @import { Connection } from "./connection.js" */
/** @import { OwnEntries } from "./own-entries.js" */
/** @import { Reader } from "./reader.js" */
/** @import { Store } from "./store.js" */
/**
 * @typedef {object} Context
 * @property {Connection} connection
 * @property {Store} store
 * @property {Reader} reader
 * @property {OwnEntries} ownEntries
 * @property {() => void} onChange A delivery calls this when what `pending` shows of it has changed.
 * @property {(delivery: Delivery) => void} onSettled
 * @property {() => void} onSeatGone
 */

export class Delivery {
  /** @type {PendingCommand} */
  pending;
  #command;
  #context;
  #call;
  #isCallComplete;
  #seenVersion;
  #isGuarded;
  #isLate;
  #mayHaveArrived = false;
  /** @type {{ result: unknown } | null} */
  #success = null;
  /** This aborts when the promise settles, which stops whatever is still under way. */
  #settling = new AbortController();
  /** @type {(result: unknown) => void} */
  #resolve = () => {};
  /** @type {(error: unknown) => void} */
  #reject = () => {};

  /**
   * @param {Command} command
   * @param {boolean} hasToWait
   * @param {Context} context
   */
  constructor(command, hasToWait, context) {
    const { call, options } = command;
    const { state, status } = context.store.parts;
    const id = options.id ?? makeId();
    // This throws now if the id is not a valid header value, since no retry could fix that.
    new Headers({ ...options.headers, "Idempotency-Key": id });
    this.#command = command;
    this.#context = context;
    this.#call = call;
    this.#isCallComplete = !command.completeCall;
    this.#seenVersion = options.version ?? state.version;
    this.#isGuarded = Boolean(command.isGuarded) || options.version != null;
    this.#isLate = hasToWait || status !== "live" || this.#seenVersion !== state.version;
    this.signature = command.signature;
    this.pending = {
      id,
      method: call?.method ?? "POST",
      path: call?.path ?? null,
      body: call?.body ?? null,
      tries: 0,
      cancel: () => this.stop(new Refusal(0, { code: "cancelled", detail: "The command was cancelled." })),
    };
    /** @type {Promise<any>} */
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    const { signal } = options;
    signal?.addEventListener("abort", () => this.stop(signal.reason), { signal: this.#settling.signal });
  }

  /** Sends the command, and settles its promise once the store shows the outcome. */
  async start() {
    const { connection, reader, ownEntries } = this.#context;
    const ignoresKey = this.#call !== null && wouldActTwice(this.#call.method, this.#call.path, {});
    const options = { ...this.#command.options, signal: this.#settling.signal, ignoresKey };
    let answer;
    try {
      answer = await connection.keepTrying(() => this.#tryOnce(), options);
    } catch (error) {
      await this.#fail(error);
      return;
    }
    this.#success = { result: this.#command.wantsWholeAnswer ? answer : answer?.entry };
    if (answer?.entry) {
      ownEntries.add(answer.entry.seq);
      await reader.showAnswer(answer.session ?? answer.campaign);
    }
    this.stop(null);
  }

  /**
   * Settles the promise now. It rejects with the reason, unless the server has already accepted the command.
   * @param {unknown} reason
   */
  stop(reason) {
    if (this.#settling.signal.aborted) return;
    this.#settling.abort();
    if (this.#success) {
      this.#resolve(this.#success.result);
    } else {
      if (this.#call && this.#mayHaveArrived) {
        this.#context.ownEntries.addUnanswered(this.#call, { ...this.#command.options, id: this.pending.id });
      }
      this.#reject(reason);
    }
    this.#context.onSettled(this);
  }

  /**
   * Makes the guard refuse this command if a restore has lost the version that its player saw.
   * @param {number} version
   */
  forgetAfter(version) {
    if (this.#seenVersion <= version) return;
    this.#seenVersion = IMPOSSIBLE_VERSION;
    this.#isLate = true;
  }

  async #tryOnce() {
    const { store, reader, ownEntries } = this.#context;
    const isLive = store.parts.status === "live";
    if (this.pending.tries > 0 || !isLive) this.#isLate = true;
    this.#show({ tries: this.pending.tries + 1 });
    // While the stream is down a backup may have been restored, and `If-Match` alone cannot tell.
    if (this.#isGuarded && !isLive) await reader.catchUp();
    const call = await this.#completeCall();
    if (!this.#isGuarded || !this.#isLate) return this.#send(call, {});

    const expected = ownEntries.expectVersion(this.#seenVersion);
    try {
      return await this.#send(call, requireVersion(expected));
    } catch (error) {
      if (!hasStatus(error, [412])) throw error;
      // The entry in the way may be that of a command that was cancelled after it had arrived.
      await ownEntries.checkUnanswered(this.#settling.signal);
      const corrected = ownEntries.expectVersion(this.#seenVersion);
      if (corrected === expected) throw error;
      return this.#send(call, requireVersion(corrected));
    }
  }

  /** Settles what is sent. That happens once, since every try under one key must be the same request. */
  async #completeCall() {
    const { store, reader, ownEntries } = this.#context;
    const { completeCall, options } = this.#command;
    if (this.#isCallComplete || !completeCall) return /** @type {Call} */ (this.#call);
    if (!this.#call) {
      await reader.catchUp();
      // A caller that names an action before it is listed has learned of the newer version some other way.
      if (!this.#isLate && options.version == null) this.#seenVersion = store.parts.state.version;
    }
    const { state } = store.parts;
    const onlyOwnEntries = state.version === ownEntries.expectVersion(this.#seenVersion);
    const call = completeCall(state, onlyOwnEntries);
    this.#call = call;
    this.#isCallComplete = true;
    this.#show({ method: call.method, path: call.path, body: call.body });
    return call;
  }

  /**
   * @param {Call} call
   * @param {Record<string, string>} guardHeaders
   */
  async #send(call, guardHeaders) {
    const { signal } = this.#settling;
    signal.throwIfAborted();
    const headers = { ...guardHeaders, ...this.#command.options.headers };
    const options = { ...this.#command.options, id: this.pending.id, headers, signal };
    const sendOnce = this.#context.connection.prepare(call.method, call.path, call.body, options);
    this.#mayHaveArrived = true;
    try {
      return await sendOnce();
    } catch (error) {
      if (!isTemporary(error)) this.#mayHaveArrived = false;
      throw error;
    }
  }

  /** @param {unknown} error */
  async #fail(error) {
    const { connection, reader, onSeatGone } = this.#context;
    if (!(error instanceof Refusal)) {
      this.stop(error);
      return;
    }
    if (hasStatus(error, [409, 412]) && error.code !== "not-listed") {
      // The refusal stands, whether or not the game can be read.
      await connection.keepTrying(() => reader.catchUp(), { signal: this.#settling.signal }).catch(() => {});
    }
    this.stop(new Refusal(error.status, error.problem, this.#call?.inputs));
    if (error.status === 401) onSeatGone();
  }

  /** @param {Partial<PendingCommand>} changes */
  #show(changes) {
    this.pending = { ...this.pending, ...changes };
    this.#context.onChange();
  }
}
