// This module lets players read, roll, correct and remove the game's own tables.

import { makeMultipleChoiceIfAny, makeTextField, NARRATION_LENGTH } from "../drafts/fields.js";
import { makeDraft } from "../drafts/store.js";
import { makeLatestLoader } from "../server.js";
import { h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { joinWithAnd } from "../ui/wording.js";
import { drawRemoveButton } from "./commands.js";
import { drawFormButton } from "./edits.js";
import { drawTable } from "./table-view.js";
import { buildDropZone } from "./uploads.js";

/** @typedef {Schemas["Table"]} Table */

/** @type {(game: Game, builtIn: {id: string, name: string}[], onLoad: (tables: Table[]) => void) => Promise<HTMLElement>} */
export async function buildOwnTables(game, builtIn, onLoad) {
  const list = h("div.plain");
  /** @type {Table[]} */
  let tables = [];
  /** @type {Set<string>} */
  const shownWhole = new Set();
  const findTable = (/** @type {string} */ id) => tables.find((table) => table.id === id);

  /** @param {string} slug */
  function nameTable(slug) {
    return [...tables, ...builtIn].find(({ id }) => id === slug)?.name ?? `a missing table (${slug})`;
  }

  game.forms.define("row", ({ id, place }) => {
    const findRow = () => findTable(id)?.rows[place];
    if (!findRow()) return null;
    return {
      title: "Correct the row",
      isOpen: () => Boolean(findRow()),
      fields() {
        const linkedSlugs = findRow()?.rolls ?? [];
        const knownSlugs = [...tables, ...builtIn].map((table) => table.id);
        const slugs = new Set([...linkedSlugs, ...knownSlugs]);
        const linkable = [...slugs].map((slug) => ({ id: slug, name: nameTable(slug) }));
        const result = makeTextField("text", "Result", NARRATION_LENGTH, { required: true });
        return [result, ...makeMultipleChoiceIfAny("rolls", "Then it rolls", linkable)];
      },
      current: () => ({ ...findRow() }),
      command(_, changes) {
        const table = findTable(id);
        if (!table || Object.keys(changes).length === 0) return null;
        const rows = table.rows.with(place, { ...table.rows[place], ...changes });
        return { method: "PUT", path: `tables/${id}`, body: { ...table, rows } };
      },
    };
  });

  /** @param {Table} table */
  function warnOfRemoval({ id }) {
    const linking = tables.filter((other) => other.id !== id && other.rows.some(({ rolls }) => rolls.includes(id)));
    const warning = "Undo does not bring a table back.";
    if (linking.length === 0) return warning;
    const names = joinWithAnd(linking.map(({ name }) => `“${name}”`));
    return `Rows of ${names} roll on it, and will roll nothing once it is gone. ${warning}`;
  }

  /**
   * Opens the roll as a form, beside the narration box that goes with it.
   * @param {Table} table
   */
  function roll({ id }) {
    return game.forms.resume({ ...makeDraft("oracle", {}, ""), values: { oracle: id } });
  }

  /** @param {Table} table */
  function drawOwnTable(table) {
    const { id, name, rows } = table;
    const isOwner = game.role === "owner";
    /** @param {number} place */
    function drawRowTools(place) {
      if (!isOwner) return null;
      return drawFormButton(game, "Correct", "row", { id, place }, `Correct row ${rows[place].min}`);
    }
    const footer = drawQuietButton(`Show all ${rows.length} rows`, () => {
      shownWhole.add(id);
      draw();
    });
    return h(
      "div.plain",
      { "data-key": id },
      drawTable(table, { nameTable, isWhole: shownWhole.has(id), drawRowTools, footer }),
      h(
        "div.row",
        {},
        game.offers("oracle") && drawQuietButton(`Roll on ${name}`, () => roll(table)),
        isOwner && drawRemoveButton(game, name, `tables/${id}`, warnOfRemoval(table)),
      ),
    );
  }

  let mayRoll = game.offers("oracle");
  function draw() {
    mayRoll = game.offers("oracle");
    if (tables.length > 0) redraw(list, tables.map(drawOwnTable));
    else redraw(list, h("p", {}, "This game has no tables of its own."));
  }

  const load = makeLatestLoader(
    () => game.read("tables"),
    ({ items }) => {
      tables = items;
      onLoad(tables);
      draw();
      game.refreshForms();
    },
  );
  await load();
  game.on("also", () => {
    if (mayRoll !== game.offers("oracle")) draw();
  });
  game.on("entry", async ({ kind }) => {
    if (kind.endsWith("table") || kind.endsWith("tables")) await load();
  });
  game.on("reconnected", load);
  return h("div.scrolls", {}, game.role === "owner" && buildDropZone(game, findTable), list);
}
