// This module draws one soldier's sheet, on the roster.

import { drawCommandButton, drawRemoveButton } from "../table/commands.js";
import { drawFormButton } from "../table/edits.js";
import { drawTag, h } from "../ui/dom.js";
import { drawPips } from "../ui/pieces.js";
import { formatSlugAsTitle } from "../ui/wording.js";

/** @typedef {Schemas["Legionnaire"]} Soldier */

/** @type {(campaign: Campaign, id: number) => string} */
export function nameSoldier({ characters }, id) {
  return characters.find((soldier) => soldier.id === id)?.name ?? "someone";
}

/**
 * Draws a tag for each count that is above 0.
 * @param {Record<string, number>} counts
 */
export function drawCounts(counts) {
  return Object.entries(counts).map(([name, count]) => count > 0 && drawTag(`${name} ${count}`));
}

/** @param {Soldier} soldier */
function drawProgress({ specialist, footing, xp, healing }) {
  return [
    specialist && drawTag(`${specialist.action}: ${specialist.used} of ${specialist.rating} used`),
    footing && drawTag(`${footing} footing`),
    Object.entries(xp).map(([track, marks]) => marks > 0 && drawTag(`${marks} ${track} xp`)),
    healing.map((ticks, level) => ticks > 0 && drawTag(`healing harm ${level + 1}: ${ticks}`)),
  ];
}

/** @type {(game: Game<Campaign>, soldier: Soldier) => Child} */
function drawWounds(game, { id, harm }) {
  return harm.map((wound) => {
    const healing = {
      method: "PATCH",
      path: `characters/${id}`,
      body: { harm: harm.filter((each) => each !== wound) },
    };
    const text = wound.text ? `Harm ${wound.level}: ${wound.text} ` : `Harm ${wound.level} `;
    return h("p.chip.foe", {}, text, game.role === "owner" && drawCommandButton(game, "Heal", healing));
  });
}

/** @type {(game: Game<Campaign>, soldier: Soldier) => HTMLElement} */
export function drawSoldier(game, soldier) {
  const { id, name, status, playbook, notes, threat, armor, corruption, blight, assisted_by: helper } = soldier;
  const isMine = game.state.you.characters.includes(id);
  const mayEdit = game.role === "owner" || (game.role === "player" && isMine);
  const rated = Object.entries(soldier.actions).filter(([, dots]) => dots);
  const ratings = rated.map(([action, dots]) => `${formatSlugAsTitle(action)} ${dots}`);
  const facts = playbook ? [formatSlugAsTitle(playbook), ...ratings] : ratings;
  const lists = Object.entries({ Abilities: soldier.abilities, Items: soldier.items, Traumas: soldier.traumas });
  return h(
    "li.soldier",
    { "data-key": id },
    h(
      "div.row",
      {},
      h(status === "active" ? "b" : "s", {}, name),
      status !== "active" && drawTag(status),
      isMine && drawTag("you"),
      mayEdit && drawFormButton(game, "Edit", "soldier", { id }, `Edit ${name}`),
      game.role === "owner" && drawRemoveButton(game, name, `characters/${id}`),
    ),
    h("small", {}, facts.join(" · ")),
    h("div", {}, drawProgress(soldier)),
    notes && h("small", {}, notes),
    lists.map(([title, lines]) => lines.length > 0 && h("small", {}, h("b", {}, `${title}: `), lines.join("; "))),
    h("div.rating", {}, h("small", {}, "Stress"), drawPips("stress", soldier.stress, soldier.stress_boxes)),
    h("div.rating.resonance", {}, h("small", {}, "Trauma"), drawPips("trauma", soldier.trauma, soldier.trauma_boxes)),
    h(
      "div",
      {},
      drawCounts({ threat, armor, corruption, blight }),
      helper && drawTag(`helped by ${nameSoldier(game.state, helper)}`),
    ),
    drawWounds(game, soldier),
  );
}
