// This module makes and shows the links that open a seat or the journal.

import { request, SERVER } from "../server.js";
import { showDialog } from "../ui/dialogs.js";
import { drawLabelled, h } from "../ui/dom.js";
import { catchAndShowErrors } from "../ui/messages.js";
import { drawButton } from "../ui/presses.js";

const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const LOCAL =
  "This address works only on this machine. For another device, serve with --host 0.0.0.0 and in this link put the " +
  "machine's network address in place of this one. The link is what carries the seat.";

/** @type {(game: Pick<Seat, "noun" | "id">, token: string) => string} */
export function makeSeatLink({ noun, id }, token) {
  return new URL(`#join/${noun}/${id}/${token}`, location.href).href;
}

/** @type {(game: Pick<Seat, "noun" | "id">, token: string) => string} */
export function makeJournalLink({ noun, id }, token) {
  return new URL(`${noun}s/${id}/journal?format=html&style=story&token=${token}`, SERVER).href;
}

/** @type {(canvas: HTMLCanvasElement, link: string) => Promise<void>} */
async function drawQrCode(canvas, link) {
  const answer = await request("POST", "/play/qr", { text: link });
  /** @type {number[][]} */
  const rows = answer.rows;
  canvas.width = rows.length;
  canvas.height = rows.length;
  const pen = canvas.getContext("2d");
  for (const [y, row] of rows.entries()) {
    for (const [x, isDark] of row.entries()) {
      if (isDark) pen?.fillRect(x, y, 1, 1);
    }
  }
}

/** @type {(label: string, box: HTMLInputElement | HTMLTextAreaElement) => HTMLElement} */
export function drawCopyBox(label, box) {
  const outcome = h("span", { role: "status" });
  // The clipboard's newer interface is missing on a plain http address, which is how a table at home is served.
  function copy() {
    box.select();
    const isCopied = document.execCommand("copy");
    outcome.textContent = isCopied ? "Copied." : "Copy it from the box.";
  }
  return h("div.row.copying", {}, drawLabelled(label, box), drawButton("Copy", copy), outcome);
}

/** @type {(title: string, link: string, ...cautions: Child[]) => Promise<unknown>} */
export function showLink(title, link, ...cautions) {
  const box = h("input", { readonly: true, value: link, onfocus: () => box.select() });
  const code = h("canvas.qr", { width: 1, height: 1, role: "img", "aria-label": "The link, as a QR code" });
  catchAndShowErrors(drawQrCode)(code, link);
  return showDialog(title, drawCopyBox("The link", box), ...cautions, code, IS_LOCAL && h("small", {}, LOCAL));
}

/** @param {Game} game */
export function drawOwnLinkButton(game) {
  const link = makeSeatLink(game.seat, game.seat.token);
  return drawButton("Open my seat on another device", () =>
    showLink("Your seat", link, "Anyone with it plays as you."),
  );
}

/**
 * Draws the button that leads to the lobby's panel for a sequel, if this seat could start one.
 * @param {Game} game
 */
export function drawSequelButton(game) {
  if (game.seat.noun !== "session" || game.role !== "owner") return null;
  return drawButton("Take another case", () => {
    location.hash = `#sequel/${game.seat.key}`;
  });
}
