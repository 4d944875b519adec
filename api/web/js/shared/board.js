// The dossier, as a conspiracy board: cards, and red string between them.

import { cardForm, KINDS } from "./cards.js";
import { ask } from "./dialogs.js";
import { button, careful, fill, h, latestOf, quiet, tag } from "./dom.js";
import { commandButton, removeButton } from "./edits.js";
import { clock } from "./pieces.js";
import { historyOf } from "./story.js";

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
  let cards = [];

  const at = (id) => pinned.querySelector(`[data-key="card ${id}"]`);

  function draw() {
    const words = search.value.trim().toLowerCase();
    const shown = cards.filter(({ name, text }) => `${name} ${text}`.toLowerCase().includes(words));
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
    for (const [from, to] of cards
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
    const linked = cards.filter((other) => links.includes(other.id) || other.links.includes(id));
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
        quiet("History", () => history(game, card)),
        plays && tools(game, card),
      ),
    );
  }

  const load = latestOf(
    () => game.request("GET", "/dossier"),
    ({ items }) => {
      cards = items;
      draw();
    },
  );
  search.addEventListener("input", draw);
  new ResizeObserver(tie).observe(cork);
  game.on("entry", ({ kind }) => kind.endsWith("-card") && load());
  careful(load)();
  const adding = [
    button(
      "Pin a card",
      careful(() => cardForm(game, { kind: "person" })),
    ),
    button(
      "Who turns up?",
      careful(() => game.do("POST", "/dossier/draw")),
    ),
  ];
  return h("div.scrolls", {}, h("div.row", {}, search, plays && adding), cork);
}

function tools(game, card) {
  const path = `/dossier/${card.id}`;
  const change = (label, body) => commandButton(game, label, "PATCH", path, body, { "data-key": `${label} ${path}` });
  return [
    card.clock?.filled < card.clock?.segments && change("Tick", { clock: { filled: card.clock.filled + 1 } }),
    card.clock?.filled > 0 && change("Untick", { clock: { filled: card.clock.filled - 1 } }),
    quiet("Edit", () => cardForm(game, card), { "aria-label": `Edit ${card.name}`, "data-key": `edit ${path}` }),
    card.status === "open" ? change("Close", { status: "closed" }) : change("Reopen", { status: "open" }),
    removeButton(game, card.name, path, "Undo does not bring a card back. Close it instead, to keep it."),
  ];
}

// What was filed about it, and then wherever its name comes up.
async function history(game, { id, name, secret }) {
  const [about, named] = await Promise.all([
    historyOf(game, `about=${id}`),
    historyOf(game, `q=${encodeURIComponent(name)}`),
  ]);
  const lead = h(
    "div.story",
    { tabindex: 0, role: "region", "aria-label": "History" },
    about.matches("ol") && [h("h3", {}, "Filed under it"), about],
    h("h3", {}, "By name"),
    named,
  );
  const inputs =
    game.role === "spectator" || secret
      ? []
      : [{ name: "text", label: "Add a note about it", type: "text", max_length: 10000 }];
  await ask({
    title: name,
    lead,
    inputs,
    submit: "Done",
    onSubmit: ({ text }) => text?.trim() && game.do("POST", "/notes", { text, about: [id] }),
  });
}
