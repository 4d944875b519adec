// Band of Blades: the moves with a live preview, and invitations.

import { composerOf } from "./composer.js";
import { button, careful, fill, h, labelled, panel } from "./dom.js";
import { consequencesOf, legionOf } from "./legion.js";
import { movesOf } from "./moves.js";
import { oddsBar, oddsKey } from "./pieces.js";
import { tableOf } from "./table.js";

export async function campaignPage(game) {
  const composer = composerOf(game);
  const [sheet, consequences] = [h("div"), h("div")];
  const beside = (action) => (action.id === "action-roll" ? previewOf(game) : null);
  const moves = movesOf(game, composer, { detail: () => null, beside });
  game.on("state", () => {
    fill(sheet, legionOf(game));
    fill(consequences, consequencesOf(game));
    moves.draw();
  });
  const menu = game.role === "spectator" ? panel("You are watching") : panel("Moves", moves.element);
  const invitations = game.role === "owner" && invitationsOf(game);
  return tableOf(game, "Band of Blades", { composer, sheet, moves: [consequences, menu, invitations] });
}

function previewOf(game) {
  const element = h("div.preview", { "aria-live": "polite" });
  let timer;
  async function show(body, asked) {
    const preview = await game.request("POST", "/preview", body).catch((error) => ({ summary: error.message }));
    if (asked === timer) fill(element, h("p", {}, preview.summary), preview.odds && [oddsBar(preview.odds), oddsKey()]);
  }
  function update(body) {
    clearTimeout(timer);
    const asked = (timer = setTimeout(() => show(body, asked), 120));
  }
  return { element, update };
}

function invitationsOf(game) {
  const guest = h("select");
  const link = h("input", { readonly: true, onfocus: () => link.select() });
  const result = h("div");
  game.on("state", ({ characters }) => {
    const chosen = guest.value;
    const option = ({ id, name }) => h("option", { value: id, selected: String(id) === chosen }, name);
    fill(guest, characters.map(option), option({ id: "spectator", name: "A spectator" }));
  });
  async function invite() {
    const character = game.state.characters.find(({ id }) => String(id) === guest.value);
    const body = character ? { role: "player", label: character.name, characters: [character.id] } : { role: "spectator" };
    const { token } = await game.request("POST", "/tokens", body);
    link.value = new URL(`#join/campaign/${game.seat.id}/${token}`, location.href);
    fill(result, labelled("Send them this link", link));
    link.focus();
  }
  return panel("Invite", h("div.row", {}, labelled("Who", guest), button("Make a link", careful(invite))), result);
}
