// This module builds the owner's list of who can get in, and makes invitations.

import {
  makeChoiceField,
  makeMultipleChoiceIfAny,
  makeOptionsFromSlugs,
  makeTextField,
  NAME_LENGTH,
} from "../drafts/fields.js";
import { readSetting, writeSetting } from "../lobby/shelf.js";
import { confirm } from "../ui/dialogs.js";
import { drawPanel, drawTag, h, redraw } from "../ui/dom.js";
import { drawButton, drawQuietButton } from "../ui/presses.js";
import { patchIfChanged } from "./commands.js";
import { drawFormButton } from "./edits.js";
import { makeJournalLink, makeSeatLink, showLink } from "./links.js";

const ROLE = makeChoiceField("role", "Role", makeOptionsFromSlugs(["player", "spectator", "reader", "owner"]), {
  required: true,
});
const JOURNAL_LINK = "the journal's link";
const ONLY_THE_JOURNAL = "It opens the journal and nothing else. Revoke its seat to end it.";
const SHOWN_ONCE = "Copy it now: it is shown only once. If it is lost, revoke the seat and invite them again.";

/** @param {Game} game */
export function buildSeats(game) {
  const list = h("ul.plain");
  /** @type {Schemas["Token"][]} */
  let seats = [];
  const listSoldiers = () => ("characters" in game.state ? game.state.characters : []);
  const findSeat = (/** @type {string} */ id) => seats.find((seat) => seat.id === id);

  /** @param {string} id */
  function isOnlyOwner(id) {
    return id === game.state.you.id && seats.filter(({ role }) => role === "owner").length === 1;
  }

  /** @param {boolean} hasRole */
  function listFields(hasRole) {
    const soldiers = makeMultipleChoiceIfAny("characters", "They play", listSoldiers());
    const fields = [makeTextField("label", "Their name", NAME_LENGTH)];
    if (hasRole) fields.push(ROLE);
    return [...fields, ...soldiers];
  }

  async function load() {
    const answer = await game.read("tokens");
    seats = answer.items;
    redraw(list, seats.map(drawSeat));
    await game.loadSeats();
  }

  game.forms.define("invitation", () => ({
    title: "Invite someone",
    submit: "Make a link",
    fields: () => listFields(true),
    command(values) {
      const soldier = listSoldiers().find(({ id }) => values.characters?.includes(id));
      const label = values.label.trim() || soldier?.name || null;
      return { method: "POST", path: "tokens", body: { ...values, label } };
    },
    onSent({ token, role }) {
      const once = h("p.warning", {}, SHOWN_ONCE);
      const link = role === "reader" ? makeJournalLink(game.seat, token) : makeSeatLink(game.seat, token);
      const reach = role === "reader" ? ONLY_THE_JOURNAL : "Anyone with it has that seat, until you revoke it.";
      showLink("Send them this link", link, once, reach);
      return load();
    },
  }));

  game.forms.define("seat", async ({ id }) => {
    if (!findSeat(id)) await load();
    if (!findSeat(id)) return null;
    return {
      title: "Change the seat",
      isEdit: true,
      isOpen: () => Boolean(findSeat(id)),
      fields: () => listFields(!isOnlyOwner(id)),
      current: () => ({ ...findSeat(id) }),
      command(_, changes) {
        const body = { ...changes };
        if (body.label === "") body.label = null;
        return patchIfChanged(`tokens/${id}`, body);
      },
      onSent: load,
    };
  });

  async function shareJournal() {
    let shared = readSetting(game.seat, JOURNAL_LINK);
    await load();
    if (findSeat(shared?.id)?.role !== "reader") {
      const body = { role: "reader", label: "The journal's link" };
      shared = await game.outbox.sendNow("Share the journal", { method: "POST", path: "tokens", body });
      if (!shared) return;
      writeSetting(game.seat, JOURNAL_LINK, shared);
      await load();
    }
    await showLink("The story, to read", makeJournalLink(game.seat, shared.token), ONLY_THE_JOURNAL);
  }

  /** @type {(id: string, name: string) => Promise<void>} */
  async function revoke(id, name) {
    const isMine = id === game.state.you.id;
    const caution = isMine ? "This is your own seat: you will be locked out." : "Their link stops working at once.";
    await confirm(`Revoke “${name}”?`, "Revoke it", caution);
    await game.outbox.sendNow("Revoke a seat", { method: "DELETE", path: `tokens/${id}` });
    if (!isMine) await load();
  }

  /** @param {Schemas["Token"]} seat */
  function drawSeat({ id, label, role, characters }) {
    const name = label ?? `Unnamed ${role}`;
    const soldiers = listSoldiers().filter((soldier) => characters.includes(soldier.id));
    return h(
      "li.row",
      { "data-key": id },
      h("b", {}, name),
      drawTag(role),
      id === game.state.you.id && drawTag("you"),
      soldiers.map((soldier) => drawTag(soldier.name)),
      drawFormButton(game, "Change", "seat", { id }, `Change ${name}`),
      !isOnlyOwner(id) && drawQuietButton("Revoke", () => revoke(id, name), { "aria-label": `Revoke ${name}` }),
    );
  }

  const invite = drawButton("Invite someone", () => game.forms.open("invitation"));
  const element = drawPanel("Seats", list, h("div.row", {}, invite, drawButton("Share the journal", shareJournal)));
  return { element, load };
}
