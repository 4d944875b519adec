// Devil's Dice: the prologue, the moves with their odds, and the ending.

import { readReference, showingLatest } from "../server.js";
import { defineMoveForm, drawMoves } from "../table/moves.js";
import { buildTable } from "../table/table.js";
import { h, redraw } from "../ui/dom.js";
import { describeSources, die, oddsBar, oddsKey } from "../ui/pieces.js";
import { button, noteRearranged, quietButton } from "../ui/presses.js";
import { counted, titled } from "../ui/wording.js";
import { defineSheetForms, drawSheet, drawVitals } from "./kassandra.js";

/** @type {Record<string, string>} */
const HEADINGS = {
  play: "What do you do?",
  reckoning: "The reckoning",
  escape: "One move to get out",
  ended: "The end",
};

/** @typedef {Schemas["MoveOdds"][]} Odds */

/** @param {Game<Session>} game */
export async function buildSessionPage(game) {
  const [menu, attributes] = await Promise.all([readReference("/moves"), readReference("/attributes")]);
  /** @type {Schemas["MenuMove"][]} */
  const moves = menu.items;
  const prompt = h("div.prompt");
  const buttons = h("div.moves");
  const sheet = h("div");
  const key = oddsKey();
  const vitals = h("section.panel.vitals", { "aria-label": "Attributes" });
  const waiver = buildWaiver(game);

  /** @param {Action} action */
  function findTrigger({ operation }) {
    return moves.find((move) => move.operation === operation)?.trigger;
  }

  /** @type {(action: Action, odds: Odds) => Child} */
  function drawChances(action, odds) {
    const known = odds.find(({ move }) => move === action.id);
    const pool = known?.pool ?? action.pool;
    if (pool === null) return /:(yes-no|table)$/.test(action.id) && h("small.trigger", {}, findTrigger(action));
    const why = known && (describeSources(known.sources) || "Nothing helps: the lower of two dice");
    return [
      h("span.pool", {}, counted(pool, "die", "dice")),
      h("small.trigger", {}, findTrigger(action)),
      known ? oddsBar(known.odds) : h("span.odds"),
      h("small.why", {}, why ?? "…"),
    ];
  }

  /** @type {(contact?: string) => Promise<Odds>} The buttons work without the odds, so a failure is passed over. */
  async function readOdds(contact) {
    const answer = await game.read(contact ? `odds?contact=${contact}` : "odds").catch(() => ({ items: [] }));
    return answer.items;
  }

  defineSheetForms(game);
  defineMoveForm(game, (action) => {
    const element = h("div.move.still", {}, drawChances(action, []) || h("small", {}, findTrigger(action)));
    const showOdds = showingLatest(readOdds, (odds) => redraw(element, drawChances(action, odds)));
    let shown = "";
    return {
      element,
      update({ contact }) {
        const wanted = `${game.state.version} ${contact}`;
        if (action.pool !== null && wanted !== shown) showOdds(contact);
        shown = wanted;
      },
      title: ({ amount }) => (amount ? action.label.replaceAll(/([-+−])\d+/g, `$1${amount}`) : action.label),
      check: (values) => checkRank(game.state.foe, values),
    };
  });

  /** @param {Odds} odds */
  function drawButtons(odds) {
    const actions = game.state.prologue ? [] : bargainFirst(game.state.next);
    drawMoves(game, buttons, actions, (action) => drawChances(action, odds));
  }
  const loadOdds = showingLatest(readOdds, drawButtons);

  game.on("state", () => {
    const { state } = game;
    redraw(vitals, drawVitals(state, attributes.items));
    redraw(sheet, drawSheet(game));
    redraw(prompt, state.prologue ? drawQuestion(game, state.prologue) : drawSituation(state, game.role));
    if (prompt.dataset.question !== state.prologue?.question) noteRearranged(prompt);
    if (state.prologue) prompt.dataset.question = state.prologue.question;
    else delete prompt.dataset.question;
    game.menu.element.classList.toggle("due", Boolean(state.pending));
    waiver.hidden = true;
    key.hidden = !state.next.some((action) => action.pool !== null);
    drawButtons([]);
    return loadOdds();
  });
  game.on("also", () => {
    waiver.hidden = !game.offers("waive");
  });
  const panel = h("section.panel", {}, prompt, buttons, waiver, key);
  return buildTable(game, "Kassandra King", { vitals, sheet, moves: panel });
}

/** @param {Game} game Waiving is never in `next`, but it is a move like the others, and takes their narration. */
function buildWaiver(game) {
  const title = "Waive it: it makes no sense here";
  const command = { method: "POST", path: "waive", isGuarded: true };
  game.forms.define("waive", () => ({ title, move: { mayBeSecret: false }, fields: () => [], command: () => command }));
  return quietButton(title, () => game.forms.playAtOnce("waive", { isAtOnce: true }));
}

/** @param {Action[]} actions The bargain is open only until a cost has been chosen, so it is seen before them. */
function bargainFirst(actions) {
  const isBargain = (/** @type {Action} */ action) => action.id === "devils-bargain";
  return [...actions.filter(isBargain), ...actions.filter((action) => !isBargain(action))];
}

/** @type {(foe: Session["foe"], values: Values) => [string, string] | undefined} */
function checkRank(foe, values) {
  const named = values.foe?.trim().toLowerCase();
  const isNewFoe = foe && named && named !== foe.name?.toLowerCase();
  if (isNewFoe && !values.rank) return ["rank", "This is a new foe. Say how tough they are."];
}

/** @type {(session: Session, role: string) => Child} */
function drawSituation({ phase, pending, ending }, role) {
  const isWatching = role === "spectator" && phase === "play";
  return [
    h("h2", {}, isWatching ? "You are watching" : HEADINGS[phase]),
    pending && h("p.pending", {}, pending.prompt),
    ending?.outcome && h("p.fate", {}, titled(ending.outcome)),
    ending && h("p.narration", {}, ending.reason),
  ];
}

/** @type {(game: Game, prologue: Schemas["Prologue"]) => Child} */
function drawQuestion(game, { question, prompt, options }) {
  const action = game.findAction("prologue");
  const answer = (/** @type {Values} */ values) =>
    game.forms.playAtOnce("move", { action: "prologue", isAtOnce: true }, values);
  const answers = options.map(({ min, max, contact, text, rating }) => {
    const face = [
      h("span.roll", {}, die(min), max > min && ["to", die(max)]),
      contact && h("strong", {}, contact),
      h("small", {}, text, rating && ` (${titled(question)} ${rating})`),
    ];
    return button(face, () => answer({ die: min }), { class: "move answer", "data-key": `answer ${min}` });
  });
  return [
    h("h2", {}, "The Devil asks"),
    h("p.pending", {}, `“${prompt}”`),
    action && [
      button(action.label, () => answer({}), { class: "primary", "data-key": "prologue" }),
      h("small", {}, "Or pick what you remember:"),
      answers,
    ],
  ];
}
