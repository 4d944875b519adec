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

// `vitals` are the player's own numbers, which a phone keeps in view. There, the rest of the sheet is a page.
export async function tableOf(game, name, { composer, vitals, sheet, moves }) {
  const heading = h("h1");
  const oracles = await oraclesOf(game, composer);
  const last = game.entries.get(game.state.version);
  const element = h("div.table");
  const tabs = tabsOf(game, element, {
    Story: { element: h("div.telling", {}, storyOf(game)) },
    Sheet: { element: h("div") },
    Recap: recapOf(game),
    Board: { element: boardOf(game) },
    Oracles: { element: oracles.tables },
    Table: houseOf(game),
  });
  tabs.show(last?.seq > 1 && Date.now() - Date.parse(last.at) > A_WHILE ? "Recap" : "Story");
  const rename = () =>
    ask({
      title: "Rename the game",
      inputs: [textInput("title", "Title", 200)],
      current: () => game.state,
      onSubmit: ({ title }, changes) => "title" in changes && game.do("PATCH", "", { title: title.trim() || null }),
    });
  fill(
    element,
    h(
      "div.heading",
      {},
      heading,
      game.role === "owner" && quiet("Rename", rename),
      last?.kind === "import" && h("p.chip", {}, COPY),
    ),
    vitals,
    tabs.nav,
    tabs.element,
    composer.element,
    h(
      "div.menu",
      {},
      moves,
      composer.realDiceBox,
      oracles.consulting,
      guideTo(game.seat.noun, game.state.version === 1),
    ),
    h("div.sheet", { tabindex: 0, role: "region", "aria-label": "The sheet" }, sheet),
  );
  game.on("state", ({ title, pending, consequences }) => {
    fill(heading, title || name);
    document.title = `${title || name} · Devil's Dice`;
    element.classList.toggle("due", Boolean(pending || consequences?.length));
  });
  game.on("played", ({ kind, amends, follows }) => {
    if (!amends && !follows && !/^(add|edit|remove)(-|$)|^(settings|tables?|erase)$/.test(kind)) tabs.show("Story");
  });
  return element;
}

// Every page stays in the document, so nothing that was typed in one is lost. The open one keeps up with the game.
function tabsOf(game, table, pages) {
  const buttons = Object.keys(pages).map((name) => button(name, () => show(name), { "data-page": name }));
  const load = careful(() => pages[table.dataset.page].load?.());
  function show(chosen) {
    table.dataset.page = chosen;
    Object.entries(pages).forEach(([name, { element }], place) => {
      element.hidden = name !== chosen;
      buttons[place].setAttribute("aria-pressed", name === chosen);
    });
    load();
  }
  game.on("entry", load);
  const element = h(
    "div.pages",
    {},
    Object.values(pages).map((page) => page.element),
  );
  return { show, element, nav: h("nav.tabs", { "aria-label": "Pages" }, buttons) };
}
