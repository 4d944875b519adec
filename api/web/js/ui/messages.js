// This module shows the page's own messages: errors, and announcements for a screen reader.

import { Refusal } from "../../../client.js";
import { fill, findPart, h } from "./dom.js";

const ANNOUNCEMENT_MS = 15_000;
export const MOVED_ON = "Someone has played since, so nothing was changed. Look again.";
/**
 * These texts replace the refusals whose own words are only for a programmer.
 * @type {Record<string, string>}
 */
const BY_CODE = {
  "stale-action": MOVED_ON,
  "not-listed": MOVED_ON,
  "stale-version": "The game moved on while this was waiting, so it was not sent. Look again before you send it.",
  "idempotency-key-reused":
    "An earlier try of this had gone through, and is in the story. Send it only if you want both.",
};
const NO_ANSWER = "The server did not answer. Check the connection, and try again.";

/** This error has a message that was written for the player. */
export class Complaint extends Error {}

/** Makes the error that stops whatever was waiting on a question that the person backed out of. It is never shown. */
export function makeAbortError() {
  return new DOMException("Backed out.", "AbortError");
}

/**
 * Gives the server's words as a player should read them. A sentence with backticks is for programmers, and the server
 * calls each field by its name, where a player knows it by its label.
 * @type {(message: string, fields?: Field[]) => string}
 */
export function rewordForPlayer(message, fields = []) {
  // A sentence ends at a stop that is followed by a capital letter, a backtick or an opening quote.
  const sentences = message.split(/(?<=[.?!]”?)\s+(?=[\p{Lu}`“])/u);
  const forPlayers = sentences.filter((sentence) => !sentence.includes("`"));
  let text = forPlayers.join(" ") || message.replaceAll("`", "");
  for (const { name, label } of fields) {
    const [firstStep] = name.split(".");
    text = text.replaceAll(`“${name}”`, `“${label}”`);
    text = text.replaceAll(`“${firstStep}”`, `“${label}”`);
  }
  return text;
}

/** @type {(error: unknown, fields?: Field[]) => string} */
export function describeError(error, fields = []) {
  if (error instanceof Complaint) return error.message;
  if (error instanceof Refusal) return BY_CODE[error.code] ?? rewordForPlayer(error.message, fields);
  return NO_ANSWER;
}

/**
 * Shows an error in the topmost place for one, until the next press.
 * @type {(text: string) => void}
 */
export function showError(text) {
  clearErrors();
  const box = [...document.querySelectorAll(".trouble")].findLast((each) => each.closest("dialog, .table"));
  const dismiss = h("button", { type: "button", onclick: clearErrors }, "Dismiss");
  const place = box instanceof HTMLElement ? box : findPart("#trouble");
  fill(place, h("p", {}, text), dismiss);
  box?.scrollIntoView({ block: "nearest" });
}

export function clearErrors() {
  for (const box of document.querySelectorAll(".trouble")) fill(/** @type {HTMLElement} */ (box));
}

/**
 * Wraps a handler so that its error is shown, and not thrown.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => unknown} handler
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function catchAndShowErrors(handler) {
  return async (...given) => {
    try {
      await handler(...given);
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      if (!(error instanceof Complaint || error instanceof Refusal)) console.error(error);
      showError(describeError(error));
    }
  };
}

/**
 * Has a screen reader read a text. The words are soon taken away again, since they may be erased or made secret.
 * @type {(text: string) => void}
 */
export function announce(text) {
  const announcer = findPart("#announcer");
  const line = h("p", {}, text);
  announcer.append(line);
  while (announcer.children.length > 3) announcer.firstChild?.remove();
  setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
}

export function forgetAnnouncements() {
  findPart("#announcer").replaceChildren();
}
