// This module draws one passage of the story, with the buttons that act on it.

import { nameReaders } from "../drafts/audience.js";
import { NAME_LENGTH } from "../drafts/fields.js";
import { confirm } from "../ui/dialogs.js";
import { drawTag, h } from "../ui/dom.js";
import { describeSources, drawDevilsDice, drawDie, drawRolledDice } from "../ui/pieces.js";
import { drawQuietButton } from "../ui/presses.js";
import { clip, joinWithAnd } from "../ui/wording.js";
import { openNewCard } from "./cards.js";
import { drawCommandButton } from "./commands.js";
import { drawFormButton } from "./edits.js";
import { drawEraseButton } from "./erasing.js";
import { addWordsAfter, readNarration } from "./notes.js";

/** These rolls give a number, not a success or a failure. */
const UNJUDGED = ["resist", "advance"];

/**
 * `fileIt` files the passage under one card at once. Without it, the button asks which cards.
 * @type {(game: Game, passage: Passage, options?: {isFresh?: boolean, fileIt?: () => unknown}) => HTMLElement}
 */
export function drawPassage(game, passage, { isFresh, fileIt } = {}) {
  const { seq, note, actor, summary, after } = passage;
  /** @param {Schemas["Afterword"]} words */
  const drawAfterword = (words) => [
    words.actor.id !== actor.id && drawAuthor(words.actor),
    drawWords(game, passage, words),
  ];
  return h(
    isFresh ? "li.fresh" : "li",
    { "data-seq": seq, "data-key": seq },
    drawAuthor(actor),
    note && drawWords(game, passage, readNarration(passage)),
    summary && h("div.result", {}, drawResult(game, passage), !note && drawMarks(game, passage)),
    after.filter((words) => !words.chapter).map(drawAfterword),
    game.role !== "spectator" && h("div.row.tools", {}, drawTools(game, passage, fileIt)),
    after.filter((words) => words.chapter).map(drawAfterword),
  );
}

/** @param {Schemas["Actor"]} actor */
export function drawAuthor({ label }) {
  if (!label) return null;
  return h("small.who", {}, label);
}

/** @typedef {Pick<Passage, "actor" | "about" | "secret" | "to"> & {erased?: boolean}} Marked */

/**
 * Says whom a secret came from, and whom it went to.
 * @type {(game: Game, marked: Marked) => string}
 */
function describeSecret(game, { actor, to }) {
  const owner = game.seat.noun === "campaign" ? "the game master" : "the owner";
  const readers = nameReaders(game, to);
  if (actor.role !== "owner") readers.push(game.role === "owner" ? "you" : owner);
  const unnamed = actor.role === "owner" ? owner : "a player";
  let author = actor.label ?? unnamed;
  if (game.isMe(actor)) author = "you";
  if (readers.length === 0) return `secret: only ${author}`;
  return `secret: from ${author} to ${joinWithAnd([...new Set(readers)])}`;
}

/** @type {(game: Game, marked: Marked) => Child} */
export function drawMarks(game, marked) {
  const marks = game.cards.filter(({ id }) => marked.about.includes(id)).map(({ name }) => name);
  if (marked.erased) marks.unshift("words erased");
  if (marked.secret) marks.unshift(describeSecret(game, marked));
  if (marks.length === 0) return null;
  return h("div.marks", {}, marks.map(drawTag));
}

/** @type {(game: Game, passage: Passage, words: Schemas["Afterword"]) => Child} */
function drawWords(game, passage, words) {
  const tools = game.mayChangeWordsOf(words.actor) && drawWordTools(game, passage, words);
  return h(
    "div.words",
    { "data-key": `words ${words.seq}` },
    h(words.chapter ? "h3" : "p.narration", {}, words.text),
    h("div.row", {}, drawMarks(game, words), tools),
  );
}

