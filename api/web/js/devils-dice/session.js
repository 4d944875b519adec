// This module builds the page for Devil's Dice, with the prologue, the moves with their odds, and the ending.

import { makeLatestLoader, readReference } from "../server.js";
import { drawSequelButton } from "../table/links.js";
import { defineMoveForm, drawMoves } from "../table/moves.js";
import { buildTable } from "../table/table.js";
import { h, redraw } from "../ui/dom.js";
import { describeSources, drawDie, drawOddsBar, drawOddsKey } from "../ui/pieces.js";
import { drawButton, drawQuietButton, noteRearranged } from "../ui/presses.js";
import { formatCount, formatSlugAsTitle } from "../ui/wording.js";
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
  const key = drawOddsKey();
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
    if (pool === null) {
      const asksOracle = /:(yes-no|table)$/.test(action.id);
      if (!asksOracle) return null;
      return h("small.trigger", {}, findTrigger(action));
    }
    let why = "…";
    if (known) why = describeSources(known.sources) || "Nothing helps: the lower of two dice";
    return [
      h("span.pool", {}, formatCount(pool, "die", "dice")),
      h("small.trigger", {}, findTrigger(action)),
      known ? drawOddsBar(known.odds) : h("span.odds"),
      h("small.why", {}, why),
    ];
  }

  /**
   * Reads the odds of each move. The buttons work without the odds, so a failure is ignored.
   * @type {(contact?: string) => Promise<Odds>}
   */
  async function readOdds(contact) {
    const path = contact ? `odds?contact=${contact}` : "odds";
    const answer = await game.read(path).catch(() => ({ items: [] }));
    return answer.items;
  }

  defineSheetForms(game);
  defineMoveForm(game, (action) => {
    const content = drawChances(action, []) ?? h("small", {}, findTrigger(action));
    const element = h("div.move.still", {}, content);
    const showOdds = makeLatestLoader(readOdds, (odds) => redraw(element, drawChances(action, odds)));
    let shown = "";
    return {
      element,
      update({ contact }) {
        const wanted = `${game.state.version} ${contact}`;
        if (action.pool !== null && wanted !== shown) showOdds(contact);
        shown = wanted;
      },
      title({ amount }) {
        if (!amount) return action.label;
        // Each signed number in the label becomes the chosen amount.
        return action.label.replaceAll(/([-+−])\d+/g, `$1${amount}`);
      },
      check: (values) => checkRank(game.state.foe, values),
    };
  });

  /** @param {Odds} odds */
  function drawButtons(odds) {
    const actions = game.state.prologue ? [] : putBargainFirst(game.state.next);
    drawMoves(game, buttons, actions, (action) => drawChances(action, odds));
  }
  const loadOdds = makeLatestLoader(readOdds, drawButtons);

  game.on("state", () => {
    const { state } = game;
    redraw(vitals, drawVitals(state, attributes.items));
    redraw(sheet, drawSheet(game));
    if (state.prologue) redraw(prompt, drawQuestion(game, state.prologue));
    else redraw(prompt, drawSituation(state, game.role), state.phase === "ended" && drawSequelButton(game));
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

/**
 * Builds the button for waiving. Waiving is never in `next`, but it is a move like the others, and takes their
 * narration.
 * @param {Game} game
 */
function buildWaiver(game) {
  const title = "Waive it: it makes no sense here";
  const command = { method: "POST", path: "waive", isGuarded: true };
  game.forms.define("waive", () => ({ title, move: { mayBeSecret: false }, fields: () => [], command: () => command }));
  return drawQuietButton(title, () => game.forms.playAtOnce("waive", { isAtOnce: true }));
}

/**
 * Puts the Devil's bargain first. It is open only until a cost has been chosen, so it must be seen before the costs.
 * @param {Action[]} actions
 */
function putBargainFirst(actions) {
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
    ending?.outcome && h("p.fate", {}, formatSlugAsTitle(ending.outcome)),
    ending && h("p.narration", {}, ending.reason),
  ];
}

/** @type {(game: Game, prologue: Schemas["Prologue"]) => Child} */
function drawQuestion(game, { question, prompt, options }) {
  const action = game.findAction("prologue");
  /** @param {Values} values */
  function sendAnswer(values) {
    return game.forms.playAtOnce("move", { action: "prologue", isAtOnce: true }, values);
  }
  const answers = options.map(({ min, max, contact, text, rating }) => {
    const face = [
      h("span.roll", {}, drawDie(min), max > min && ["to", drawDie(max)]),
      contact && h("strong", {}, contact),
      h("small", {}, text, rating && ` (${formatSlugAsTitle(question)} ${rating})`),
    ];
    return drawButton(face, () => sendAnswer({ die: min }), { class: "move answer", "data-key": `answer ${min}` });
  });
  return [
    h("h2", {}, "The Devil asks"),
    h("p.pending", {}, `“${prompt}”`),
    action && [
      drawButton(action.label, () => sendAnswer({}), { class: "primary", "data-key": "prologue" }),
      h("small", {}, "Or pick what you remember:"),
      answers,
    ],
  ];
}
