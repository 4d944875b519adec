// The table itself: seats, house rules, and taking the game away.

import { confirmed } from "./dialogs.js";
import { fill, h, panel, quiet, spoken, titled } from "./dom.js";
import { editButton } from "./edits.js";
import { eraseButton } from "./erasing.js";
import { myLink, seatsOf } from "./seats.js";
import { forget } from "./shelf.js";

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
      seats && editButton(game, { label: "Change the title or the rules", schema, path: "", now: () => game.state }),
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
      async () => {
        await game.request("DELETE", "");
        forget(game.seat);
      },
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
    game.role !== "spectator" &&
      eraseButton(
        game,
        "Erase all that I wrote",
        "every word that you have typed in this game, names and tasks too, and the cards that only you have written on",
        { actor: game.state.you.id },
      ),
    seats && quiet("Erase this game", erase),
  );
  return { element, load: seats ? seats.load : undefined };
}

function download(game, what) {
  return quiet(`Download the ${what}`, async () => {
    const { name, blob } = await game.request("GET", what, null, { as: "file" });
    const link = h("a", { href: URL.createObjectURL(blob), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
}