/** @type {(game: Game, passage: Passage) => Child} */
function drawDice(game, { seq, roll, kind, expression }) {
  /** @type {Partial<Schemas["SessionEntry"] & Schemas["CampaignEntry"]>} */
  const { rolls, devil, dice = [] } = game.entries.get(seq) ?? {};
  const soldiers = "characters" in game.state ? game.state.characters : [];
  let rolled;
  if (rolls) {
    rolled = rolls.map((each) => {
      const soldier = soldiers.find(({ id }) => id === each.character);
      return drawRolledDice(each, { who: soldier?.name });
    });
  } else if (roll) {
    rolled = drawRolledDice(roll, { isJudged: !UNJUDGED.includes(kind) });
  }
  return [
    rolled,
    devil && h("div.roll", {}, drawDevilsDice(devil)),
    kind === "prologue" && dice[0] && h("div.roll", {}, drawDie(dice[0].face)),
    expression && h("div.roll", {}, h("span.stamp.success", {}, expression.total)),
  ];
}

/** @type {(game: Game, passage: Passage) => Child} */
function drawResult(game, passage) {
  const { seq, roll, summary, kind, envision } = passage;
  const entry = game.entries.get(seq);
  const goal = roll && String(entry?.request.goal ?? "");
  const wasEntered = kind !== "prologue" && entry?.dice.some(({ draw }) => draw === null);
  return [
    drawDice(game, passage),
    h("p.summary", {}, summary, wasEntered && [" ", drawTag("real dice, entered by hand")]),
    goal && !summary?.includes(goal) && h("p.goal", {}, `“${goal}”`),
    roll?.devil && roll.sources.length > 0 && h("small", {}, describeSources(roll.sources)),
    entry?.advice && h("p.advice", {}, entry.advice),
    envision && h("p.advice", {}, envision.question),
  ];
}

/** @type {(game: Game, passage: Passage) => Child} */
function drawBoardButton(game, { kind, oracle, secret }) {
  if (kind !== "oracle" || !oracle || secret) return null;
  const name = clip(oracle.text, NAME_LENGTH);
  if (game.cards.some((card) => card.name === name)) return null;
  const body = { kind: oracle.oracle.includes("location") ? "place" : "clue", name };
  return drawCommandButton(game, "Put it on the board", { method: "POST", path: "dossier", body });
}

/** @type {(game: Game, passage: Passage, fileIt?: () => unknown) => Child} */
function drawTools(game, passage, fileIt) {
  const { seq, envision, kind, after, actor, summary, note } = passage;
  const isOwn = game.mayChangeWordsOf(actor);
  const mayFile = !fileIt && isOwn && summary && !note && !kind.endsWith("-card") && game.cards.length > 0;
  function answer() {
    if (envision?.card && !passage.secret) return openNewCard(game, { kind: envision.card, answers: seq });
    return addWordsAfter(game, passage);
  }
  return [
    envision && after.every((words) => words.chapter) && drawQuietButton("Answer it", answer),
    drawBoardButton(game, passage),
    drawQuietButton(passage.secret && !summary ? "Reply" : "Add your words", () => addWordsAfter(game, passage)),
    fileIt && isOwn && drawQuietButton("File it", fileIt),
    mayFile && drawFormButton(game, passage.about.length > 0 ? "Change its cards" : "File it", "filing", { seq }),
    isOwn && passage.has_typed_words && drawEraseButton(game, "Erase what was typed", { entries: [seq] }),
  ];
}

/** @type {(game: Game, passage: Passage, words: Schemas["Afterword"]) => Child} */
function drawWordTools(game, passage, { seq, text }) {
  async function remove() {
    const afterwards = "They are kept under Table, in “Out of the story”, to put back or erase.";
    await confirm("Remove these words?", "Remove it", `“${clip(text, 300)}”`, afterwards);
    game.outbox.sendNow("Remove words", { method: "DELETE", path: `notes/${seq}` });
  }
  return [
    drawFormButton(game, "Rewrite", "rewrite", { passage: passage.seq, seq }),
    drawQuietButton("Remove", remove, { "aria-label": "Remove these words" }),
    drawEraseButton(game, "Erase", { notes: [seq] }),
  ];
}
