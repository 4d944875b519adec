// This module draws one random table, as rows under a fold.

import { h } from "../ui/dom.js";
import { formatCount, formatPercent } from "../ui/wording.js";

/** @typedef {Schemas["Table"]} Table */

export const ROWS_AT_FIRST = 100;

/**
 * @param {Table} table
 * @param {object} options
 * @param {(slug: string) => string} options.nameTable
 * @param {boolean} [options.isOpen]
 * @param {boolean} [options.isWhole] This shows every row, and not only the first hundred.
 * @param {(place: number) => Child} [options.drawRowTools]
 * @param {Child} [options.footer]
 */
export function drawTable({ id, name, dice, rows }, { nameTable, isOpen, isWhole, drawRowTools, footer }) {
  const shown = isWhole ? rows : rows.slice(0, ROWS_AT_FIRST);
  const lines = shown.map(({ min, max, text, chance, rolls }, place) =>
    h(
      "tr",
      {},
      h("td", {}, min === max ? min : `${min} to ${max}`),
      h("td", {}, text, rolls.length > 0 && h("small", {}, `Then rolls ${rolls.map(nameTable).join(", ")}`)),
      h("td", {}, formatPercent(chance ?? 0), " ", drawRowTools?.(place)),
    ),
  );
  const headings = ["Roll", "Result", "Chance"].map((heading) => h("th", {}, heading));
  const hiddenCount = rows.length - shown.length;
  const more = footer ?? h("p", {}, `And ${formatCount(hiddenCount, "more row")}.`);
  return h(
    "details.panel",
    { open: isOpen, "data-key": `table ${id}` },
    h("summary", {}, `${name}: ${formatCount(rows.length, "row")} on ${dice}`),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines)),
    hiddenCount > 0 && more,
  );
}
