// This module copies or downloads a part of the journal, such as one evening, to post somewhere.

import { makeLatestLoader } from "../server.js";
import { showDialog } from "../ui/dialogs.js";
import { drawLabelled, drawPanel, h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { clip } from "../ui/wording.js";
import { drawCopyBox } from "./links.js";

const DOWNLOAD_MS = 60_000;

/** @type {(game: Game, path: string) => Promise<void>} */
export async function download(game, path) {
  const { name, blob } = await game.read(path, { as: "file" });
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** @type {(value: string, label: string) => HTMLElement} */
function drawOption(value, label) {
  return h("option", { value, "data-key": value }, label);
}

/** @param {Schemas["Chapter"][]} chapters */
function drawParts(chapters) {
  return [
    drawOption("evening=true", "The latest evening"),
    chapters.length > 0 && drawOption("chapter=0", "Before the first chapter"),
    chapters.map(({ number, title }) => drawOption(`chapter=${number}`, `Chapter ${number}: ${clip(title, 40)}`)),
    drawOption("after=0", "The whole story"),
  ];
}

/** @param {Game} game */
export function buildPosting(game) {
  const part = h("select", {}, drawParts([]));
  const style = h("select", {}, drawOption("story", "Only the story"), drawOption("full", "With the dice"));
  const getPath = () => `journal?style=${style.value}&${part.value}`;

  const load = makeLatestLoader(
    () => game.read("chapters"),
    ({ items }) => {
      const chosen = part.value;
      redraw(part, drawParts(items));
      part.value = chosen;
      if (!part.value) part.selectedIndex = 0;
    },
  );

  async function showText() {
    const text = String(await game.read(getPath()));
    const box = h("textarea", { readonly: true, rows: 12 }, text);
    await showDialog("Ready to post", drawCopyBox("The text, in Markdown", box));
  }

  const element = drawPanel(
    "Post a part of the story",
    h("div.row", {}, drawLabelled("Which part", part), drawLabelled("How to tell it", style)),
    h(
      "div.row",
      {},
      drawQuietButton("Read and copy it", showText),
      drawQuietButton("Download this part", () => download(game, getPath())),
    ),
    h("small", {}, "An evening ends with a pause of four hours. No part holds a secret."),
  );
  return { element, load };
}
