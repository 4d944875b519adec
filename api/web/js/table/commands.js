// These buttons send a command that has nothing to fill in.

import { confirm } from "../ui/dialogs.js";
import { drawQuietButton } from "../ui/presses.js";

/** @type {(game: Game, label: string, command: Command, attributes?: Values) => HTMLElement} */
export function drawCommandButton(game, label, command, attributes = {}) {
  function send() {
    // The promise is not returned, so that the button is not busy until the server answers.
    game.outbox.sendNow(attributes["aria-label"] ?? label, command);
  }
  return drawQuietButton(label, send, attributes);
}

/** @type {(game: Game, what: string, path: string, afterwards?: string) => HTMLElement} */
export function drawRemoveButton(game, what, path, afterwards = "Undo brings it back.") {
  async function remove() {
    await confirm(`Remove ${what}?`, "Remove it", afterwards);
    game.outbox.sendNow("Remove", { method: "DELETE", path });
  }
  return drawQuietButton("Remove", remove, { "aria-label": `Remove ${what}` });
}

/** @type {(path: string, changes: Values) => Command | null} */
export function patchIfChanged(path, changes) {
  if (Object.keys(changes).length === 0) return null;
  return { method: "PATCH", path, body: changes };
}
