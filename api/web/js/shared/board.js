// The dossier, as a conspiracy board: cards, and red string between them.

import { editCard, KINDS, newCard } from "./cards.js";
import { ask, textInput } from "./dialogs.js";
import { button, fill, h, quiet, tag } from "./dom.js";
import { commandButton, removeButton } from "./edits.js";
import { eraseButton } from "./erasing.js";
import { clock } from "./pieces.js";
import { foundOf } from "./story.js";

export function boardOf(game) {
  const [pinned, string] = [h("div.pinned"), h("canvas", { "aria-hidden": true })];
  const search = h("input", {
    type: "search",
    maxlength: 200,
    placeholder: "Search the board",
    "aria-label": "Search the board",
  });
  const cork = h("div.cork", {}, pinned, string);
  const plays = game.role !== "spectator";
  const found = foundOf(game);

  const at = (id) => pinned.querySelector(`[data-key="card ${id}"]`);

  function draw() {
    const words = search.value.trim().toLowerCase();
    const shown = game.cards.filter(({ name, text }) => `${name} ${text}`.toLowerCase().includes(words));
    const inOrder = KINDS.flatMap((kind) => shown.filter((card) => card.kind === kind));
    fill(
      pinned,
      inOrder.length
        ? inOrder.map(cardOf)
        : h("p", {}, "Nothing here. Pin up the people, places and leads that you want to remember."),
    );
    tie();
  }

  function tie() {
    Object.assign(string, { width: cork.clientWidth, height: Math.min(cork.clientHeight, 8000) });
    const pen = Object.assign(string.getContext("2d"), { strokeStyle: "#ff4057", lineWidth: 2 });
    const pin = (card) => [card.offsetLeft + card.offsetWidth / 2, card.offsetTop];
    for (const [from, to] of game.cards
      .flatMap(({ id, links }) => links.map((link) => [at(id), at(link)]))
      .filter((ends) => ends.every(Boolean))) {
      const [[x, y], [toX, toY]] = [pin(from), pin(to)];
      pen.moveTo(x, y);
      pen.quadraticCurveTo((x + toX) / 2, Math.min(y, toY) - 24, toX, toY);
    }
    pen.stroke();
  }

  function goTo(id) {
    search.value = "";
    draw();
    at(id).focus();
  }

  function cardOf(card) {
    const { id, name, kind, text, status, secret, links } = card;
    const linked = game.cards.filter((other) => links.includes(other.id) || other.links.includes(id));
    return h(
      `article.card.${status}${secret ? ".secret" : ""}`,
      { "data-key": `card ${id}`, tabindex: -1 },
      secret && h("strong.stamp.failure", {}, "Secret"),
      h("h3", {}, name),
      h("div", {}, tag(kind), status === "closed" && tag("closed")),
      text && h("p", {}, text),
      card.clock && clock({ ...card.clock, name: "Clock" }),
      linked.length > 0 &&
        h(
          "div.row",
          {},
          linked.map((other) => quiet(`→ ${other.name}`, () => goTo(other.id))),
        ),
      h(
        "div.row",
        {},
        quiet("History", () => history(game, found, card)),
        plays && tools(game, card),
      ),
    );
  }

  search.addEventListener("input", draw);
  new ResizeObserver(tie).observe(cork);
  game.on("cards", draw);
  game.on("history", (card) => history(game, found, card));
  const adding = [
    button("Pin a card", () => newCard(game, "person")),
    button("Who turns up?", () => game.do("POST", "dossier/draw")),
  ];
  return h("div.scrolls", {}, h("div.row", {}, search, plays && adding), cork);
}

function tools(game, card) {
  const path = `/dossier/${card.id}`;
  const change = (label, body) => commandButton(game, label, "PATCH", path, body, { "data-key": `${label} ${path}` });
  return [
    card.clock?.filled < card.clock?.segments && change("Tick", { clock: { filled: card.clock.filled + 1 } }),
    card.clock?.filled > 0 && change("Untick", { clock: { filled: card.clock.filled - 1 } }),
    quiet("Edit", () => editCard(game, card.id), { "aria-label": `Edit ${card.name}`, "data-key": `edit ${path}` }),
    card.status === "open" ? change("Close", { status: "closed" }) : change("Reopen", { status: "open" }),
    game.role === "owner" && [
      removeButton(game, card.name, path, "Undo does not bring a card back. Close it instead, to keep it."),
      eraseButton(game, "Erase", `“${card.name}”, its past, and the notes and narration filed under it`, {
        card: card.id,
      }),
    ],
  ];
}

// What was filed under it, and wherever its name comes up.
async function history(game, found, { id, name }) {
  await found.show(`card=${id}`, "Nothing in the story is filed under it, or names it.");
  await ask({
    title: name,
    key: `about ${id}`,
    lead: h("div.story", { tabindex: 0, role: "region", "aria-label": "History" }, found.element),
    inputs: game.role === "spectator" ? [] : [textInput("text", "Add a note about it", 10000)],
    submit: "Done",
    onSubmit: ({ text }) => text?.trim() && game.do("POST", "notes", { text, about: [id] }),
  });
}
