// This module draws the Legion's sheet: its roster, clocks, tracks and open consequences.

import { drawRemoveButton } from "../table/commands.js";
import { drawFormButton } from "../table/edits.js";
import { drawPanel, drawTag, h } from "../ui/dom.js";
import { drawClock } from "../ui/pieces.js";
import { drawQuietButton } from "../ui/presses.js";
import { formatSlug, formatSlugAsTitle, joinWithAnd } from "../ui/wording.js";
import { drawCounts, drawSoldier, nameSoldier } from "./soldier.js";

const FALLEN_SHOWN = 5;

/** @param {Game<Campaign>} game */
export function drawLegion(game) {
  return [drawMission(game.state), drawRoster(game), drawClocks(game), drawMarch(game)];
}

/** @param {Campaign} campaign */
function drawMission(campaign) {
  const { mission, campaign_actions: actions, stores, outcome } = campaign;
  const stocked = Object.entries(stores).map(([name, count]) => drawTag(`${name} ${count}`));
  if (!mission && actions === 0 && !outcome && stocked.length === 0) return null;
  const squadIds = mission?.squad ?? [];
  const squad = joinWithAnd(squadIds.map((id) => nameSoldier(campaign, id)));
  return drawPanel(
    mission ? "On a mission" : "Between missions",
    outcome && h("p.warning", {}, "The last clock is full: the Legion is too late."),
    mission && [h("b", {}, mission.goal), h("small", {}, `${squad} began in a ${mission.position} position.`)],
    actions > 0 && h("p", {}, `Free campaign actions: ${actions}`),
    stocked.length > 0 && h("div", {}, stocked),
  );
}

/**
 * Draws the soldiers. A long list of the fallen is folded away.
 * @param {Game<Campaign>} game
 */
function drawRoster(game) {
  const { characters, setups } = game.state;
  const isOwner = game.role === "owner";
  /** @param {Campaign["characters"]} soldiers */
  function drawList(soldiers) {
    const rows = soldiers.map((soldier) => drawSoldier(game, soldier));
    return h("ul.plain", {}, rows);
  }
  const fallen = characters.filter(({ status }) => status !== "active");
  const isFolded = fallen.length > FALLEN_SHOWN;
  const shown = isFolded ? characters.filter(({ status }) => status === "active") : characters;
  const setupChips = setups.map(({ id, character, benefit }) => {
    const text = `Setup ${id} by ${nameSoldier(game.state, character)}: ${benefit} `;
    return h("p.chip", { "data-key": id }, text, isOwner && drawRemoveButton(game, `setup ${id}`, `setups/${id}`));
  });
  return drawPanel(
    "Roster",
    drawList(shown),
    isFolded && h("details", {}, h("summary", {}, `The fallen (${fallen.length})`), drawList(fallen)),
    setupChips,
    isOwner && drawFormButton(game, "Add a character", "new soldier"),
  );
}

/** @param {Game<Campaign>} game */
function drawClocks(game) {
  const { clocks } = game.state;
  const isOwner = game.role === "owner";
  if (clocks.length === 0 && !isOwner) return null;
  const faces = clocks.map((each) => {
    const { id, name } = each;
    const tools = [
      drawFormButton(game, "Edit", "clock", { id }, `Edit ${name}`),
      " ",
      drawRemoveButton(game, name, `clocks/${id}`),
    ];
    return drawClock(each, isOwner && tools);
  });
  const addClock = () => game.forms.open("new clock", {}, { secret: game.composer.narration.secret });
  return drawPanel("Clocks", h("div.clocks", {}, faces), isOwner && drawQuietButton("Add a clock", addClock));
}

/** @param {Game<Campaign>} game */
function drawMarch(game) {
  const { tracks, time_clocks: seasons } = game.state;
  const counts = Object.entries(tracks).map(([name, value]) =>
    h("div", {}, h("dt", {}, formatSlugAsTitle(name)), h("dd", {}, value)),
  );
  const faces = seasons.map((season) => {
    const isFull = season.filled === season.segments;
    return drawClock(season, isFull && h("em", {}, season.omen));
  });
  return drawPanel(
    "The march",
    h("dl.tracks", {}, counts),
    h("div.clocks.seasons", {}, faces),
    game.role === "owner" && [
      drawFormButton(game, "Set the tracks", "tracks"),
      drawFormButton(game, "Count the stores", "stores"),
    ],
  );
}

/**
 * Draws a player's own soldiers. Other seats see whoever faces a consequence, or else the tracks.
 * @param {Campaign} campaign
 */
export function drawVitals({ characters, consequences, you, tracks }) {
  let ids = you.characters;
  if (ids.length === 0) ids = consequences.map(({ character }) => character);
  const soldiers = characters.filter(({ id }) => ids.includes(id));
  if (soldiers.length === 0) {
    const counts = Object.entries(tracks).map(([name, value]) => `${formatSlugAsTitle(name)} ${value}`);
    return h("small", {}, counts.join(" · "));
  }
  return soldiers.map(({ name, status, stress, stress_boxes, trauma, trauma_boxes, harm }) => {
    if (status !== "active") return h("small", {}, h("b", {}, name), ` is ${status}.`);
    const wear = ` Stress ${stress} of ${stress_boxes} · Trauma ${trauma} of ${trauma_boxes}`;
    const wounds = harm.map(({ level }) => ` · Harm ${level}`);
    return h("small", {}, h("b", {}, name), wear, wounds);
  });
}

/** @param {Game<Campaign>} game */
export function drawConsequences(game) {
  const rows = game.state.consequences.map(({ id, character, harm, severity, corruption, resisted, text, options }) =>
    h(
      "li",
      { "data-key": id },
      h("b", {}, `${id}. ${nameSoldier(game.state, character)} `),
      drawCounts({ harm, severity, corruption }),
      resisted && drawTag("resisted"),
      h("small", {}, text ?? options.map(formatSlug).join(", ")),
      game.role === "owner" && drawFormButton(game, "Edit", "consequence", { id }, `Edit consequence ${id}`),
    ),
  );
  if (rows.length === 0) return null;
  return h("section.panel.looming", {}, h("h2", {}, "Open consequences"), h("ul.plain", {}, rows));
}
