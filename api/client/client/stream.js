// The stream follows a game's events, and reconnects for as long as the game is open.

import { hasStatus } from "./refusal.js";
import { chooseWait, pause, startWatchdog } from "./retries.js";
import { callEach } from "./store.js";

/** @import { Entry } from "../client.js" */
/** @import { Connection } from "./connection.js" */
/** @import { GameEvent, Reader } from "./reader.js" */
/** @import { Store } from "./store.js" */

// The server sends a comment every 15 seconds.
const SILENCE_MS = 35_000;

export class Stream {
  #connection;
  #store;
  #reader;
  #silence;
  /** @type {Set<(entry: Entry) => void>} */
  #listeners = new Set();
  #lastSeq;
  /** @type {ReturnType<typeof startWatchdog> | null} */
  #watchdog = null;

  /**
   * @param {Connection} connection
   * @param {Store} store
   * @param {Reader} reader
   * @param {number} silence
   */
  constructor(connection, store, reader, silence = SILENCE_MS) {
    this.#connection = connection;
    this.#store = store;
    this.#reader = reader;
    this.#silence = silence;
    this.#lastSeq = store.parts.state.version;
  }

  /** @param {(entry: Entry) => void} listener */
  onEntry(listener) {
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
    };
  }

  /**
   * Follows again from this version, since the entries after it are no longer those that were heard.
   * @param {number} version
   */
  rewindTo(version) {
    if (version >= this.#lastSeq) return;
    this.#lastSeq = version;
    this.#watchdog?.end();
  }

  /** Resolves when the game has been closed, or when the seat or the game is gone. */
  async follow() {
    const { signal } = this.#connection;
    let isFirst = true;
    let failures = 0;
    while (!signal.aborted) {
      let failure;
      try {
        await this.#listen(isFirst);
      } catch (error) {
        if (hasStatus(error, [401, 403, 404])) return;
        failure = error;
      }
      isFirst = false;
      if (this.#store.parts.status === "live") failures = 0;
      else failures += 1;
      this.#store.update({ status: "reconnecting" });
      await pause(chooseWait(failures, failure), [signal]);
    }
  }

  /**
   * Opens the stream, and shows its events until it ends.
   * @param {boolean} isFirst
   */
  async #listen(isFirst) {
    const watchdog = startWatchdog(this.#silence, this.#connection.signal);
    this.#watchdog = watchdog;
    try {
      const response = await this.#connection.openStream(this.#lastSeq, watchdog.signal);
      if (!isFirst) await this.#reader.readAgain();
      watchdog.signal.throwIfAborted();
      this.#store.update({ status: "live" });
      this.#connection.wake();
      for await (const event of readEvents(response, watchdog.feed)) {
        await this.#reader.showEvent(event);
        watchdog.signal.throwIfAborted();
        this.#lastSeq = event.entry.seq;
        callEach(this.#listeners, event.entry);
      }
    } finally {
      watchdog.end();
    }
  }
}

/**
 * @param {Response} response
 * @param {() => void} onBytes
 * @returns {AsyncGenerator<GameEvent>}
 */
async function* readEvents(response, onBytes) {
  if (!response.body) return;
  const chunks = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const chunk = await chunks.read();
    if (chunk.done) return;
    onBytes();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      if (!line.startsWith("data:")) continue;
      const { entry, session, campaign, passages, dropped } = JSON.parse(line.slice("data:".length));
      yield { entry, state: session ?? campaign, passages, dropped };
    }
  }
}
