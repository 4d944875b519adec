// Kassandra's sheet.

import { ask, textInput } from "../shared/dialogs.js";
import { folded, h, panel, quiet, spoken, tag, titled } from "../shared/dom.js";
import { commandButton, editButton } from "../shared/edits.js";
import { pips } from "../shared/pieces.js";

const WIDE = matchMedia("(min-width: 70rem)");

export function kassandraOf(game, attributes) {
  const { character, contracts, foe, bonus, phase } = game.state;
  if (!character) return panel("Who are you?", h("p", {}, "You don't remember. The dice do."));
  const editable = phase !== "ended" && game.role !== "spectator";
  const rating = ({ id, max, description }) =>
    h(
      `div.rating.${id}`,
      { title: description },
      h("b", {}, titled(id)),
      pips(id, character[id], max),
      h("small", {}, spoken(character.conditions[id] ?? "none")),
    );
  return [
    h(
      "section.panel.vitals",
      { "aria-label": "Attributes" },
      h("div.ratings", {}, attributes.map(rating)),
      foe && h("p.chip.foe", {}, `Fighting ${foe.name ?? "a foe"}: ${foe.rank}, ${foe.harm} harm`),
      bonus && h("p.chip", {}, `+1 die on ${spoken(bonus.only_for ?? "your next roll")}`),
    ),
    contracts.length > 0 &&
      folded(
        "Contracts",
        WIDE.matches,
        h(
          "ul.plain",
          {},
          contracts.map((each) => contract(game, each, editable)),
        ),
      ),
    folded("Contacts", WIDE.matches, h("ul.plain", {}, Object.entries(character.contacts).map(contact))),
    folded(
      "About her",
      false,
      h("p", {}, h("b", {}, character.name)),
      ["identity", "incident", "home"].map((part) => h("p", {}, h("small", {}, character[part]))),
      editable &&
        editButton(game, { label: "Edit the sheet", schema: "SheetEdit", path: "/character", now: character }),
    ),
  ];
}

const contact = ([role, { name, description, lost }]) =>
  h("li", {}, h(lost ? "s" : "b", {}, name), tag(lost ? `${role}, lost` : role), h("small", {}, description));

function contract(game, { id, task, status }, editable) {
  const mark = (label, as) => commandButton(game, label, "PATCH", `/contracts/${id}`, { status: as });
  const inputs = [textInput("task", "The task", 1000, { required: true, default: task })];
  const reword = () =>
    ask({ title: "Reword the contract", inputs, onSubmit: (body) => game.do("PATCH", `/contracts/${id}`, body) });
  const tools =
    status === "open" ? [mark("Fulfil", "fulfilled"), mark("Abandon", "abandoned")] : mark("Reopen", "open");
  return h(
    "li",
    {},
    h(status === "open" ? "b" : "s", {}, task),
    tag(status),
    editable && h("div.row", {}, tools, quiet("Reword", reword)),
  );
}
