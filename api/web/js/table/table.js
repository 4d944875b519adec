// This module builds the page that both games share: a sheet, the story with its tabs, and the moves.

import { buildUnsentList } from "../drafts/unsent.js";
import { fill, h, redraw } from "../ui/dom.js";
import { catchAndShowErrors } from "../ui/messages.js";
import { drawButton } from "../ui/presses.js";
import { buildBoard } from "./board.js";
import { defineCardForms } from "./cards.js";
import { drawFormButton } from "./edits.js";
import { drawGuide } from "./guide.js";
import { buildTableTab } from "./house.js";
import { buildRealDiceCheckbox } from "./moves.js";
import { buildNews } from "./news.js";
import { defineNoteForms } from "./notes.js";
import { buildOracles } from "./oracles.js";
import { buildRecap } from "./recap.js";
import { buildStory } from "./story.js";
import { addUndoButtons } from "./undoing.js";

const LONG_BREAK_MS = 30 * 60 * 1000;
const COPY = "This is a copy. What you play here does not reach the game that it was saved from.";
/** Entries of these kinds are made on a tab of their own, so the person is not taken to the story afterwards. */
const MADE_ELSEWHERE = /^(add|edit|remove)(-|$)|^(settings|tables?|erase)$/;

/** @typedef {{element: HTMLElement, load?: () => unknown}} Page Its `load` is called for as long as it is shown. */

/**
 * @param {Game} game
 * @param {string} usualTitle
 * @param {{vitals: Child, sheet: Child, moves: Child}} parts `vitals` are the numbers that a phone keeps in view.
 */
export async function buildTable(game, usualTitle, { vitals, sheet, moves }) {
  defineNoteForms(game);
  defineCardForms(game);
  addUndoButtons(game);
  const [oracles, story] = await Promise.all([buildOracles(game), buildStory(game)]);
  const element = h("div.table");
  const heading = h("h1");
  const tabs = buildTabs(game, element, {
    Story: { element: story },
    Sheet: { element: h("div") },
    Recap: buildRecap(game),
    Board: { element: buildBoard(game) },
    Oracles: { element: oracles.tables },
    Table: buildTableTab(game),
  });

  let hasNews = false;
  function drawTitle() {
    const title = game.state.title || usualTitle;
    redraw(heading, title);
    const marker = hasNews ? "● " : "";
    document.title = `${marker}${title} · Devil's Dice`;
  }
  const news = buildNews(game, (isAnyLeft) => {
    hasNews = isAnyLeft;
    drawTitle();
  });

  function skipToComposer() {
    game.emit("show-menu");
    game.composer.focus();
  }

  const last = game.entries.get(game.state.version);
  const isAfterBreak = last && last.seq > 1 && Date.now() - Date.parse(last.at) > LONG_BREAK_MS;
  tabs.show(isAfterBreak ? "Recap" : "Story");
  fill(game.menu.buttons, moves, oracles.consulting, drawGuide(game.seat.noun, game.state.version === 1));
  game.menu.element.prepend(buildRealDiceCheckbox(game));
  fill(
    element,
    h(
      "div.heading",
      {},
      heading,
      game.role === "owner" && drawFormButton(game, "Rename", "title"),
      last?.kind === "import" && h("p.chip", {}, COPY),
    ),
    vitals,
    tabs.nav,
    game.role !== "spectator" && drawButton("Skip to the narration box", skipToComposer, { class: "skip" }),
    tabs.element,
    h("div.tray", {}, h("div.trouble", { role: "alert" }), news, buildUnsentList(game)),
    game.composer.element,
    game.menu.element,
    h("div.sheet", { tabindex: 0, role: "region", "aria-label": "The sheet" }, sheet),
  );

  game.on("state", drawTitle);
  game.on("show-page", tabs.show);
  game.on("show-menu", () => {
    const isMenuVisible = game.menu.element.offsetParent !== null;
    if (!isMenuVisible) tabs.show("Story");
  });
  game.on("played", ({ kind, amends, follows, secret }) => {
    const isAddition = Boolean(amends || follows || secret?.amends || secret?.follows);
    if (isAddition || MADE_ELSEWHERE.test(kind) || document.querySelector("dialog[open]")) return;
    game.emit("show-page", "Story");
    if (kind !== "note" && !game.menu.buttons.hidden) game.menu.element.scrollTo({ top: 0 });
  });
  return element;
}

/**
 * Every page stays in the document, so that each keeps its place.
 * @type {(game: Game, table: HTMLElement, pages: Record<string, Page>) => {show(name: string): void} & Values}
 */
function buildTabs(game, table, pages) {
  const buttons = Object.keys(pages).map((name) => drawButton(name, () => show(name), { "data-page": name }));
  const load = catchAndShowErrors(() => pages[table.dataset.page ?? "Story"].load?.());

  /** @param {string} chosen */
  function show(chosen) {
    table.dataset.page = chosen;
    for (const [name, page] of Object.entries(pages)) page.element.hidden = name !== chosen;
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.dataset.page === chosen));
    load();
  }

  /** A wide window, or a tablet that has been turned, shows the sheet beside the pages and has no tab for it. */
  function leaveHiddenTab() {
    const isHidden = buttons.some((each) => each.dataset.page === table.dataset.page && !each.offsetParent);
    if (isHidden) show("Story");
  }

  addEventListener("resize", leaveHiddenTab, { signal: game.signal });
  game.on("entry", load);
  game.on("reconnected", load);
  const elements = Object.values(pages).map((page) => page.element);
  return { show, element: h("div.pages", {}, elements), nav: h("nav.tabs", { "aria-label": "Pages" }, buttons) };
}
