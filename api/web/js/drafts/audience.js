// This module works out who sees the next thing that is sent. It makes the fields that set that, and the sentence that
// says it.

import { joinWithAnd } from "../ui/wording.js";
import { makeCheckboxField, makeMultipleChoiceIfAny } from "./fields.js";

/** @type {Audience} */
export const EVERYONE = { isSecret: false, text: "Everyone sees this." };

/**
 * Returns the field that picks whom to whisper to. An owner sees every secret, and so is never offered.
 * @type {(game: Game, among?: string[]) => Field[]}
 */
export function listWhisperFields(game, among) {
  const others = game.seats.filter(
    ({ id, role }) => id !== game.state.you.id && ["player", "spectator"].includes(role),
  );
  const offered = among ? others.filter(({ id }) => among.includes(id)) : others;
  const named = offered.map(({ id }) => ({ id, name: nameSeat(game, id) }));
  return makeMultipleChoiceIfAny("to", "Whisper it to", named);
}

/** @type {(game: Game, values: Values) => Field[]} */
export function listSecrecyFields(game, values) {
  const tick = makeCheckboxField("secret", "In secret");
  return values.secret ? [tick, ...listWhisperFields(game)] : [tick];
}

/** @type {(game: Game) => Field[]} */
export function listFilingFields(game) {
  const cards = game.cards.map(({ id, name, secret }) => ({ id, name: secret ? `${name} (secret)` : name }));
  return makeMultipleChoiceIfAny("about", "File it under", cards);
}

/** @type {(game: Game, about?: number[]) => boolean} */
export function isFiledInSecret(game, about = []) {
  return game.cards.some(({ id, secret }) => secret && about.includes(id));
}

/** @type {(game: Game, values: {secret?: boolean, to?: string[], about?: number[]}) => Audience} */
export function findAudience(game, { secret, to = [], about }) {
  if (!secret && !isFiledInSecret(game, about)) return EVERYONE;
  const readers = ["you"];
  if (secret) readers.push(...nameReaders(game, to));
  if (game.role !== "owner") readers.push(nameOwner(game));
  return { isSecret: true, text: `Only ${joinWithAnd(readers)} can see this.` };
}

/** @type {(game: Game, seats: string[]) => string[]} */
export function nameReaders(game, seats) {
  return seats.map((id) => nameSeat(game, id));
}

/** @type {(game: Game, id: string) => string} */
export function nameSeat(game, id) {
  if (id === game.state.you.id) return "you";
  const seat = game.seats.find((each) => each.id === id);
  if (!seat) return "another seat";
  if (seat.label != null) return seat.label;
  if (seat.role === "owner") return nameOwner(game);
  return `an unnamed ${seat.role}`;
}

/** @param {Game} game */
export function nameOwner(game) {
  return game.seat.noun === "campaign" ? "the game master" : "the game's owner";
}

/**
 * Returns the fields of a request that say who sees it and where it is filed.
 * @type {(values: Values) => Values}
 */
export function buildSecrecyBody({ secret, to = [], about = [] }) {
  /** @type {Values} */
  const body = secret ? { secret, to } : {};
  if (about.length > 0) body.about = about;
  return body;
}
