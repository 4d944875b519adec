// This module shows the dossier as a conspiracy board, with cards and red string between them.

import { confirmOpenPlay } from "../drafts/narrated.js";
import { makeLatestLoader } from "../server.js";
import { confirm } from "../ui/dialogs.js";
import { drawTag, h, makeSearchBox, redraw } from "../ui/dom.js";
import { catchAndShowErrors } from "../ui/messages.js";
import { drawClock } from "../ui/pieces.js";
import { drawButton, drawQuietButton } from "../ui/presses.js";
import { buildCardHistory } from "./card-history.js";
import { CARD_KINDS, openNewCard } from "./cards.js";
import { drawCommandButton, drawRemoveButton } from "./commands.js";
import { drawFormButton } from "./edits.js";
import { drawEraseButton } from "./erasing.js";
import { findCards, TRY_SHORTER } from "./search.js";

const TALLEST_CANVAS = 8000;
const EMPTY = "Nothing here. Put up the people, places and leads that you want to remember.";
const AFTER_REMOVAL = "It is kept under Table, in “Out of the story”. To keep it on the board, close it instead.";

/** @param {Game} game */
export function buildBoard(game) {
  const grid = h("div.card-grid");
  const strings = h("canvas", { "aria-hidden": true });
  const cork = h("div.cork", {}, grid, strings);
  const search = makeSearchBox("Search the board");
  /** @type {{words: string, ids: Set<number>}} */
  let found = { words: "", ids: new Set() };
  /**
   * This records what this player has done to each card. An owner may change them all.
   * @type {Map<number, "filed" | "edited">}
   */
  const handled = new Map();

  /** @param {number} id */
  function findCardElement(id) {
    return /** @type {HTMLElement | null} */ (grid.querySelector(`[data-key="card ${id}"]`));
  }

  function draw() {
    const shown = game.cards.filter(({ id }) => !found.words || found.ids.has(id));
    const byKind = CARD_KINDS.flatMap((kind) => shown.filter((card) => card.kind === kind));
    const inOrder = [...byKind.filter((card) => card.pinned), ...byKind.filter((card) => !card.pinned)];
    const none = found.words ? `No card has “${found.words}”. ${TRY_SHORTER}` : EMPTY;
    if (inOrder.length > 0) redraw(grid, inOrder.map(drawCard));
    else redraw(grid, h("p", {}, none));
    drawStrings();
  }

  function drawStrings() {
    strings.width = cork.clientWidth;
    strings.height = Math.min(cork.clientHeight, TALLEST_CANVAS);
    const pen = strings.getContext("2d");
    if (!pen || strings.width === 0) return;
    pen.strokeStyle = "#ff4057";
    pen.lineWidth = 2;
    for (const { id, links } of game.cards) {
      for (const link of links) drawString(pen, findCardElement(id), findCardElement(link));
    }
    pen.stroke();
  }

  const runSearch = makeLatestLoader(
    async () => {
      const words = search.value.trim();
      const cards = await findCards(game, words);
      return { words, ids: new Set(cards.map(({ id }) => id)) };
    },
    (result) => {
      found = result;
      draw();
    },
  );

  /** @param {number} id */
  async function goTo(id) {
    search.value = "";
    await runSearch();
    findCardElement(id)?.focus();
  }

  /** @param {Card} card */
  function drawCard(card) {
    const { id, name, kind, text, status, secret, links } = card;
    const linked = game.cards.filter((other) => links.includes(other.id) || other.links.includes(id));
    const linkButtons = linked.map((other) => drawQuietButton(`→ ${other.name}`, () => goTo(other.id)));
    const handling = game.role === "owner" ? "filed" : handled.get(id);
    const tools = game.role !== "spectator" && drawTools(game, card, handling);
    const historyButton = drawQuietButton("History", () => game.emit("history", card));
    const secretClass = secret ? ".secret" : "";
    return h(
      `article.card.${status}${secretClass}`,
      { "data-key": `card ${id}`, tabindex: -1 },
      secret && h("strong.stamp.failure", {}, "Secret"),
      h("h3", {}, name),
      h("div", {}, drawTag(kind), card.pinned && drawTag("pinned"), status === "closed" && drawTag("closed")),
      text && h("p", {}, text),
      card.clock && drawClock({ ...card.clock, name: "Clock" }),
      linked.length > 0 && h("div.row.links", {}, linkButtons),
      h("div.row", {}, historyButton, tools),
    );
  }

  /** @param {Entry} entry */
  function noteHandling({ kind, actor, card }) {
    if (!card || !game.isMe(actor)) return;
    if (kind === "add-card") handled.set(card.id, "filed");
    else if (!handled.has(card.id)) handled.set(card.id, "edited");
  }

  async function loadHandled() {
    if (game.role !== "player") return;
    const entries = await game.readAll(`log?kind=add-card&kind=edit-card&actor=${game.state.you.id}`);
    handled.clear();
    for (const entry of entries) noteHandling(entry);
    draw();
  }

  search.oninput = catchAndShowErrors(runSearch);
  new ResizeObserver(drawStrings).observe(cork);
  game.on("cards", async () => {
    draw();
    if (found.words) await runSearch();
  });
  game.on("entry", (entry) => {
    noteHandling(entry);
    if (entry.card) draw();
  });
  game.on("history", buildCardHistory(game));
  game.on("reconnected", loadHandled);
  catchAndShowErrors(loadHandled)();

  async function addRandomCard() {
    if (game.composer.narration.secret) await confirmOpenPlay("Who turns up?");
    game.outbox.sendNow("Who turns up?", { method: "POST", path: "dossier/draw" });
  }

  const adding = game.role !== "spectator" && [
    drawButton("Add a card", () => openNewCard(game, { kind: "person" })),
    drawButton("Who turns up?", addRandomCard),
  ];
  return h("div.scrolls", {}, h("div.row", {}, search, adding), cork);
}

