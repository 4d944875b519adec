// “Where was I?” The server's recap is Markdown of headings, lists and emphasis, so it is shown line by line.

import { send } from "./api.js";
import { fill, h } from "./dom.js";

const plain = (line) => line.replace(/^(#+|-|>) /, "").replaceAll(/\\(.)|\*+/g, "$1");

export function recapOf(game) {
  const paper = h("div.story.recap", { tabindex: 0, role: "region", "aria-label": "The recap" });
  async function onShow() {
    const text = await (
      await send("GET", `${game.path}/recap`, { token: game.seat.token, signal: game.signal })
    ).text();
    fill(
      paper,
      text
        .split("\n")
        .slice(1)
        .filter(plain)
        .map((line) => h(line.startsWith("#") ? "h3" : "p", {}, plain(line))),
    );
  }
  return { element: paper, onShow };
}
