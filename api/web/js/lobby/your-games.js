// This module builds the list of this browser's games.

import { confirm } from "../ui/dialogs.js";
import { drawFoldedPanel, drawPanel, h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { forgetSeat, listSeats } from "./shelf.js";

const NAMES = { session: "Devil's Dice", campaign: "Band of Blades" };
const FORGETTING = "Without an export or another link, you cannot get back in. Any unsent words for it go too.";

/** @type {(moment: number, timeStyle: "short" | "medium") => string} */
function formatTime(moment, timeStyle) {
  return new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle });
}

export function buildYourGames() {
  const element = h("div.plain.games");

  /** @param {Seat} seat */
  async function forget(seat) {
    await confirm("Forget this game?", "Forget it", FORGETTING);
    forgetSeat(seat);
    draw();
  }

  /** @param {Seat} seat */
  function drawSeat(seat) {
    const title = seat.title || `${NAMES[seat.noun]}, begun ${formatTime(seat.begun, "medium")}`;
    const lastOpen = `last open ${formatTime(seat.seen ?? seat.begun, "short")}`;
    const facts = [seat.about, seat.isCopy && "a copy", seat.role, lastOpen].filter(Boolean);
    return h(
      "li",
      { "data-key": seat.key },
      h("a", { href: `#seat/${seat.key}` }, title),
      h("small", {}, facts.join(" · ")),
      drawQuietButton("Forget", () => forget(seat)),
    );
  }

  function draw() {
    const open = listSeats().filter((seat) => !seat.isShut);
    const shut = listSeats().filter((seat) => seat.isShut);
    redraw(
      element,
      open.length > 0 && drawPanel("Your games", h("ul.shelf", {}, open.map(drawSeat))),
      shut.length > 0 && drawFoldedPanel("Seats that no longer open", false, h("ul.plain", {}, shut.map(drawSeat))),
    );
  }

  draw();
  return element;
}
