// This module builds the Table page: what is out of the story, the seats, the house rules, and the downloads.

import { makeTextField, NAME_LENGTH } from "../drafts/fields.js";
import { forgetSeat } from "../lobby/shelf.js";
import { request } from "../server.js";
import { confirm } from "../ui/dialogs.js";
import { drawPanel, h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { formatSlug, formatSlugAsTitle } from "../ui/wording.js";
import { defineEdit, drawFormButton } from "./edits.js";
import { drawEraseButton, erase } from "./erasing.js";
import { drawOwnLinkButton, drawSequelButton } from "./links.js";
import { buildOuttakes } from "./outtakes.js";
import { buildPosting, download } from "./posting.js";
import { buildSeats } from "./seats.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  entered_dice: "Who may roll real dice",
  undo: "Who may undo and redo",
  overrides: "Who may waive, and edit the sheet's numbers",
  last_straw: "Which attributes lead to Face to Face once a contact is lost",
  terms: "Who sets position and effect",
  gap_moves_position: "Whether threat and scale move the position too",
  armor_stacks: "Whether armor and resisting can both be used",
};

/** @param {Game} game */
export function buildTableTab(game) {
  const isOwner = game.role === "owner";
  const plays = game.role !== "spectator";
  const outtakes = plays ? buildOuttakes(game) : null;
  const seats = isOwner ? buildSeats(game) : null;
  const posting = buildPosting(game);
  const rules = h("div.plain");
  defineSettingsForms(game);
  game.on("state", () => redraw(rules, Object.entries(game.state.house_rules).map(drawRule)));

  const takeAway = [
    drawOwnLinkButton(game),
    drawDownloadButton(game, "journal"),
    plays && drawDownloadButton(game, "export"),
    drawSequelButton(game),
  ];
  const ownersTools = isOwner && [
    drawFormButton(game, "Change the title or the rules", "settings"),
    drawQuietButton("Reveal the seed, to prove the dice fair", () => revealSeed(game)),
  ];
  const erasing = [
    drawEraseButton(game, "Erase all that I wrote", { actor: game.state.you.id }),
    isOwner && drawQuietButton("Erase the game's titles", () => eraseTitles(game)),
    isOwner && drawQuietButton("Erase this game", () => eraseGame(game)),
  ];
  const element = h(
    "div.scrolls",
    {},
    drawPanel("Take it with you", h("div.row", {}, takeAway)),
    posting.element,
    seats?.element,
    outtakes?.element,
    drawPanel("House rules", rules, ownersTools),
    plays && drawPanel("Erase for good", h("div.row", {}, erasing)),
  );
  return { element, load: () => Promise.all([posting.load(), seats?.load(), outtakes?.load()]) };
}

/** @param {[string, string | boolean]} rule */
function drawRule([name, value]) {
  const yesOrNo = value ? "yes" : "no";
  const said = typeof value === "string" ? formatSlug(value) : yesOrNo;
  return h("div", {}, `${formatSlugAsTitle(name)}: `, h("b", {}, said), h("small", {}, MEANINGS[name]));
}

/** @param {Game} game */
function defineSettingsForms(game) {
  const schema = game.seat.noun === "session" ? "GameEdit" : "CampaignEdit";
  defineEdit(game, "settings", () => ({
    title: "Change the title or the rules",
    schema,
    path: "",
    read: () => game.state,
  }));
  game.forms.define("title", () => ({
    title: "Rename the game",
    isEdit: true,
    fields: () => [makeTextField("title", "Title", NAME_LENGTH)],
    current: () => game.state,
    command({ title }, changes) {
      if (!("title" in changes)) return null;
      return { method: "PATCH", path: "", body: { title: title.trim() || null } };
    },
  }));
}

/**
 * Erases the game's titles. A title makes no passage, so it has no Erase button in the story.
 * @param {Game} game
 */
async function eraseTitles(game) {
  const entries = await game.readAll("log?kind=start&kind=settings");
  const titling = entries.filter(({ seq, request }) => seq === 1 || request.title);
  await erase(game, { entries: titling.map(({ seq }) => seq) });
}

/** @param {Game} game */
async function revealSeed(game) {
  await confirm(
    "Reveal the seed?",
    "Reveal it",
    "Anyone can then check the rolls so far. A new seed rolls from here on.",
  );
  game.outbox.sendNow("Reveal the seed", { method: "POST", path: "reveal" });
}

/**
 * Erases the game. The request is not retried, since nobody would want it to happen later, by itself.
 * @param {Game} game
 */
async function eraseGame(game) {
  await confirm("Erase this game?", "Erase it", "It goes for everyone, and for good. Download the export first.");
  // The game's own client may close before the answer comes, since its stream ends with the game.
  const { noun, id, token } = game.seat;
  await request("DELETE", `${noun}s/${id}`, null, { token, patience: 0 });
  forgetSeat(game.seat);
  location.hash = "";
}

/** @type {(game: Game, what: string) => HTMLElement} */
function drawDownloadButton(game, what) {
  return drawQuietButton(`Download the ${what}`, () => download(game, what));
}
