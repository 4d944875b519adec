// How the narration box goes with a move. Secret words never go with a move that everyone sees.

import { confirm } from "../ui/dialogs.js";
import { EVERYONE, findAudience, isFiledInSecret, secrecyBody } from "./audience.js";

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

/** @type {(game: Game, move: Move) => Narration} Returns the part of the box that an unsent move keeps with it. */
export function readSecrecy(game, move) {
  const { secret, to, about } = game.composer.narration;
  if (secret && move.mayBeSecret) return { note: "", secret, to, about };
  return { note: "", secret: false, to: [], about };
}

/** @type {(title: string, remark?: Child) => Promise<unknown>} Asks about a play that cannot be secret. */
export function confirmOpenPlay(title, remark) {
  const why = `“In secret” is ticked, but everyone sees this play: ${title}`;
  return confirm("Play it in the open?", "Play it in the open", /[.?]$/.test(why) ? why : `${why}.`, remark);
}

/**
 * Puts what the box holds into the move's draft, and returns the command with it added.
 * @type {(game: Game, move: Move, draft: Draft, command: Command) => Promise<Command>}
 */
export async function addNarration(game, move, draft, command) {
  const { composer } = game;
  const narration = readSecrecy(game, move);
  if (composer.narration.secret && !move.mayBeSecret) {
    await confirmOpenPlay(
      draft.title,
      composer.hasWords && "Your secret words do not go with it. They stay in the box.",
    );
  } else if (composer.hasWords) {
    narration.note = composer.narration.note;
  }
  draft.narration = narration;
  const body = { ...command.body, ...secrecyBody(narration) };
  if (narration.note) body.note = narration.note;
  return { ...command, body };
}
