// This module shows a card's history: what was filed under it, and apart from that the guesses from its name.

import { confirm, showDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { readStartingSecrecy } from "./notes.js";
import { drawPassage } from "./passage.js";
import { buildFoundPassages } from "./search.js";

const HIDES_WORDS = "This card is secret, so the words that are told with the passage will become secret too.";

/**
 * Returns the function that shows one card's history.
 * @param {Game} game
 */
export function buildCardHistory(game) {
  const filed = buildFoundPassages(game);
  const guesses = buildFoundPassages(game);

  /** @param {Card} card */
  return async function showHistory(card) {
    const { id, name } = card;
    /** @param {Passage} passage */
    const drawGuess = (passage) => drawPassage(game, passage, { fileIt: () => fileUnder(game, passage, card) });
    await Promise.all([
      filed.show(`card=${id}&filed=true`, "Nothing in the story is filed under it."),
      guesses.show(`card=${id}&filed=false`, "Nothing else in the story has its name.", drawGuess),
    ]);
    const addNote = () => game.forms.open("note", { card: id }, { about: [id], ...readStartingSecrecy(game) });
    await showDialog(
      name,
      h(
        "div.story",
        { tabindex: 0, role: "region", "aria-label": "History" },
        h("section", { "aria-label": "Filed under it" }, filed.element),
        h(
          "section",
          { "aria-label": "Guesses from its name" },
          h("h4", {}, "Guesses from its name"),
          h("small", {}, "These have a word of the name, but may be about someone or something else."),
          guesses.element,
        ),
      ),
      game.role !== "spectator" && drawQuietButton("Add a note about it", addNote),
    );
    await Promise.all([filed.show(""), guesses.show("")]);
  };
}

/** @type {(game: Game, passage: Passage, card: Card) => Promise<void>} */
async function fileUnder(game, { seq, about }, card) {
  if (card.secret) await confirm(`File it under ${card.name}?`, "File it", HIDES_WORDS);
  const kept = about.filter((id) => game.cards.some((other) => other.id === id));
  game.outbox.sendNow("File it", { method: "PUT", path: `notes/${seq}`, body: { about: [...kept, card.id] } });
}
