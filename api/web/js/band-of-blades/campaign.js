// Band of Blades: the order of action, and the moves with a live preview.

import { reference } from "../shared/api.js";
import { composerOf } from "../shared/composer.js";
import { careful, fill, h, panel } from "../shared/dom.js";
import { movesOf } from "../shared/moves.js";
import { tableOf } from "../shared/table.js";
import { attemptsOf } from "./attempts.js";
import { consequencesOf, legionOf, vitalsOf } from "./legion.js";
import { previewOf } from "./previews.js";

export async function campaignPage(game) {
  const composer = composerOf(game);
  const [sheet, consequences] = [h("div"), h("div")];
  const vitals = h("section.panel.vitals", { "aria-label": "Your soldiers" });
  const purposes = new Map();
  const detail = ({ operation, id }) => !id.includes(":") && h("small", {}, purposes.get(operation));
  // The sheet has its own buttons for these.
  const shows = ({ id }) => !id.startsWith("add-") || id === game.state.next[0].id;
  const moves = movesOf(game, composer, { detail, shows, beside: (action) => previewOf(game, action) });
  const attempts = attemptsOf(game, moves);
  game.on("state", () => {
    fill(vitals, vitalsOf(game));
    fill(sheet, legionOf(game));
    fill(consequences, consequencesOf(game));
    moves.draw();
  });
  careful(async () => {
    const operations = Object.values((await reference("/openapi.json")).paths).flatMap(Object.values);
    for (const { operationId, description } of operations)
      purposes.set(operationId, description.match(/^.*?\.(?=\s|$)/s)?.[0].replaceAll("`", ""));
    moves.draw();
  })();
  const isUnseated = game.role === "player" && game.state.you.characters.length === 0;
  const unseated =
    isUnseated && h("p.pending", {}, "You have no soldier yet. Ask the game master to give your seat one.");
  const menu = game.role === "spectator" ? panel("You are watching") : panel("Moves", unseated, moves.element);
  return tableOf(game, "Band of Blades", { composer, vitals, sheet, moves: [attempts, consequences, menu] });
}
