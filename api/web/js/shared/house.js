// The table itself: seats, house rules, and taking the game away.

import { send } from "./api.js";
import { confirmed } from "./dialogs.js";
import { fill, h, panel, quiet, spoken, titled } from "./dom.js";
import { editButton } from "./edits.js";
import { myLink, seatsOf } from "./seats.js";

const MEANINGS = {
  entered_dice: "who may roll real dice",
  undo: "who may undo and redo",
  overrides: "who may waive, and edit the sheet's numbers",
  last_straw: "which attributes lead to Face to Face once a contact is lost",
  terms: "who sets position and effect",
  gap_moves_position: "whether threat and scale move the position too",
  armor_stacks: "whether armor and resisting can both be used",
};

export function houseOf(game) {
  const rules = h("div.plain");
  const seats = game.role === "owner" && seatsOf(game);
  const said = (value) => ({ true: "yes", false: "no" })[value] ?? spoken(value);
  const schema = game.seat.noun === "session" ? "GameEdit" : "CampaignEdit";
  game.on("state", (now) =>
    fill(
      rules,
      Object.entries(now.house_rules).map(([name, value]) =>
        h(
          "div",
          {},
          `${titled(name)}: `,
          h("b", {}, said(value)),
          h("small", {}, MEANINGS[name] && titled(MEANINGS[name])),
        ),
      ),
      seats && editButton(game, { label: "Change the title or the rules", schema, path: "", now }),
    ),
  );
  const reveal = () =>
    confirmed(
      "Reveal the seed?",
      "Reveal it",
      "Anyone can then check the rolls so far. A new seed rolls from here on.",
    ).then(() => game.do("POST", "/reveal"));
  const erase = () =>
    confirmed("Erase this game?", "Erase it", "It goes for everyone, and for good. Download the export first.").then(
      () => game.request("DELETE", ""),
    );
  const element = h(
    "div.scrolls",
    {},
    panel(
      "Take it with you",
      h("div.row", {}, myLink(game), download(game, "journal"), game.role !== "spectator" && download(game, "export")),
    ),
    seats?.element,
    panel("House rules", rules, seats && quiet("Reveal the seed, to prove the dice fair", reveal)),
    seats && quiet("Erase this game", erase),
  );
  return { element, onShow: seats?.load };
}

function download(game, what) {
  return quiet(`Download the ${what}`, async () => {
    const response = await send("GET", `${game.path}/${what}`, { token: game.seat.token });
    const name = response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
    const link = h("a", { href: URL.createObjectURL(await response.blob()), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
}
