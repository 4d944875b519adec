// This module shows the recap. The server sends Markdown of headings, lists and emphasis, so it is shown line by line.

import { makeLatestLoader } from "../server.js";
import { h, redraw } from "../ui/dom.js";

/** @type {Record<string, string>} */
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** @param {string} line */
function stripMarkdown(line) {
  const content = line.replace(/^(#+|-|>) /, "");
  // One pass removes backslash escapes, drops the asterisks of emphasis, and decodes entities.
  return content.replaceAll(/\\(.)|\*+|&(?:lt|gt|amp);/g, (mark, escaped) => {
    if (escaped) return escaped;
    return ENTITIES[mark] ?? "";
  });
}

/** @param {Game} game */
export function buildRecap(game) {
  const paper = h("div.story.recap", { tabindex: 0, role: "region", "aria-label": "The recap" });
  const load = makeLatestLoader(
    () => game.read("recap"),
    (text) => {
      const [_title, ...lines] = String(text).split("\n");
      const paragraphs = lines.filter(stripMarkdown).map((line) => {
        return h(line.startsWith("#") ? "h3" : "p", {}, stripMarkdown(line));
      });
      redraw(paper, paragraphs);
    },
  );
  game.on("entry", ({ kind }) => {
    if (kind === "erase") paper.replaceChildren();
  });
  return { element: paper, load };
}
