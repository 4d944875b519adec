// This module defines the forms that edit the Legion's sheet.

import {
  makeCheckboxField,
  makeChoiceField,
  makeOptionsFromThings,
  makeTextField,
  NAME_LENGTH,
} from "../drafts/fields.js";
import { findCardAudience, SEGMENTS } from "../table/cards.js";
import { defineEdit, foldAllBut } from "../table/edits.js";
import { h } from "../ui/dom.js";

const STORE_NAME_LENGTH = 40;
const PLAYERS_FIELDS = ["name", "notes", "abilities", "items", "traumas"];
const USUAL_FIELDS = ["name", "seat", "playbook", "stress", "trauma", "armor", "threat", "actions", ...PLAYERS_FIELDS];

/** @param {Game<Campaign>} game */
export function defineLegionForms(game) {
  /**
   * A soldier is picked by name, from among the active and any of the fallen who is still named somewhere.
   * @param {Field[]} fields
   */
  function pickSoldiersByName(fields) {
    const { characters, consequences } = game.state;
    const named = [...characters.map((each) => each.assisted_by), ...consequences.map((each) => each.character)];
    const options = makeOptionsFromThings(
      characters.filter(({ id, status }) => status === "active" || named.includes(id)),
    );
    return fields.map((field) => {
      const isSoldier = field.name === "character" || field.name === "assisted_by";
      return isSoldier ? makeChoiceField(field.name, field.label, options) : field;
    });
  }

  /** @param {Field[]} fields */
  function arrangeSheet(fields) {
    if (game.role !== "owner") return foldAllBut(fields, PLAYERS_FIELDS).filter((field) => !field.advanced);
    return foldAllBut(pickSoldiersByName(fields), USUAL_FIELDS);
  }

  /** @param {Field[]} fields */
  function pickSeatByName(fields) {
    const others = fields.filter((field) => field.name !== "seat");
    const players = game.seats.filter(({ role }) => role === "player");
    if (players.length === 0) return others;
    const options = players.map(({ id, label }, place) => ({ value: id, label: label ?? `Player ${place + 1}` }));
    return [...others, makeChoiceField("seat", "Played by", options)];
  }

  defineEdit(game, "new soldier", () => ({
    title: "Add a character",
    schema: "NewCharacter",
    path: "characters",
    adapt: (fields) => arrangeSheet(pickSeatByName(fields)),
  }));
  defineEdit(game, "soldier", ({ id }) => {
    const read = () => game.state.characters.find((soldier) => soldier.id === id);
    return {
      title: `Edit ${read()?.name}`,
      schema: "CharacterEdit",
      path: `characters/${id}`,
      read,
      adapt: arrangeSheet,
    };
  });
  defineEdit(game, "clock", ({ id }) => ({
    title: "Edit the clock",
    schema: "ClockEdit",
    path: `clocks/${id}`,
    read: () => game.state.clocks.find((clock) => clock.id === id),
  }));
  defineEdit(game, "consequence", ({ id }) => ({
    title: `Edit consequence ${id}`,
    schema: "ConsequenceEdit",
    path: `consequences/${id}`,
    read: () => game.state.consequences.find((consequence) => consequence.id === id),
    adapt: pickSoldiersByName,
  }));
  defineEdit(game, "tracks", () => ({
    title: "Set the tracks",
    schema: "TracksEdit",
    path: "tracks",
    read() {
      const time = game.state.time_clocks.reduce((sum, { filled }) => sum + filled, 0);
      return { ...game.state, ...game.state.tracks, time };
    },
  }));

  game.forms.define("new clock", () => ({
    title: "Add a clock",
    fields: () => [
      makeTextField("name", "Name", NAME_LENGTH, { required: true }),
      { ...SEGMENTS, label: "Segments", default: 6, required: true },
      makeCheckboxField("secret", "In secret"),
    ],
    below: h("small", {}, "A secret clock hangs on the Board, as a secret card."),
    audience: (values) => findCardAudience(game, values),
    command({ name, segments, secret }) {
      if (!secret) return { method: "POST", path: "clocks", body: { name, segments } };
      return { method: "POST", path: "dossier", body: { kind: "thread", name, secret, clock: { segments } } };
    },
  }));

  game.forms.define("stores", () => ({
    title: "The stores",
    fields: () => [
      makeTextField("name", "What, such as food", STORE_NAME_LENGTH, { required: true }),
      { name: "count", label: "How many (blank removes it)", type: "integer", min: 0 },
    ],
    check({ name, count }) {
      const isStocked = findStore(game.state, name) in game.state.stores;
      if (count === null && !isStocked) return ["count", "Say how many there are."];
    },
    command({ name, count }) {
      const store = findStore(game.state, name);
      return { method: "PATCH", path: "tracks", body: { stores: { [store]: count } } };
    },
  }));
}

/**
 * Returns the name of the store that matches in any letter case. A new store's name is in lower case.
 * @type {(campaign: Campaign, typed: string) => string}
 */
function findStore({ stores }, typed) {
  const lower = typed.trim().toLowerCase();
  return Object.keys(stores).find((name) => name.toLowerCase() === lower) ?? lower;
}
