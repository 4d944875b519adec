// The page that both games share: a sheet, the story with its tabs, and the moves.

import { boardOf } from "./board.js";
import { ask, textInput } from "./dialogs.js";
import { button, careful, fill, h, quiet } from "./dom.js";
import { guideTo } from "./guide.js";
import { houseOf } from "./house.js";
import { oraclesOf } from "./oracles.js";
import { recapOf } from "./recap.js";
import { storyOf } from "./story.js";

const A_WHILE = 30 * 60 * 1000;
const COPY = "This is a copy. What you play here does not reach the game that it was saved from.";

export async function tableOf(game, name, { composer, sheet, moves }) {
  const heading = h("h1");
  const [story, oracles, last] = await Promise.all([
    storyOf(game),
    oraclesOf(game, composer),
    game.request("GET", `/log/${game.state.version}`),
  ]);
  const tabs = tabsOf({
    Story: { element: h("div.telling", {}, story) },
    Recap: recapOf(game),
    Board: { element: boardOf(game) },
    Oracles: { element: oracles.tables },
    Table: houseOf(game),
  });
  tabs.show(game.state.version > 1 && Date.now() - Date.parse(last.at) > A_WHILE ? "Recap" : "Story");

  const rename = () =>
    ask({
      title: "Rename the game",
      inputs: [textInput("title", "Title", 200, { default: game.state.title })],
      onSubmit: ({ title }) => game.do("PATCH", "", { title: title.trim() || null }),
    });
  const element = h(
    "div.table",
    {},
    h(
      "div.heading",
      {},
      heading,
      game.role === "owner" && quiet("Rename", rename),
      last.kind === "import" && h("p.chip", {}, COPY),
    ),
    h("div.booth", {}, tabs.element, composer.element),
    h("div.menu", {}, moves, oracles.consulting, guideTo(game.seat.noun, game.state.version === 1)),
    h("div.sheet", {}, sheet),
  );

  game.on("state", ({ title, pending, consequences }) => {
    fill(heading, title || name);
    document.title = `${title || name} · Devil's Dice`;
    element.classList.toggle("due", Boolean(pending || consequences?.length));
  });
  game.on("played", ({ kind, amends }) => {
    if (amends || /^(add|edit|remove)-|^(settings|tables)$/.test(kind)) return;
    tabs.show("Story");
    if (document.documentElement.scrollHeight > innerHeight + 40) tabs.element.scrollIntoView({ block: "start" });
  });
  return element;
}

// Every page stays in the document, so nothing that was typed in one is lost.
function tabsOf(pages) {
  const buttons = Object.keys(pages).map((name) => button(name, () => show(name)));
  function show(chosen) {
    Object.entries(pages).forEach(([name, { element }], place) => {
      element.hidden = name !== chosen;
      buttons[place].setAttribute("aria-pressed", name === chosen);
    });
    if (pages[chosen].onShow) careful(pages[chosen].onShow)();
  }
  return {
    show,
    element: h(
      "div.pages",
      {},
      h("nav.tabs", { "aria-label": "Pages" }, buttons),
      Object.values(pages).map(({ element }) => element),
    ),
  };
}
