// “Where was I?” The server's recap is Markdown of headings, lists and emphasis, so it is shown line by line.
import { fill, h, latestOf } from "./dom.js";

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
const plain = (line) =>
  line
    .replace(/^(#+|-|>) /, "")
    .replaceAll(/\\(.)|\*+|&(?:lt|gt|amp);/g, (mark, escaped) => escaped ?? ENTITIES[mark] ?? "");

export function recapOf(game) {
  const paper = h("div.story.recap", { tabindex: 0, role: "region", "aria-label": "The recap" });
  const paragraph = (line) => h(line.startsWith("#") ? "h3" : "p", {}, plain(line));
  const load = latestOf(
    () => game.request("GET", "recap"),
    (text) => fill(paper, text.split("\n").slice(1).filter(plain).map(paragraph)),
  );
  return { element: paper, load };
}
