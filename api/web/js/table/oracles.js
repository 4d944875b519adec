// This module lets a player consult an oracle, or roll any dice.

import { makeChoiceField, makeOptionsFromThings, makeTextField, NAME_LENGTH } from "../drafts/fields.js";
import { readReference } from "../server.js";
import { drawLabelled, drawPanel, fill, h } from "../ui/dom.js";
import { drawButton } from "../ui/presses.js";
import { buildRealDiceBody } from "./moves.js";
import { buildOwnTables } from "./own-tables.js";

/** @typedef {{id: string, name: string, dice?: string | null}} Oracle */

/**
 * Lists every kind of die that a notation could mean: d66 is thrown with d6, and Fate dice are d3.
 * @param {string} notation
 */
function listKindsOfDice(notation) {
  const [dice] = notation.toLowerCase().split("#");
  // This matches "df", or "d" and a number. It captures the number without leading zeros, and its first digit.
  const matches = dice.replaceAll("%", "100").matchAll(/d\s*(?:0*(([1-9])\d{0,6})|f)/g);
  const kinds = [];
  for (const [, sides, firstDigit] of matches) {
    if (sides) kinds.push(`d${sides}`, `d${firstDigit}`);
    else kinds.push("d3");
  }
  return kinds;
}

/** @param {Game} game */
export async function buildOracles(game) {
  const reference = await readReference("/oracles");
  /** @type {Oracle[]} */
  const builtIn = reference.items;
  // Pay the Price is a cost, and no help. It is among the moves.
  const helpful = builtIn.filter(({ id }) => id !== "pay-the-price");
  const which = h("select");
  let oracles = helpful;

  const tables = await buildOwnTables(game, builtIn, (own) => {
    const chosen = which.value || "mystery";
    oracles = [...helpful, ...own];
    const options = oracles.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
    fill(which, options);
  });

  game.forms.define("oracle", () => ({
    title: "Consult an oracle",
    submit: "Roll",
    move: { mayBeSecret: true },
    fields: () => [makeChoiceField("oracle", "Oracle", makeOptionsFromThings(oracles), { required: true })],
    command({ oracle }) {
      const dice = oracles.find(({ id }) => id === oracle)?.dice ?? "";
      return {
        method: "POST",
        path: `oracles/${oracle}`,
        body: buildRealDiceBody(game, ["d100", ...listKindsOfDice(dice)]),
      };
    },
  }));
  game.forms.define("dice", () => ({
    title: "Roll any dice",
    submit: "Roll",
    move: { mayBeSecret: true },
    fields: () => [makeTextField("expression", "Dice, such as 2d6+1", NAME_LENGTH, { required: true })],
    command({ expression }) {
      return {
        method: "POST",
        path: "rolls",
        body: { expression, ...buildRealDiceBody(game, listKindsOfDice(expression)) },
      };
    },
  }));

  const consult = () => game.forms.playAtOnce("oracle", { isAtOnce: true }, { oracle: which.value });
  const rollButton = drawButton("Roll any dice", () => game.forms.open("dice"));
  const consulting = drawPanel(
    "Stuck? Ask an oracle",
    h("div.row", {}, drawLabelled("Oracle", which), drawButton("Consult it", consult)),
    h("div.row", {}, rollButton),
  );
  game.on("also", () => {
    const isInPrologue = "phase" in game.state && game.state.phase === "prologue";
    consulting.hidden = !game.offers("oracle") || isInPrologue;
  });
  return { consulting, tables };
}
