// The reader keeps the store's state, passages and cards in step with the server.

import { findLastSharedVersion } from "./restores.js";

/** @import { Card, Entry, Passage, Schemas, State } from "../client.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Store } from "./store.js" */
/**
 * @typedef {object} GameEvent
 * @property {Entry} entry
 * @property {State} state
 * @property {Passage[] | null} passages
 * @property {number[]} dropped
 */

const PAGE_SIZE = 100;
const STREAM_LAG_MS = 500;
const CARD_CHANGING_KINDS = ["add-card", "edit-card", "remove-card", "erase"];

export class Reader {
  #connection;
  #store;
  #onRestore;
  /** The passages, and the cards if they are wanted, are known to show this version. */
  #shownVersion = 0;
  /** Once `readEarlier` has been called, this is the oldest seq to keep. Until then, only the latest page is kept. */
  #oldestKept = Infinity;
  #wantsCards = false;
  /** @type {Promise<void> | null} */
  #loadingCards = null;
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();

  /**
   * @param {Connection} connection
   * @param {Store} store
   * @param {(lastSharedVersion: number) => void} onRestore
   */
  constructor(connection, store, onRestore) {
    this.#connection = connection;
    this.#store = store;
    this.#onRestore = onRestore;
  }

  /** Reads the passages of a game that has just been opened. */
  start() {
    return this.#keepTrying(() => this.#readStory(this.#store.parts.state));
  }

  /** Makes one try at reading everything again. */
  readAgain() {
    return this.#runInOrder(() => this.#readGame({ evenIfUnchanged: true }));
  }

  /** Makes one try at reading the state. It reads the passages and cards too if the game has changed. */
  catchUp() {
    return this.#runInOrder(() => this.#readGame());
  }

  /**
   * Makes one try at showing an event of the stream.
   * @param {GameEvent} event
   */
  showEvent(event) {
    return this.#runInOrder(() => this.#showEvent(event));
  }

  /**
   * Resolves once the store shows the state that a command answered with.
   * The command has happened, so nothing that goes wrong here may look as if it had not.
   * @param {State} state
   */
  async showAnswer(state) {
    const isLive = () => this.#store.parts.status === "live";
    // Without the stream, the version shown may belong to a story that a restore has since replaced.
    const isShown = () => isLive() && this.#shownVersion >= state.version;
    await this.#store.waitUntil(() => isShown() || !isLive(), STREAM_LAG_MS);
    if (isShown()) return;
    try {
      await this.#keepTrying(async () => {
        if (!isShown()) await this.#readGame();
      });
    } catch {
      this.#store.update({ state: this.#chooseNewer(state) });
    }
  }

  readEarlier() {
    return this.#keepTrying(async () => {
      const shown = this.#store.parts;
      if (!shown.hasEarlier) return;
      const page = await this.#readPage(shown.passages[0]?.seq);
      const passages = [...page.items.reverse(), ...shown.passages];
      this.#oldestKept = passages[0]?.seq ?? 0;
      this.#store.update({ passages, hasEarlier: page.next_cursor != null });
    });
  }

  /** Loads the cards, unless that has been done. From then on they are kept live. */
  async loadCards() {
    this.#wantsCards = true;
    if (!this.#loadingCards) {
      this.#loadingCards = this.#keepTrying(async () => {
        const cards = await this.#readCards();
        this.#store.update({ cards });
      });
    }
    try {
      await this.#loadingCards;
    } catch (error) {
      this.#loadingCards = null;
      throw error;
    }
    return this.#store.parts.cards;
  }

  /**
   * Runs the work after all earlier work, so that an older answer never overwrites a newer one.
   * @param {() => Promise<void>} work
   */
  #runInOrder(work) {
    const task = this.#lastTask.then(work);
    this.#lastTask = task.catch(() => {});
    return task;
  }

  /**
   * Retries the work. Each try is queued separately, so that the waits between them hold nothing up.
   * @param {() => Promise<void>} work
   */
  #keepTrying(work) {
    return this.#connection.keepTrying(() => this.#runInOrder(work));
  }

  /** @param {{ evenIfUnchanged?: boolean }} options */
  async #readGame({ evenIfUnchanged = false } = {}) {
    /** @type {State} */
    const state = await this.#connection.read("");
    const restoredTo = await findLastSharedVersion(this.#connection, this.#store.parts.state, state);
    const hasChanged = restoredTo !== null || state.version > this.#shownVersion;
    if (hasChanged || evenIfUnchanged) await this.#readStory(state, restoredTo);
  }

  /**
   * Reads the passages and the cards, and shows them together with the state.
   * @param {State} state
   * @param {number | null} restoredTo If a restore has lost part of what is shown, this is the last version it kept.
   */
  async #readStory(state, restoredTo = null) {
    /** @type {Passage[]} */
    const passages = [];
    /** @type {number | null} */
    let before = null;
    do {
      const page = await this.#readPage(before);
      passages.unshift(...page.items.reverse());
      before = page.next_cursor;
    } while (before && (passages.length < PAGE_SIZE || before > this.#oldestKept));
    const cards = await this.#readCards();
    // This comes last, so that it covers every command that was made while the lost story was still shown.
    if (restoredTo !== null) this.#onRestore(restoredTo);
    this.#shownVersion = state.version;
    this.#store.update({ state, cards, ...this.#trim(passages, Boolean(before)) });
  }

  /**
   * @param {number | null | undefined} before
   * @returns {Promise<Schemas["PassageList"]>}
   */
  #readPage(before) {
    let path = `passages?order=desc&limit=${PAGE_SIZE}`;
    if (before) path += `&before=${before}`;
    return this.#connection.read(path);
  }

  /** @returns {Promise<readonly Card[]>} */
  async #readCards() {
    if (!this.#wantsCards) return this.#store.parts.cards;
    const dossier = await this.#connection.read("dossier");
    return dossier.items;
  }

  /** @param {GameEvent} event */
  async #showEvent({ entry, state, passages, dropped }) {
    if (entry.seq <= this.#shownVersion) return;
    if (!passages || entry.kind === "seat") return this.#readStory(this.#chooseNewer(state));
    const shown = this.#store.parts;
    const oldest = shown.hasEarlier ? shown.passages[0]?.seq : 0;
    const bySeq = new Map([...shown.passages, ...passages].map((passage) => [passage.seq, passage]));
    const kept = [...bySeq.values()].filter(({ seq }) => seq >= oldest && !dropped.includes(seq));
    if (shown.hasEarlier && kept.length < PAGE_SIZE) return this.#readStory(this.#chooseNewer(state));
    kept.sort((first, second) => first.seq - second.seq);
    let cards = shown.cards;
    if (CARD_CHANGING_KINDS.includes(entry.kind)) cards = await this.#readCards();
    this.#shownVersion = entry.seq;
    this.#store.update({ state: this.#chooseNewer(state), cards, ...this.#trim(kept, shown.hasEarlier) });
  }

  /** @param {State} state */
  #chooseNewer(state) {
    const shown = this.#store.parts.state;
    return state.version > shown.version ? state : shown;
  }

  /**
   * Keeps the latest page of the passages, and all that `readEarlier` has reached.
   * @param {Passage[]} passages
   * @param {boolean} hasEarlier
   */
  #trim(passages, hasEarlier) {
    const latestPageStart = passages.length - PAGE_SIZE;
    const kept = passages.filter(({ seq }, place) => seq >= this.#oldestKept || place >= latestPageStart);
    return { passages: kept, hasEarlier: hasEarlier || kept.length < passages.length };
  }
}
