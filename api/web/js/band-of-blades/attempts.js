// This module shows the order of action, live: whose turn it is, the terms, the offers and the stakes.

import { makeLatestLoader } from "../server.js";
import { chooseMove } from "../table/moves.js";
import { h, redraw } from "../ui/dom.js";
import { describeError } from "../ui/messages.js";
import { drawButton } from "../ui/presses.js";
import { formatCount, formatSlug, formatSlugAsTitle, joinWithAnd } from "../ui/wording.js";
import { drawStakes } from "./previews.js";
import { nameSoldier } from "./soldier.js";

/** @typedef {Schemas["OpenAttempt"]} Attempt */

const OTHER_STEPS = { "offer-bargain": "Offer a bargain", join: "Join in", drop: "Drop" };

/** @type {(game: Game<Campaign>, wait: Schemas["Wait"]) => boolean} */
function isWaitOnMe(game, { on, character }) {
  if (on === "owner") return game.role === "owner";
  return game.state.you.characters.includes(character);
}

/** @type {(game: Game<Campaign>, attempt: Attempt) => boolean} */
function isMyTurnAt(game, { id }) {
  return game.state.waiting.some((wait) => wait.attempt === id && isWaitOnMe(game, wait));
}

/** @param {Game<Campaign>} game */
export function isWaitingForMe(game) {
  return game.state.waiting.some((wait) => isWaitOnMe(game, wait));
}

/** @type {(game: Game<Campaign>, attempt: Attempt) => string} */
function describeTurn(game, attempt) {
  const { terms, character } = attempt;
  const isMyTurn = isMyTurnAt(game, attempt);
  if (!terms) return isMyTurn ? "Your turn to judge." : "The game master's turn to judge.";
  const whose = isMyTurn ? "Your" : `${nameSoldier(game.state, character)}'s`;
  return `${whose} turn to roll: ${terms.position}, ${terms.effect} effect.`;
}

/** @type {(campaign: Campaign, bargain: Schemas["OfferedBargain"]) => string} */
function describePrice({ clocks }, { price, amount, clock }) {
  if (price === "suffer-harm") return `level ${amount} harm`;
  if (price === "gain-corruption") return `${amount} corruption`;
  if (price !== "troublesome-clock") return formatSlug(price);
  const clockName = clocks.find(({ id }) => id === clock)?.name ?? "a clock";
  return `${formatCount(amount, "tick")} on “${clockName}”`;
}

/** @type {(campaign: Campaign, bargain: Schemas["OfferedBargain"]) => HTMLElement} */
function drawBargain(campaign, bargain) {
  const offer = `Offered: +1 die for ${describePrice(campaign, bargain)}.`;
  const remark = bargain.text && ` ${bargain.text}`;
  const condition = !bargain.allowed && " (if the game master agrees)";
  return h("p.chip", {}, offer, remark, condition);
}

/** @type {(game: Game<Campaign>, attempt: Attempt) => Child} */
function drawSteps(game, { id, character, members, terms }) {
  /** @type {(actionId: string, label: string, chosen?: Values, isDue?: boolean) => Child} */
  function drawStepButton(actionId, label, chosen, isDue) {
    const action = game.findAction(actionId);
    const attempts = action?.inputs.find(({ name }) => name === "attempt")?.options;
    if (!action || attempts?.every(({ value }) => value !== id)) return null;
    return drawButton(label, () => chooseMove(game, action, chosen), { class: isDue ? "primary" : null });
  }
  // A player who has only joined an attempt takes their own soldier out of it.
  const mine = game.state.you.characters;
  const leaver = mine.includes(character) ? undefined : members.find((member) => mine.includes(member.character));
  const others = Object.entries(OTHER_STEPS).map(([move, label]) => {
    if (move === "drop" && leaver) return drawStepButton(move, label, { attempt: id, character: leaver.character });
    return drawStepButton(move, label, { attempt: id });
  });
  // Once it has been judged, the one button opens on the present terms.
  let judgeButton;
  if (terms) judgeButton = drawStepButton(`judge:${id}`, "Judge again");
  else judgeButton = drawStepButton("judge", "Judge it", { attempt: id }, true);
  const rollButton = drawStepButton(`roll:${id}`, "Roll it", undefined, true);
  return [rollButton, judgeButton, others];
}

/** @type {(game: Game<Campaign>, attempt: Attempt, stakes: Child) => HTMLElement} */
function drawAttempt(game, attempt, stakes) {
  const { id, character, action, goal, bargains, members } = attempt;
  const team = members.map((member) => nameSoldier(game.state, member.character));
  const title = h("b", {}, `${nameSoldier(game.state, character)}: ${formatSlugAsTitle(action)}`);
  return h(
    "li.plain",
    { "data-key": id },
    h("p", {}, title, goal && ` “${goal}”`, team.length > 0 && `, with ${joinWithAnd(team)}`),
    h("p.pending", {}, describeTurn(game, attempt)),
    h("div.row", {}, drawSteps(game, attempt)),
    bargains.map((bargain) => drawBargain(game.state, bargain)),
    stakes && h("div.preview", {}, stakes),
  );
}

/** @param {Game<Campaign>} game */
export function buildAttempts(game) {
  const element = h("div.attempts-box");

  /** @param {Child[]} stakes They are in the order of the attempts. */
  function draw(stakes) {
    const rows = game.state.attempts.map((attempt, place) => drawAttempt(game, attempt, stakes[place]));
    const list = h("ul.plain", {}, rows);
    redraw(element, rows.length > 0 && h("section.panel.attempts", {}, h("h2", {}, "The order of action"), list));
  }

  /** @param {Attempt} attempt */
  async function readStakes({ id }) {
    if (!game.findAction(`roll:${id}`)) return null;
    try {
      return drawStakes(await game.preview(`attempts/${id}/preview`, {}));
    } catch (error) {
      return h("p", {}, describeError(error));
    }
  }

  const loadStakes = makeLatestLoader(() => Promise.all(game.state.attempts.map(readStakes)), draw);
  game.on("state", () => {
    draw([]);
    return loadStakes();
  });
  return element;
}
