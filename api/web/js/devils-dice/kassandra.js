// Kassandra's sheet.

import { ask, textInput } from "../shared/dialogs.js";
import { folded, h, quiet, spoken, tag, titled } from "../shared/dom.js";
import { commandButton, editButton, sendChanges } from "../shared/edits.js";
import { pips } from "../shared/pieces.js";

export function vitalsOf({ character, foe, bonus }, attributes) {
  if (!character) return [h("h2", {}, "Who are you?"), h("small", {}, "You don't remember. The dice do.")];
  const rating = ({ id, max, description }) =>
    h(
      `div.rating.${id}`,
      { title: description },
      h("b", {}, titled(id)),
      pips(id, character[id], max),
      h("small", {}, spoken(character.conditions[id] ?? "none")),
    );
  return [
    h("div.ratings", {}, attributes.map(rating)),
    foe && h("p.chip.foe", {}, `Fighting ${foe.name ?? "a foe"}: ${foe.rank}, ${foe.harm} harm`),
    bonus && h("p.chip", {}, `+1 die on ${spoken(bonus.only_for ?? "your next roll")}`),
  ];
}

export function kassandraOf(game) {
  const { character, contracts } = game.state;
  if (!character) return null;
  const editable = game.state.phase !== "ended" && game.role !== "spectator";
  const allowed = (inputs) => inputs.filter(({ type }) => type === "text" || game.may("overrides"));
  return [
    contracts.length > 0 &&
      folded(
        "Contracts",
        true,
        h(
          "ul.plain",
          {},
          contracts.map((each) => contract(game, each, editable)),
        ),
      ),
    folded("Contacts", true, h("ul.plain", {}, Object.entries(character.contacts).map(contact))),
    folded(
      "About her",
      false,
      h("p", {}, h("b", {}, character.name)),
      ["identity", "incident", "home"].map((part) => h("p", {}, h("small", {}, character[part]))),
      editable &&
        editButton(game, {
          label: "Edit the sheet",
          schema: "SheetEdit",
          path: "/character",
          now: () => game.state.character,
          adapt: allowed,
        }),
    ),
  ];
}

const contact = ([role, { name, description, lost }]) =>
  h("li", {}, h(lost ? "s" : "b", {}, name), tag(lost ? `${role}, lost` : role), h("small", {}, description));

function contract(game, { id, task, status }, editable) {
  const mark = (label, as) => commandButton(game, label, "PATCH", `/contracts/${id}`, { status: as });
  const reword = () =>
    ask({
      title: "Reword the contract",
      key: `contract ${id}`,
      inputs: [textInput("task", "The task", 1000, { required: true })],
      current: () => game.state.contracts.find((each) => each.id === id),
      onSubmit: (_, changes) => sendChanges(game, "PATCH", `contracts/${id}`, changes),
    });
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
