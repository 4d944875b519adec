// This module shows what is stored but out of the story: plays that were undone, and words and cards that were removed.

import { listWords, makeDraft } from "../drafts/store.js";
import { reopen } from "../drafts/unsent.js";
import { makeLatestLoader } from "../server.js";
import { drawPanel, drawTag, h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { drawEraseButton } from "./erasing.js";
import { drawAuthor, drawMarks } from "./passage.js";
import { putPlayBack } from "./undoing.js";

const PAGE = 50;
const REASONS = {
  undone: "undone",
  "removed-note": "removed",
  "removed-card": "a removed card",
  "removed-table": "a removed table",
};
/** Only these can change what is out of the story. */
export const CHANGES_OUTTAKES = /^(undo|redo|erase|(edit|remove)-(note|card)|(remove-)?tables?)$/;

/** @type {(game: Game, outtake: Outtake) => HTMLElement} */
export function drawOuttake(game, outtake) {
  const { seq, reason, actor, note, summary, card, after } = outtake;
  let text = summary;
  if (card) text = [card.name, card.text].filter(Boolean).join(": ");
  return h(
    "li.undone",
    { "data-key": `${reason} ${seq}`, "data-seq": seq },
    h("div.row", {}, drawTag(REASONS[reason]), drawRestoring(game, outtake), drawErasing(game, outtake)),
    drawAuthor(actor),
    note && h("p.narration", {}, h("s", {}, note)),
    text && h("p", {}, h("s", {}, text)),
    drawMarks(game, outtake),
    after.map((words) => drawAfterword(game, words)),
  );
}

/** @type {(game: Game, words: Schemas["Afterword"]) => HTMLElement} */
function drawAfterword(game, words) {
  const tools = [
    game.isMe(words.actor) && drawQuietButton("Write it again", () => writeAgain(game, words.text, words)),
    game.mayChangeWordsOf(words.actor) && drawEraseButton(game, "Erase", { notes: [words.seq] }),
  ];
  return h(
    "div.words",
    { "data-key": `words ${words.seq}` },
    h("p.narration", {}, h("s", {}, words.text)),
    h("div.row", {}, drawMarks(game, words), tools),
  );
}

/** @type {(game: Game, outtake: Outtake) => Child} */
function drawRestoring(game, outtake) {
  const { seq, reason, actor, note, card, again } = outtake;
  if (game.role === "spectator") return null;
  if (card) return drawQuietButton("Put it up again", () => putUpAgain(game, card));
  if (reason === "removed-note") {
    const command = { method: "PUT", path: `notes/${seq}`, body: { text: note } };
    return drawQuietButton("Put them back", () => {
      game.outbox.sendNow("Put words back", command);
    });
  }
  const mayRedo = seq === game.state.redo_seq && game.offers("redo");
  return [
    mayRedo && drawQuietButton("Put it back", () => putPlayBack(game, seq)),
    again && drawQuietButton("Play it again", () => playAgain(game, outtake, again)),
    !again && note && game.isMe(actor) && drawQuietButton("Write it again", () => writeAgain(game, note, outtake)),
  ];
}

/** @type {(game: Game, outtake: Outtake) => Child} */
function drawErasing(game, { seq, reason, actor, note, card, has_typed_words: hasTypedWords }) {
  if (card) return drawEraseButton(game, "Erase", { card: card.id });
  if (!game.mayChangeWordsOf(actor)) return null;
  if (reason === "removed-note") return drawEraseButton(game, "Erase", { notes: [seq] });
  if (!note && !hasTypedWords) return null;
  return drawEraseButton(game, "Erase", { entries: [seq] });
}

/**
 * Returns the secrecy with which words were first sent. If a secret card hid them, it hides them again. If this seat
 * can no longer file under that card, they are whispered.
 * @type {(game: Game, original: Pick<Outtake, "secret" | "to" | "about">) => Omit<Narration, "note">}
 */
function copySecrecy(game, { secret, to, about }) {
  const isHiddenByCard = game.cards.some((card) => card.secret && about.includes(card.id));
  return { secret: secret && !isHiddenByCard, to, about };
}

/** @type {(game: Game, outtake: Outtake, again: NonNullable<Outtake["again"]>) => Promise<void>} */
function playAgain(game, outtake, { action, values }) {
  const isMove = action !== "oracle" && action !== "dice";
  const draft = isMove ? makeDraft("move", { action }, "Play it again") : makeDraft(action, {}, "Play it again");
  const narration = { note: outtake.note ?? "", ...copySecrecy(game, outtake) };
  // A second press goes back to the first copy, and makes no other.
  const id = `again-${outtake.seq}`;
  const copy = game.drafts.find(id);
  if (copy?.isWaiting) return Promise.resolve();
  const copyOf = { seq: outtake.seq, values: [narration.note, ...Object.values(values)] };
  if (game.composer.narration.note === narration.note) narration.note = "";
  return reopen(game, copy ?? { ...draft, id, values: { ...values }, narration, copyOf, isSecret: outtake.secret });
}

/**
 * Removes the unchanged drafts that were copied from a play. That play is back in the story, so they would only repeat
 * it.
 * @type {(game: Game, seq: number) => void}
 */
export function forgetCopies(game, seq) {
  for (const draft of game.drafts.list()) {
    const { copyOf, isWaiting } = draft;
    if (copyOf?.seq !== seq || isWaiting) continue;
    if (listWords(draft).every((text) => copyOf.values.includes(text))) game.drafts.remove(draft);
  }
  game.refreshForms();
}

/** @type {(game: Game, text: string, original: Pick<Outtake, "secret" | "to" | "about">) => Promise<unknown>} */
function writeAgain(game, text, original) {
  const values = { text, ...copySecrecy(game, original), secret: original.secret };
  return game.forms.resume({ ...makeDraft("note", {}, ""), values });
}

/**
 * Opens a new card with a removed card's values, since a card's id is never used again.
 * @type {(game: Game, card: Card) => Promise<unknown>}
 */
function putUpAgain(game, { kind, name, text, links, secret, pinned, clock }) {
  const values = { kind, name, text, links, secret, pinned, segments: clock?.segments, filled: clock?.filled };
  return game.forms.resume({ ...makeDraft("new card", {}, ""), values });
}

/**
 * Builds the list of this seat's outtakes. An owner's list has everyone's.
 * @param {Game} game
 */
export function buildOuttakes(game) {
  const list = h("div");
  let pages = 1;

  async function read() {
    /** @type {Outtake[]} */
    const items = [];
    let before = null;
    do {
      let path = `outtakes?order=desc&limit=${PAGE}`;
      if (before) path += `&before=${before}`;
      const page = await game.read(path);
      items.push(...page.items.filter((/** @type {Outtake} */ each) => isOwn(game, each)));
      before = page.next_cursor;
    } while (before && items.length < pages * PAGE);
    return { items, hasMore: Boolean(before) };
  }

  const load = makeLatestLoader(read, ({ items, hasMore }) => {
    const rows = items.map((outtake) => drawOuttake(game, outtake));
    function showMore() {
      pages += 1;
      return load();
    }
    redraw(
      list,
      rows.length === 0 && h("p", {}, "Nothing is here. What you undo or remove is kept here, to restore or erase."),
      rows.length > 0 && h("div.story.whole", {}, h("ol", {}, rows)),
      hasMore && drawQuietButton("Show earlier ones", showMore),
    );
  });
  return { element: drawPanel("Out of the story", list), load };
}

/** @type {(game: Game, outtake: Outtake) => boolean} */
function isOwn(game, { reason, actor, after }) {
  if (reason !== "undone") return true;
  const authors = [actor, ...after.map((words) => words.actor)];
  return authors.some((author) => game.mayChangeWordsOf(author));
}