/** @type {(pen: CanvasRenderingContext2D, from: HTMLElement | null, to: HTMLElement | null) => void} */
function drawString(pen, from, to) {
  if (!from || !to) return;
  const fromX = from.offsetLeft + from.offsetWidth / 2;
  const toX = to.offsetLeft + to.offsetWidth / 2;
  pen.moveTo(fromX, from.offsetTop);
  pen.quadraticCurveTo((fromX + toX) / 2, Math.min(from.offsetTop, to.offsetTop) - 24, toX, to.offsetTop);
}

/** @type {(game: Game, card: Card, handling: "filed" | "edited" | undefined) => Child} */
function drawTools(game, card, handling) {
  const { id, name, clock: cardClock } = card;
  const path = `dossier/${id}`;
  /** @type {(label: string, body: Values) => HTMLElement} */
  const drawChangeButton = (label, body) => drawCommandButton(game, label, { method: "PATCH", path, body });
  const mayJoinClocks = game.seat.noun === "campaign" && game.role === "owner" && !card.secret;
  return [
    cardClock && [
      cardClock.filled < cardClock.segments && drawChangeButton("Tick", { clock: { filled: cardClock.filled + 1 } }),
      cardClock.filled > 0 && drawChangeButton("Untick", { clock: { filled: cardClock.filled - 1 } }),
      mayJoinClocks && drawQuietButton("Make it one of the table's clocks", () => moveClockToTable(game, card)),
    ],
    drawFormButton(game, "Edit", "card", { id }, `Edit ${name}`),
    card.pinned ? drawChangeButton("Unpin", { pinned: false }) : drawChangeButton("Pin to the recap", { pinned: true }),
    card.status === "open"
      ? drawChangeButton("Close", { status: "closed" })
      : drawChangeButton("Reopen", { status: "open" }),
    handling === "filed" && drawRemoveButton(game, name, path, AFTER_REMOVAL),
    handling && drawEraseButton(game, "Erase", { card: id }),
  ];
}

/** @type {(game: Game, card: Card) => Promise<void>} */
async function moveClockToTable(game, { id, name, clock: cardClock }) {
  const why = "A roll can tick only the table's clocks. This one moves there as it stands, and its card stays here.";
  await confirm("Make it one of the table's clocks?", "Move the clock", why);
  const added = await game.outbox.sendNow("Add a clock", {
    method: "POST",
    path: "clocks",
    body: { name, ...cardClock },
  });
  if (!added) return;
  const command = { method: "PATCH", path: `dossier/${id}`, body: { clock: null } };
  game.outbox.sendNow("Take the clock off its card", command);
}
