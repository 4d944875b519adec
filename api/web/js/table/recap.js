// “Where was I?” The server's recap is Markdown of headings, lists and emphasis, so it is shown line by line.

import { showingLatest } from "../server.js";
import { h, redraw } from "../ui/dom.js";

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** @param {string} line */
function stripMarkdown(line) {
  const content = line.replace(/^(#+|-|>) /, "");
  return content.replaceAll(/\\(.)|\*+|&(?:lt|gt|amp);/g, (mark, escaped) => escaped ?? ENTITIES[mark] ?? "");
}

/** @param {Game} game */
export function buildRecap(game) {
  const paper = h("div.story.recap", { tabindex: 0, role: "region", "aria-label": "The recap" });
  const load = showingLatest(
    () => game.read("recap"),
    (text) => {
      const [_title, ...lines] = String(text).split("\n");
      const paragraphs = lines.filter(stripMarkdown).map((line) => {
        return h(line.startsWith("#") ? "h3" : "p", {}, stripMarkdown(line));
      });
      redraw(paper, paragraphs);
    },
  );
  game.on("entry", ({ kind }) => kind === "erase" && paper.replaceChildren());
  return { element: paper, load };
}
