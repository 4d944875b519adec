// This module adds the Undo and Redo buttons. They move no words: those stay with their play, in the story or out of
// it.

import { confirm } from "../ui/dialogs.js";
import { redraw } from "../ui/dom.js";
import { drawButton } from "../ui/presses.js";

const UNDO_REMARK =
  "It stays in view, struck out, with your words for it. Notes and cards made since then stay in the story.";

/** @type {(game: Game, seq: number) => Promise<string>} */
async function describePlay(game, seq) {
  const known = game.client.passages.find((each) => each.seq === seq) ?? game.entries.get(seq);
  const { summary, actor } = known ?? (await game.read(`log/${seq}`));
  return actor.label ? `${actor.label}: ${summary}` : summary;
}

/**
 * Redoes a play. The request names the play, so the server redoes no other, whatever anyone has done since.
 * @type {(game: Game, seq: number) => void}
 */
export function putPlayBack(game, seq) {
  game.outbox.sendNow("Redo", { method: "POST", path: "redo", body: { for_seq: seq } });
}

/** @param {Game} game */
export function addUndoButtons(game) {
  /** @param {number} seq */
  async function undo(seq) {
    const description = await describePlay(game, seq);
    await confirm("Take this play back?", "Undo it", description, UNDO_REMARK);
    game.outbox.sendNow("Undo", { method: "POST", path: "undo", body: { for_seq: seq } });
  }

  /** @param {number} seq */
  async function redo(seq) {
    const description = await describePlay(game, seq);
    await confirm("Put this play back?", "Redo it", description, "It keeps the same dice.");
    putPlayBack(game, seq);
  }

  function draw() {
    const { undo_seq: undoSeq, redo_seq: redoSeq } = game.state;
    redraw(
      game.composer.corner,
      undoSeq && game.offers("undo") && drawButton("Undo", () => undo(undoSeq), { "data-key": "Undo" }),
      redoSeq && game.offers("redo") && drawButton("Redo", () => redo(redoSeq), { "data-key": "Redo" }),
    );
  }

  game.on("state", draw);
  game.on("also", draw);
}
