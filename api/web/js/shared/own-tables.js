// The game's own tables: reading, rolling, correcting and uploading them.
import { ask, textInput, tickInput } from "./dialogs.js";
import { careful, clipped, fill, h, labelled, latestOf, percent, quiet } from "./dom.js";
import { removeButton } from "./edits.js";
import { refreshForms } from "./forms.js";

const TYPES = {
  json: "application/json",
  db: "application/json",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  md: "text/markdown",
  markdown: "text/markdown",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ods: "application/vnd.oasis.opendocument.spreadsheet",
};
const ROWS_AT_FIRST = 100;

export async function ownTablesOf(game, roll, onLoad) {
  const list = h("div.plain");
  let tables = [];
  const held = (id) => tables.find((each) => each.id === id);

  function correct({ id }, place) {
    const withText = (text) => held(id).rows.map((row, at) => (at === place ? { ...row, text } : row));
    return ask({
      title: "Correct the row",
      key: `table ${id} ${place}`,
      inputs: [textInput("text", "Result", 10000, { required: true })],
      current: () => held(id)?.rows[place],
      onSubmit: ({ text }) => game.do("PUT", `tables/${id}`, { ...held(id), rows: withText(text) }),
    });
  }

  const shown = (table) => [
    tableShown(table, false, game.role === "owner" && correct),
    h(
      "div.row",
      {},
      game.offers("oracle") && quiet(`Roll on ${table.name}`, () => roll(table)),
      game.role === "owner" &&
        removeButton(game, table.name, `tables/${table.id}`, "Undo does not bring a table back."),
    ),
  ];
  const draw = () =>
    fill(list, tables.length > 0 ? tables.map(shown) : h("p", {}, "This game has no tables of its own."));
  const load = latestOf(
    () => game.request("GET", "tables"),
    ({ items }) => {
      tables = items;
      onLoad(tables);
      draw();
      refreshForms();
    },
  );
  await load();
  let mayRoll = game.offers("oracle");
  game.on("also", () => {
    if (mayRoll !== game.offers("oracle")) draw();
    mayRoll = game.offers("oracle");
  });
  game.on("entry", ({ kind }) => /tables?$/.test(kind) && load());
  return h("div.scrolls", {}, game.role === "owner" && dropZone(game, held), list);
}

function tableShown(table, open, correct) {
  const { id, name, dice, rows } = table;
  const line = ({ min, max, text, chance, rolls }, place) =>
    h(
      "tr",
      {},
      h("td", {}, min === max ? min : `${min} to ${max}`),
      h("td", {}, text, rolls.length > 0 && h("small", {}, `Then rolls ${rolls.join(", ")}`)),
      h(
        "td",
        {},
        percent(chance),
        " ",
        correct && quiet("Correct", () => correct(table, place), { "aria-label": `Correct row ${min}` }),
      ),
    );
  const body = h("tbody", {}, rows.slice(0, ROWS_AT_FIRST).map(line));
  const rest = quiet(`Show all ${rows.length} rows`, () => {
    fill(body, rows.map(line));
    rest.remove();
  });
  return h(
    "details.panel",
    { open, "data-key": `table ${id}` },
    h("summary", {}, `${name}: ${rows.length} ${rows.length === 1 ? "row" : "rows"} on ${dice}`),
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          ["Roll", "Result", "Chance"].map((each) => h("th", {}, each)),
        ),
      ),
      body,
    ),
    rows.length > ROWS_AT_FIRST && rest,
  );
}

const skippedShown = (skipped) =>
  skipped.length > 0 &&
  h(
    "details.panel",
    { open: skipped.length <= 5 },
    h(
      "summary",
      {},
      `Passed over: ${skipped.length === 100 ? "the first 100 parts" : `${skipped.length} of the file's parts`}`,
    ),
    skipped.map(({ line, text, reason }) =>
      h("p", {}, `Line ${line}: “${clipped(text, 200)}”`, h("small", {}, reason)),
    ),
  );

async function upload(game, held, file) {
  const [, stem, extension] = file.name.match(/^(.*?)(?:\.(\w+))?$/);
  const path = `tables?name=${encodeURIComponent(stem.slice(0, 200) || "Table")}`;
  const typed = new Blob([file], { type: TYPES[extension?.toLowerCase()] ?? "text/plain" });
  const { tables, skipped } = await game.request("POST", `${path}&dry_run=true`, typed);
  const shown = (table) => [
    held(table.id) && h("p.warning", {}, `This replaces your “${table.name}”.`),
    table.doubt && h("p.warning", {}, `“${table.name}” is left out unless you tick it. ${table.doubt}`),
    tableShown(table, tables.length <= 3),
  ];
  async function onSubmit(values) {
    const kept = tables.filter(({ id }) => values[`keep ${id}`]);
    if (kept.length === 0) throw new Error("Keep at least one table, or go back.");
    await game.do("POST", `${path}&only=${kept.map(({ id }) => id)}`, typed);
    // Under the same slug, so that the rows which roll on it still do.
    for (const table of kept.filter(({ id, name }) => values[`name ${id}`] !== name))
      await game.do("PUT", `tables/${table.id}`, { ...table, name: values[`name ${table.id}`] });
  }
  await ask({
    title: "Is this right?",
    key: `upload ${file.name}`,
    lead: [skippedShown(skipped), tables.map(shown)],
    inputs: tables.flatMap(({ id, name, doubt }) => [
      tickInput(`keep ${id}`, `Keep ${name}`, { default: !doubt }),
      textInput(`name ${id}`, "Call it", 200, { required: true, default: name }),
    ]),
    onSubmit,
  });
}

function dropZone(game, held) {
  const picker = h("input", { type: "file" });
  picker.addEventListener(
    "change",
    careful(() =>
      upload(game, held, picker.files[0]).finally(() => {
        picker.value = "";
      }),
    ),
  );
  const ondrop = careful((event) => {
    event.preventDefault();
    return event.dataTransfer.files[0] && upload(game, held, event.dataTransfer.files[0]);
  });
  return h(
    "div.drop",
    { ondrop, ondragover: (event) => event.preventDefault() },
    labelled("Drop a file of random tables here, or choose one", picker),
    h("small", {}, "A workbook, a sheet, Markdown, a plain list, Foundry or Datasworn. You see it before it is saved."),
  );
}
