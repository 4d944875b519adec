// Devil's Dice: the prologue, the moves with their odds, and the ending.

import { reference } from "./api.js";
import { composerOf } from "./composer.js";
import { button, careful, fill, h, titled } from "./dom.js";
import { kassandraOf } from "./kassandra.js";
import { movesOf } from "./moves.js";
import { die, oddsBar, oddsKey, reasons } from "./pieces.js";
import { tableOf } from "./table.js";

const HEADINGS = { play: "What do you do?", reckoning: "The reckoning", escape: "One move to get out", ended: "The end" };

export async function sessionPage(game) {
  const [menu, attributes] = await Promise.all([reference("/moves"), reference("/attributes")]);
  const composer = composerOf(game);
  const [prompt, sheet, key] = [h("div.prompt"), h("div"), oddsKey()];
  let odds = [];

  const triggerOf = ({ operation }) => menu.items.find((each) => each.operation === operation)?.trigger;
  function chances(action) {
    const known = odds.find((each) => each.move === action.id);
    if (action.pool === null) return null;
    return [
      h("span.pool", {}, action.pool === 1 ? "1 die" : `${action.pool} dice`),
      h("small.trigger", {}, triggerOf(action)),
      known ? oddsBar(known.odds) : h("span.odds"),
      h("small.why", {}, known ? reasons(known.sources) || "Nothing helps: the lower of two dice" : "…"),
    ];
  }

  const beside = (action) => ({ element: h("div.move.still", {}, chances(action) ?? h("small", {}, triggerOf(action))) });
  const moves = movesOf(game, composer, { detail: chances, beside });

  game.on("state", async (session) => {
    fill(sheet, kassandraOf(game, attributes.items));
    fill(prompt, session.prologue ? question(session, moves) : situation(session));
    moves.element.hidden = Boolean(session.prologue);
    key.hidden = !session.next.some((action) => action.pool !== null);
    odds = [];
    moves.draw();
    const { items } = await game.request("GET", "/odds").catch(() => ({ items: [] }));
    if (session !== game.state) return;
    odds = items;
    moves.draw();
  });
  return tableOf(game, "Kassandra King", { composer, sheet, moves: h("section.panel", {}, prompt, key, moves.element) });
}

function situation({ phase, pending, ending }) {
  return [
    h("h2", {}, HEADINGS[phase]),
    pending && h("p.pending", {}, pending.prompt),
    ending?.outcome && h("p.fate", {}, titled(ending.outcome)),
    ending && h("p.narration", {}, ending.reason),
  ];
}

function question({ prologue, next: [action] }, moves) {
  const answer = (values) => careful(() => moves.play(action, values));
  const option = ({ min, max, contact, text, rating }) =>
    button([
      h("span.roll", {}, die(min), max > min && ["to", die(max)]),
      contact && h("strong", {}, contact),
      h("small", {}, text, rating && ` (${titled(prologue.question)} ${rating})`),
    ], answer({ die: min }), { class: "move answer", "data-key": `answer ${min}` });
  return [
    h("h2", {}, "The Devil asks"),
    h("p.pending", {}, `“${prologue.prompt}”`),
    action && [
      button(action.label, answer({}), { class: "primary", "data-key": "prologue" }),
      h("small", {}, "Or pick what you remember:"),
      prologue.options.map(option),
    ],
  ];
}
