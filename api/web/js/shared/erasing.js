// Erasing words for good, with a plain account of what goes.
import { confirmed } from "./dialogs.js";
import { quiet } from "./dom.js";

const STAYS =
  "The dice stay, and so does what came of them. Exports and copies that people already have are not touched. It cannot be undone.";

export function eraseButton(game, label, what, body) {
  const erase = () =>
    confirmed("Erase for good?", "Erase it", `This erases ${what}, for everyone.`, STAYS).then(() =>
      game.do("POST", "erase", body),
    );
  return quiet(label, erase);
}
