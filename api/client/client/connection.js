// A connection calls the routes under one game, with that game's credential.

import { buildHeaders, fetchOrRefuse, joinUrl, prepareRequest } from "./requests.js";
import { keepTrying } from "./retries.js";

/** @import { Options } from "../client.js" */
/** @import { RequestOptions } from "./requests.js" */
/** @import { RetryOptions } from "./retries.js" */

export class Connection {
  #url;
  #gamePath;
  #options;
  #closing = new AbortController();
  #waking = new AbortController();

  /**
   * @param {string | URL} url
   * @param {string} gamePath
   * @param {Options} options
   */
  constructor(url, gamePath, options) {
    this.#url = url;
    this.#gamePath = gamePath;
    this.#options = { ...options, signal: this.#closing.signal };
  }

  /** This signal aborts when the game is closed. */
  get signal() {
    return this.#closing.signal;
  }

  /**
   * Returns a function that makes one try.
   * @param {string} method
   * @param {string} path
   * @param {object | null | undefined} body
   * @param {RequestOptions} options
   */
  prepare(method, path, body, options) {
    const headers = { ...this.#options.headers, ...options.headers };
    return prepareRequest(this.#url, method, this.#expand(path), body, { ...this.#options, ...options, headers });
  }

  /**
   * Makes one try at reading. It bypasses the browser's cache, since a restored backup reuses version numbers.
   * @param {string} path
   */
  read(path) {
    const sendOnce = this.prepare("GET", path, null, { cache: "no-store" });
    return sendOnce();
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} attempt
   * @param {RetryOptions} options
   */
  keepTrying(attempt, options = {}) {
    return keepTrying(attempt, { ...this.#options, ...options, getWakeSignal: () => this.#waking.signal });
  }

  /**
   * @param {number} after
   * @param {AbortSignal} signal
   */
  openStream(after, signal) {
    const address = joinUrl(this.#url, this.#expand(`events?passages=true&after=${after}`));
    return fetchOrRefuse(address, { headers: buildHeaders(this.#options), signal });
  }

  /** Makes every request that is waiting to be retried go at once. */
  wake() {
    const waking = this.#waking;
    this.#waking = new AbortController();
    waking.abort();
  }

  close() {
    this.#closing.abort();
  }

  /** @param {string} path */
  #expand(path) {
    const relative = path.replace(/^\//, "");
    if (relative === "" || relative.startsWith("?")) return this.#gamePath + relative;
    return `${this.#gamePath}/${relative}`;
  }
}
