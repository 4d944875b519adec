// Devil's Dice: the prologue, the moves with their odds, and the ending.

import { reference } from "../shared/api.js";
import { composerOf } from "../shared/composer.js";
import { button, fill, h, latestOf, titled } from "../shared/dom.js";
import { commandButton } from "../shared/edits.js";
import { movesOf } from "../shared/moves.js";
import { die, oddsBar, oddsKey, reasons } from "../shared/pieces.js";
import { tableOf } from "../shared/table.js";
import { kassandraOf, vitalsOf } from "./kassandra.js";

const HEADINGS = {
  play: "What do you do?",
  reckoning: "The reckoning",
  escape: "One move to get out",
  ended: "The end",
};

export async function sessionPage(game) {
  const [menu, attributes] = await Promise.all([reference("/moves"), reference("/attributes")]);
  const composer = composerOf(game);
  const [prompt, sheet, key] = [h("div.prompt"), h("div"), oddsKey()];
  const vitals = h("section.panel.vitals", { "aria-label": "Attributes" });
  let odds = [];

  const triggerOf = ({ operation }) => menu.items.find((each) => each.operation === operation)?.trigger;
  function chances(action, among = odds) {
    const known = among.find((each) => each.move === action.id);
    const pool = known?.pool ?? action.pool;
    if (pool === null)
      return action.id.endsWith(":yes-no") || action.id.endsWith(":table") ? h("small", {}, triggerOf(action)) : null;
    return [
      h("span.pool", {}, pool === 1 ? "1 die" : `${pool} dice`),
      h("small.trigger", {}, triggerOf(action)),
      known ? oddsBar(known.odds) : h("span.odds"),
      h("small.why", {}, known ? reasons(known.sources) || "Nothing helps: the lower of two dice" : "…"),
    ];
  }

  const oddsWith = (contact) =>
    game.request("GET", `/odds${contact ? `?contact=${contact}` : ""}`).then(
      ({ items }) => items,
      () => [],
    );

  function beside(action) {
    const element = h("div.move.still", {}, chances(action) ?? h("small", {}, triggerOf(action)));
    const show = latestOf(oddsWith, (items) => fill(element, chances(action, items)));
    let shown;
    function update({ contact }) {
      const asked = `${game.state.version} ${contact}`;
      if (action.pool !== null && asked !== shown) show(contact);
      shown = asked;
    }
    const title = ({ amount }) => (amount ? action.label.replaceAll(/([-+−])\d+/g, `$1${amount}`) : action.label);
    return { element, update, title, check: (values) => unranked(game.state.foe, values) };
  }
  const moves = movesOf(game, composer, { detail: (action) => chances(action), beside });

  game.on("state", async (session) => {
    fill(vitals, vitalsOf(session, attributes.items));
    fill(sheet, kassandraOf(game));
    fill(prompt, session.prologue ? question(session, moves) : situation(game));
    waiver.hidden = true;
    moves.element.hidden = Boolean(session.prologue);
    key.hidden = !session.next.some((action) => action.pool !== null);
    odds = [];
    moves.draw();
    const items = await oddsWith();
    if (session !== game.state) return;
    odds = items;
    moves.draw();
  });
  const waiver = commandButton(game, "Waive it: it makes no sense here", "POST", "waive", null, { hidden: true });
  game.on("also", () => {
    waiver.hidden = !game.offers("waive");
  });
  return tableOf(game, "Kassandra King", {
    composer,
    vitals,
    sheet,
    moves: h("section.panel", {}, prompt, moves.element, waiver, key),
  });
}

function unranked(foe, values) {
  const named = values.foe?.trim().toLowerCase();
  const isNew = foe && named && named !== foe.name?.toLowerCase();
  return isNew && !values.rank ? ["rank", "This is a new foe. Say how tough they are."] : null;
}

function situation(game) {
  const { phase, pending, ending } = game.state;
  return [
    h("h2", {}, HEADINGS[phase]),
    pending && h("p.pending", {}, pending.prompt),
    ending?.outcome && h("p.fate", {}, titled(ending.outcome)),
    ending && h("p.narration", {}, ending.reason),
  ];
}

function question({ prologue, next: [action] }, moves) {
  const answer = (values) => () => moves.play(action, values);
  const option = ({ min, max, contact, text, rating }) =>
    button(
      [
        h("span.roll", {}, die(min), max > min && ["to", die(max)]),
        contact && h("strong", {}, contact),
        h("small", {}, text, rating && ` (${titled(prologue.question)} ${rating})`),
      ],
      answer({ die: min }),
      { class: "move answer", "data-key": `answer ${min}` },
    );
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
