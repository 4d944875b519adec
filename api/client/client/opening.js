// This module creates a game, or opens one that exists.

import { Game } from "./game.js";
import { hasStatus } from "./refusal.js";
import { request } from "./requests.js";

/** @import * as Public from "../client.js" */
/** @import { Kind, Options, State } from "../client.js" */

/** @type {Record<Kind, string>} */
const NOUNS = { "devils-dice": "session", "band-of-blades": "campaign" };
const KINDS = /** @type {Kind[]} */ (Object.keys(NOUNS));

/** @type {typeof Public.create} */
export async function create(url, kind, body, options = {}) {
  checkKind(kind);
  /** @type {Record<string, any>} */
  const answer = await request(url, "POST", `${NOUNS[kind]}s`, body ?? {}, options);
  return startGame(url, kind, answer[NOUNS[kind]], { ...options, token: answer.token });
}

/** @type {typeof Public.open} */
export async function open(url, { id, game, ...options }) {
  if (game) checkKind(game);
  const kindsToTry = game ? [game] : KINDS;
  let notFound;
  for (const kind of kindsToTry) {
    // A browser's cache may hold this same version of a story that a restore has since replaced.
    const readOptions = { ...options, cache: "no-store" };
    /** @type {State} */
    let state;
    try {
      state = await request(url, "GET", `${NOUNS[kind]}s/${id}`, null, readOptions);
    } catch (error) {
      if (!hasStatus(error, [404])) throw error;
      notFound = error;
      continue;
    }
    return startGame(url, kind, state, options);
  }
  throw notFound;
}

/** @param {Kind} kind */
function checkKind(kind) {
  if (!KINDS.includes(kind)) throw new TypeError(`The game is "devils-dice" or "band-of-blades", not "${kind}".`);
}

/**
 * Only the server's answer ties the state to the kind, so the caller's signature gives the game its type.
 * @param {string | URL} url
 * @param {Kind} kind
 * @param {State} state
 * @param {Options} options
 * @returns {Promise<any>}
 */
async function startGame(url, kind, state, options) {
  const game = new Game(url, `${NOUNS[kind]}s/${state.id}`, kind, state, options);
  await Game.start(game);
  return game;
}
