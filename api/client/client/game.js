// This class is one open game. It joins the store, the reader, the stream and the queue behind the public methods.

import { changesNothing, describePlay, describePost, describeSend, describeUndo } from "./commands.js";
import { Connection } from "./connection.js";
import { Queue } from "./queue.js";
import { Reader } from "./reader.js";
import { hasStatus } from "./refusal.js";
import { Store } from "./store.js";
import { Stream } from "./stream.js";

/** @import { GameParts, Kind, Options, SendOptions, State } from "../client.js" */
/** @import { Command } from "./commands.js" */

const FIRST_CONNECTION_MS = 2000;

/**
 * The methods are arrow functions, so that each can be handed to a framework without its game.
 * @implements {GameParts}
 */
export class Game {
  #connection;
  #store;
  #reader;
  #stream;
  #queue;

  /**
   * @param {string | URL} url
   * @param {string} path
   * @param {Kind} kind
   * @param {State} state
   * @param {Options} options
   */
  constructor(url, path, kind, state, options) {
    this.id = state.id;
    this.kind = kind;
    this.token = options.token;
    this.#connection = new Connection(url, path, options);
    this.#store = new Store(state, () => this.#startLoadingCards());
    this.#reader = new Reader(this.#connection, this.#store, (version) => this.#forgetAfter(version));
    this.#stream = new Stream(this.#connection, this.#store, this.#reader, options.silence);
    this.#queue = new Queue(this.#connection, this.#store, this.#reader, this.close);
    options.signal?.addEventListener("abort", this.close, { signal: this.#connection.signal });
  }

  /**
   * Reads a new game's passages, and gives its stream a moment to connect.
   * @param {Game} game
   */
  static async start(game) {
    await game.#reader.start();
    game.#stream.follow().then(game.close);
    await game.#store.waitUntil(() => game.status === "live", FIRST_CONNECTION_MS);
  }

  get state() {
    return this.#store.snapshot.state;
  }

  get passages() {
    return this.#store.snapshot.passages;
  }

  get status() {
    return this.#store.snapshot.status;
  }

  get pending() {
    return this.#store.snapshot.pending;
  }

  get cards() {
    return this.#store.snapshot.cards;
  }

  /** @type {GameParts["snapshot"]} */
  snapshot = () => this.#store.snapshot;

  /** @type {GameParts["subscribe"]} */
  subscribe = (subscriber) => this.#store.subscribe(subscriber);

  /** @type {GameParts["onEntry"]} */
  onEntry = (listener) => this.#stream.onEntry(listener);

  /** @type {GameParts["play"]} */
  play = (action, values, options) => this.#add(() => describePlay(this.state, action, values ?? {}, options ?? {}));

  /** @type {GameParts["note"]} */
  note = (text, options) => this.#add(() => describePost("notes", { text, ...options }));

  /** @type {GameParts["roll"]} */
  roll = (expression, options) => this.#add(() => describePost("rolls", { expression, ...options }));

  /** @type {GameParts["oracle"]} */
  oracle = (slug, options) => this.#add(() => describePost(`oracles/${encodeURIComponent(slug)}`, { ...options }));

  /** @type {GameParts["undo"]} */
  undo = (options = {}) => this.#add(() => describeUndo(this.state, "undo", options));

  /** @type {GameParts["redo"]} */
  redo = (options = {}) => this.#add(() => describeUndo(this.state, "redo", options));

  /** @type {GameParts["send"]} */
  send = (method, path, body, options = {}) => {
    if (changesNothing(method, path)) return this.#sendWithoutQueue(method, path, body, options);
    return this.#add(() => describeSend(method, path, body, options));
  };

  /** @type {GameParts["loadCards"]} */
  loadCards = () => this.#reader.loadCards();

  /** @type {GameParts["earlier"]} */
  earlier = () => this.#reader.readEarlier();

  close = () => {
    this.#store.update({ status: "closed", pending: [] });
    this.#queue.close();
    this.#connection.close();
  };

  /**
   * Queues a command. This is not an async function, since a double press must get the very same promise.
   * @param {() => Command} describe
   */
  #add(describe) {
    try {
      return this.#queue.add(describe());
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /**
   * Sends a request that changes nothing, without waiting for the queue.
   * @param {string} method
   * @param {string} path
   * @param {object | null | undefined} body
   * @param {SendOptions} options
   */
  async #sendWithoutQueue(method, path, body, options) {
    const sendOnce = this.#connection.prepare(method, path, body, options);
    try {
      return await this.#connection.keepTrying(sendOnce, options);
    } catch (error) {
      if (hasStatus(error, [401])) this.close();
      if (hasStatus(error, [409, 412])) await this.#reader.catchUp().catch(() => {});
      throw error;
    }
  }

  #startLoadingCards() {
    // Nobody is waiting to hear of a failure. The next use of `cards`, or the next reconnection, tries again.
    this.loadCards().catch(() => {});
  }

  /** @param {number} version */
  #forgetAfter(version) {
    this.#queue.forgetAfter(version);
    this.#stream.rewindTo(version);
  }
}
