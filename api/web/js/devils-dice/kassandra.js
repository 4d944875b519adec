// This module draws Kassandra's sheet, and defines the forms that edit it.

import { makeTextField } from "../drafts/fields.js";
import { drawCommandButton, patchIfChanged } from "../table/commands.js";
import { defineEdit, drawFormButton, foldAllBut } from "../table/edits.js";
import { drawFoldedPanel, drawTag, h } from "../ui/dom.js";
import { drawPips } from "../ui/pieces.js";
import { formatSlug, formatSlugAsTitle } from "../ui/wording.js";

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
      h("b", {}, formatSlugAsTitle(id)),
      drawPips(id, character[id], max),
      h("small", {}, formatSlug(character.conditions[id] ?? "none")),
    ),
  );
  return [
    h("div.ratings", {}, ratings),
    foe && h("p.chip.foe", {}, `Fighting ${foe.name ?? "a foe"}: ${foe.rank}, ${foe.harm} harm`),
    bonus && h("p.chip", {}, `+1 die on ${formatSlug(bonus.only_for ?? "your next roll")}`),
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
      fields: () => [makeTextField("task", "The task", TASK_LENGTH, { required: true })],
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
    contracts.length > 0 && drawFoldedPanel("Contracts", true, h("ul.plain", {}, contractRows)),
    drawFoldedPanel("Contacts", true, h("ul.plain", {}, Object.entries(character.contacts).map(drawContact))),
    drawFoldedPanel(
      "About her",
      false,
      h("p", {}, h("b", {}, character.name)),
      past.map((text) => h("p", {}, h("small", {}, text))),
      mayEdit && drawFormButton(game, "Edit the sheet", "sheet"),
    ),
  ];
}

/** @param {[string, Schemas["Contact"]]} contact */
function drawContact([role, { name, description, lost }]) {
  const nameTag = lost ? "s" : "b";
  const label = lost ? `${role}, lost` : role;
  return h("li", {}, h(nameTag, {}, name), drawTag(label), h("small", {}, description));
}

/** @type {(game: Game, contract: Schemas["Contract"], mayEdit: boolean) => HTMLElement} */
function drawContract(game, { id, task, status }, mayEdit) {
  /** @type {(label: string, newStatus: string) => HTMLElement} */
  function drawMarkButton(label, newStatus) {
    return drawCommandButton(game, label, { method: "PATCH", path: `contracts/${id}`, body: { status: newStatus } });
  }
  const isOpen = status === "open";
  let marking;
  if (isOpen) marking = [drawMarkButton("Fulfil", "fulfilled"), drawMarkButton("Abandon", "abandoned")];
  else marking = drawMarkButton("Reopen", "open");
  return h(
    "li",
    { "data-key": id },
    h(isOpen ? "b" : "s", {}, task),
    drawTag(status),
    mayEdit && h("div.row", {}, marking, drawFormButton(game, "Reword", "contract", { id })),
  );
}
