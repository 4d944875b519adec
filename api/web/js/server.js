// This module calls the routes outside a game. Every request goes through the client library.

import { request as send } from "../../client.js";
import { findPart } from "./ui/dom.js";

export const SERVER = new URL(".", location.href.split("#")[0]);

/** With these options, a request waits out any outage, and the page says that it is offline. */
export const RETRY_FOREVER = { patience: Infinity, onRetry: () => showConnection(false) };

/** @param {boolean} isConnected */
export function showConnection(isConnected) {
  findPart("#offline").hidden = isConnected && navigator.onLine;
}

/** @type {(method: string, path: string, body?: object | null, options?: Values) => Promise<Values>} */
export async function request(method, path, body, options) {
  const answer = await send(SERVER, method, path, body, { ...RETRY_FOREVER, ...options });
  showConnection(true);
  return /** @type {Values} */ (answer);
}

/** @type {Map<string, Promise<Values>>} */
const references = new Map();

/**
 * Reads a route whose answer never changes, and so is fetched once.
 * @param {string} path
 */
export function readReference(path) {
  let answer = references.get(path);
  if (!answer) {
    answer = request("GET", path);
    references.set(path, answer);
    answer.catch(() => references.delete(path));
  }
  return answer;
}

/**
 * Makes a loader whose answer is shown only if nothing newer has been asked for.
 * @template {unknown[]} Question
 * @template Answer
 * @param {(...question: Question) => Promise<Answer>} load
 * @param {(answer: Answer) => void} show
 * @returns {(...question: Question) => Promise<void>}
 */
export function makeLatestLoader(load, show) {
  let latest = 0;
  return async (...question) => {
    latest += 1;
    const own = latest;
    const answer = await load(...question);
    if (own === latest) show(answer);
  };
}
