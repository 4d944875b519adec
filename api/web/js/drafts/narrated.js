// This module adds the narration box's words to a move. Secret words never go with a move that everyone sees.

import { confirm } from "../ui/dialogs.js";
import { buildSecrecyBody, EVERYONE, findAudience, isFiledInSecret } from "./audience.js";

/** @typedef {{mayBeSecret: boolean}} Move */

/** @type {(game: Game, move: Move) => Audience} */
export function describeMoveAudience(game, move) {
  const { narration } = game.composer;
  if (narration.secret && move.mayBeSecret) return findAudience(game, narration);
  if (isFiledInSecret(game, narration.about)) {
    const text = "It is filed under a secret card, which hides your narration and any question. The rest is open.";
    return { isSecret: true, text };
  }
  if (narration.secret) return { isSecret: false, text: "This cannot be played in secret. Everyone sees it." };
  return game.seats.length > 1 ? EVERYONE : { isSecret: false, text: "" };
}

/**
 * Returns the part of the box that an unsent move keeps with it.
 * @type {(game: Game, move: Move) => Narration}
 */
export function readSecrecy(game, move) {
  const { secret, to, about } = game.composer.narration;
  if (secret && move.mayBeSecret) return { note: "", secret, to, about };
  return { note: "", secret: false, to: [], about };
}

/**
 * Asks about a play that cannot be secret.
 * @type {(title: string, remark?: Child) => Promise<unknown>}
 */
export function confirmOpenPlay(title, remark) {
  let why = `“In secret” is ticked, but everyone sees this play: ${title}`;
  if (!/[.?]$/.test(why)) why += ".";
  return confirm("Play it in the open?", "Play it in the open", why, remark);
}

/**
 * Puts what the box holds into the move's draft, and returns the command with it added.
 * @type {(game: Game, move: Move, draft: Draft, command: Command) => Promise<Command>}
 */
export async function addNarration(game, move, draft, command) {
  const { composer } = game;
  const narration = readSecrecy(game, move);
  if (composer.narration.secret && !move.mayBeSecret) {
    const remark = composer.hasWords && "Your secret words do not go with it. They stay in the box.";
    await confirmOpenPlay(draft.title, remark);
  } else if (composer.hasWords) {
    narration.note = composer.narration.note;
  }
  draft.narration = narration;
  const body = { ...command.body, ...buildSecrecyBody(narration) };
  if (narration.note) body.note = narration.note;
  return { ...command, body };
}
