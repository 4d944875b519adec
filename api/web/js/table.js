// The page that both games share: a sheet, the story, and the moves.

import { reference, send } from "./api.js";
import { button, careful, fill, h, labelled, panel } from "./dom.js";
import { storyOf } from "./story.js";

export async function tableOf(game, name, { composer, sheet, moves }) {
  const heading = h("h1");
  game.on("state", ({ title }) => {
    fill(heading, title || name);
    document.title = `${title || name} · Devil's Dice`;
  });
  const plays = game.role !== "spectator";
  return h("div.table", {},
    h("div.heading", {}, heading, h("div.row", {}, download(game, "journal"), plays && download(game, "export"))),
    h("div.booth", {}, await storyOf(game), composer.element),
    h("div.menu", {}, moves, plays && (await oraclesOf(game, composer))),
    h("div.sheet", {}, sheet));
}

function download(game, what) {
  const save = async () => {
    const response = await send("GET", `${game.path}/${what}`, { token: game.seat.token });
    const name = response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
    const link = h("a", { href: URL.createObjectURL(await response.blob()), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };
  return button(`Download the ${what}`, careful(save), { class: "quiet" });
}

async function oraclesOf(game, composer) {
  const oracles = [...(await reference("/oracles")).items, ...(await game.request("GET", "/tables")).items];
  const which = h("select", {}, oracles.map(({ id, name }) => h("option", { value: id, selected: id === "mystery" }, name)));
  const roll = careful(() => composer.play("POST", `${game.path}/oracles/${which.value}`, {}, true));
  const element = panel("Stuck?", h("div.row", {}, labelled("Oracle", which), button("Consult it", roll)));
  game.on("state", ({ phase }) => (element.hidden = phase === "ended" || phase === "prologue"));
  return element;
}
