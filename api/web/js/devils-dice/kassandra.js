// This module draws Kassandra's sheet, and defines the forms that edit it.

import { textField } from "../drafts/fields.js";
import { commandButton, patchIfChanged } from "../table/commands.js";
import { defineEdit, foldAllBut, formButton } from "../table/edits.js";
import { foldedPanel, h, tag } from "../ui/dom.js";
import { pips } from "../ui/pieces.js";
import { spoken, titled } from "../ui/wording.js";

const TASK_LENGTH = 1000;
const USUAL_FIELDS = ["name", "health", "soul", "gear", "vices", "resonance", "identity", "incident", "home"];

/** @typedef {{id: keyof Schemas["Conditions"], max: number, description: string}} Attribute */

/** @type {(session: Session, attributes: Attribute[]) => Child} */
export function drawVitals({ character, foe, bonus }, attributes) {
  if (!character) return [h("h2", {}, "Who are you?"), h("small", {}, "You don't remember. The dice do.")];
  const ratings = attributes.map(({ id, max, description }) =>
    h(
      `div.rating.${id}`,
      { title: description },
      h("b", {}, titled(id)),
      pips(id, character[id], max),
      h("small", {}, spoken(character.conditions[id] ?? "none")),
    ),
  );
  return [
    h("div.ratings", {}, ratings),
    foe && h("p.chip.foe", {}, `Fighting ${foe.name ?? "a foe"}: ${foe.rank}, ${foe.harm} harm`),
    bonus && h("p.chip", {}, `+1 die on ${spoken(bonus.only_for ?? "your next roll")}`),
  ];
}

/** @param {Game<Session>} game */
export function defineSheetForms(game) {
  defineEdit(game, "sheet", () => ({
    title: "Edit the sheet",
    schema: "SheetEdit",
    path: "character",
    read: () => game.state.character,
    adapt(fields) {
      const allowed = fields.filter(({ type }) => type === "text" || game.isAllowed("overrides"));
      return foldAllBut(allowed, USUAL_FIELDS);
    },
  }));
  game.forms.define("contract", ({ id }) => {
    const findContract = () => game.state.contracts.find((contract) => contract.id === id);
    if (!findContract()) return null;
    return {
      title: "Reword the contract",
      isEdit: true,
      isOpen: () => Boolean(findContract()),
      fields: () => [textField("task", "The task", TASK_LENGTH, { required: true })],
      current: () => ({ ...findContract() }),
      command: (_, changes) => patchIfChanged(`contracts/${id}`, changes),
    };
  });
}

/** @param {Game<Session>} game */
export function drawSheet(game) {
  const { character, contracts, phase } = game.state;
  if (!character) return null;
  const mayEdit = phase !== "ended" && game.role !== "spectator";
  const contractRows = contracts.map((contract) => drawContract(game, contract, mayEdit));
  const past = [character.identity, character.incident, character.home];
  return [
    contracts.length > 0 && foldedPanel("Contracts", true, h("ul.plain", {}, contractRows)),
    foldedPanel("Contacts", true, h("ul.plain", {}, Object.entries(character.contacts).map(drawContact))),
    foldedPanel(
      "About her",
      false,
      h("p", {}, h("b", {}, character.name)),
      past.map((text) => h("p", {}, h("small", {}, text))),
      mayEdit && formButton(game, "Edit the sheet", "sheet"),
    ),
  ];
}

/** @param {[string, Schemas["Contact"]]} contact */
function drawContact([role, { name, description, lost }]) {
  const nameTag = lost ? "s" : "b";
  const label = lost ? `${role}, lost` : role;
  return h("li", {}, h(nameTag, {}, name), tag(label), h("small", {}, description));
}

/** @type {(game: Game, contract: Schemas["Contract"], mayEdit: boolean) => HTMLElement} */
function drawContract(game, { id, task, status }, mayEdit) {
  /** @type {(label: string, newStatus: string) => HTMLElement} */
  function markButton(label, newStatus) {
    return commandButton(game, label, { method: "PATCH", path: `contracts/${id}`, body: { status: newStatus } });
  }
  const isOpen = status === "open";
  let marking;
  if (isOpen) marking = [markButton("Fulfil", "fulfilled"), markButton("Abandon", "abandoned")];
  else marking = markButton("Reopen", "open");
  return h(
    "li",
    { "data-key": id },
    h(isOpen ? "b" : "s", {}, task),
    tag(status),
    mayEdit && h("div.row", {}, marking, formButton(game, "Reword", "contract", { id })),
  );
}
