// This module builds the page for Band of Blades, with the order of action and the moves with a live preview.

import { readReference } from "../server.js";
import { defineMoveForm, drawMoves } from "../table/moves.js";
import { buildTable } from "../table/table.js";
import { drawPanel, h, redraw } from "../ui/dom.js";
import { catchAndShowErrors, rewordForPlayer } from "../ui/messages.js";
import { buildAttempts, isWaitingForMe } from "./attempts.js";
import { drawConsequences, drawLegion, drawVitals } from "./legion.js";
import { defineLegionForms } from "./legion-forms.js";
import { buildPreview } from "./previews.js";

const UNSEATED = "You have no soldier yet. Ask the game master to give your seat one.";

/** Reads the first sentence of each operation's description. */
async function readPurposes() {
  const openApi = await readReference("/openapi.json");
  /** @type {Values[]} */
  const paths = Object.values(openApi.paths);
  const operations = paths.flatMap((methods) => Object.values(methods));
  /** @type {Map<string, string>} */
  const purposes = new Map();
  for (const { operationId, description } of operations) {
    const firstSentence = description.match(/^.*?\.(?=\s|$)/s)?.[0] ?? "";
    purposes.set(operationId, firstSentence);
  }
  return purposes;
}

/** @param {Game<Campaign>} game */
export async function buildCampaignPage(game) {
  const sheet = h("div");
  const consequences = h("div.looming-box");
  const buttons = h("div.moves");
  const vitals = h("section.panel.vitals", { "aria-label": "Your soldiers" });
  /** @type {Map<string, string>} */
  let purposes = new Map();
  defineLegionForms(game);
  defineMoveForm(game, (action) => buildPreview(game, action));

  /**
   * Says whether the menu shows this action. Adding has its buttons on the sheet, and judging has one on each attempt.
   * @param {Action} action
   */
  function hasButtonHere({ id }) {
    if (id.startsWith("add-")) return id === game.state.next[0].id;
    return id !== "judge" && !id.startsWith("judge:");
  }

  /** @param {Action} action */
  function drawPurpose({ id, operation }) {
    if (id.includes(":")) return null;
    return h("small.trigger", {}, rewordForPlayer(purposes.get(operation) ?? ""));
  }

  function drawButtons() {
    drawMoves(game, buttons, game.state.next.filter(hasButtonHere), drawPurpose);
  }

  game.on("state", () => {
    const { state } = game;
    redraw(vitals, drawVitals(state));
    redraw(sheet, drawLegion(game));
    redraw(consequences, drawConsequences(game));
    const isMineToSettle = (/** @type {Schemas["Consequence"]} */ { character }) =>
      game.role === "owner" || state.you.characters.includes(character);
    game.menu.element.classList.toggle("due", state.consequences.some(isMineToSettle));
    drawButtons();
  });
  // A seat is not told that it is its turn after a play of its own.
  game.on("entry", ({ actor }) => {
    const isMyTurn = isWaitingForMe(game);
    if (!isMyTurn || !game.isMe(actor)) game.emit("turn", isMyTurn);
  });
  catchAndShowErrors(async () => {
    purposes = await readPurposes();
    drawButtons();
  })();

  const isUnseated = game.role === "player" && game.state.you.characters.length === 0;
  let menu;
  if (game.role === "spectator") menu = drawPanel("You are watching");
  else menu = drawPanel("Moves", isUnseated && h("p.pending", {}, UNSEATED), buttons);
  return buildTable(game, "Band of Blades", { vitals, sheet, moves: [buildAttempts(game), consequences, menu] });
}
