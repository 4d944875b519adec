// This module searches the story. The server does the matching, so that it follows the same rules in every script.

import { makeLatestLoader } from "../server.js";
import { h, makeSearchBox, redraw } from "../ui/dom.js";
import { catchAndShowErrors } from "../ui/messages.js";
import { drawQuietButton } from "../ui/presses.js";
import { drawPassage } from "./passage.js";

const FOUND_AT_ONCE = 50;
export const TRY_SHORTER = "Try a shorter part of the word.";

/** @type {(game: Game, words: string) => Promise<Card[]>} */
export async function findCards(game, words) {
  if (!words) return [];
  const answer = await game.read(`dossier?q=${encodeURIComponent(words)}`);
  return answer.items;
}

/** @type {(game: Game, onSearch: () => void) => {box: Child, results: Child, isOn(): boolean, clear(): void}} */
export function buildSearch(game, onSearch) {
  const box = makeSearchBox("Search the story");
  const cards = h("div");
  const passages = buildFoundPassages(game);
  const results = h("div", { hidden: true }, cards, passages.element);

  const loadCards = makeLatestLoader(
    () => findCards(game, box.value.trim()),
    (found) => {
      const links = found.map((card) => drawQuietButton(card.name, () => game.emit("history", card)));
      redraw(cards, links.length > 0 && h("div.row.none", {}, "On the board:", links));
    },
  );

  const search = catchAndShowErrors(() => {
    const words = box.value.trim();
    results.hidden = !words;
    onSearch();
    const query = words ? `q=${encodeURIComponent(words)}` : "";
    return Promise.all([loadCards(), passages.show(query, `Nothing in the story has “${words}”. ${TRY_SHORTER}`)]);
  });

  function clear() {
    if (!box.value) return;
    box.value = "";
    search();
  }

  box.oninput = search;
  game.on("cards", loadCards);
  return { box, results, isOn: () => !results.hidden, clear };
}

/**
 * Builds a list of the passages that fit a query, newest first. It keeps up with the game.
 * @param {Game} game
 */
export function buildFoundPassages(game) {
  const element = h("div");
  let query = "";
  let wordsForNone = "";
  let pages = 1;
  /** @param {Passage} passage */
  const drawPlainly = (passage) => drawPassage(game, passage);
  let drawRow = drawPlainly;

  async function read() {
    /** @type {Passage[]} */
    const passages = [];
    let cursor = "";
    for (let page = 0; query && page < pages; page++) {
      const answer = await game.read(`passages?order=desc&limit=${FOUND_AT_ONCE}&${query}${cursor}`);
      passages.push(...answer.items);
      if (!answer.next_cursor) return { passages, hasMore: false };
      cursor = `&before=${answer.next_cursor}`;
    }
    return { passages, hasMore: Boolean(query) };
  }

  const load = makeLatestLoader(read, ({ passages, hasMore }) => {
    const rows = passages.map((passage) => drawRow(passage));
    redraw(
      element,
      rows.length > 0 && h("ol", {}, rows),
      query && rows.length === 0 && h("p.none", {}, wordsForNone),
      hasMore && drawQuietButton("There are more. Show earlier ones", showMore),
    );
  });

  function showMore() {
    pages += 1;
    return load();
  }

  /**
   * Shows the passages that fit a query. An empty query empties the list.
   * @type {(newQuery: string, none?: string, draw?: (passage: Passage) => HTMLElement) => Promise<void>}
   */
  function show(newQuery, none = "", draw = drawPlainly) {
    drawRow = draw;
    query = newQuery;
    wordsForNone = none;
    pages = 1;
    return load();
  }

  game.on("state", async () => {
    if (query) await load();
  });
  return { element, show };
}
