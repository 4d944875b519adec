// Consulting an oracle, and the game's own tables.

import { reference } from "./api.js";
import { ask } from "./dialogs.js";
import { button, careful, fill, h, labelled, latestOf, panel, percent } from "./dom.js";
import { removeButton } from "./edits.js";

const TYPES = {
  json: "application/json",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  md: "text/markdown",
  markdown: "text/markdown",
};
const ROWS_SHOWN = 100;

// Every kind of die that a table's notation could mean: d66 is thrown with d6, and Fate dice are d3.
const kindsOf = ({ dice = "" }) =>
  [...dice.matchAll(/d((\d)\d*|f)/g)].flatMap(([, sides, digit]) => (digit ? [`d${sides}`, `d${digit}`] : "d3"));

export async function oraclesOf(game, composer) {
  // Pay the Price is a cost, and no help. It is among the moves.
  const builtIn = (await reference("/oracles")).items.filter(({ id }) => id !== "pay-the-price");
  const [which, list] = [h("select"), h("div.plain")];
  let own = [];

  const load = latestOf(
    () => game.request("GET", "/tables"),
    ({ items }) => {
      const chosen = which.value || "mystery";
      own = items;
      fill(
        which,
        [...builtIn, ...own].map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name)),
      );
      const remove = ({ id, name }) =>
        game.role === "owner" && removeButton(game, name, `/tables/${id}`, "Undo does not bring a table back.");
      fill(
        list,
        own.length
          ? own.map((table) => tableShown(table, false, remove(table)))
          : h("p", {}, "This game has no tables of its own."),
      );
    },
  );
  await load();
  game.on("entry", ({ kind }) => /tables?$/.test(kind) && load());

  const roll = careful(() =>
    composer.play("POST", `${game.path}/oracles/${which.value}`, {}, [
      "d100",
      ...kindsOf(own.find(({ id }) => id === which.value) ?? {}),
    ]),
  );
  const consulting = panel(
    "Stuck? Ask an oracle",
    h("div.row", {}, labelled("Oracle", which), button("Consult it", roll)),
  );
  game.on(
    "state",
    ({ phase }) => (consulting.hidden = game.role === "spectator" || phase === "ended" || phase === "prologue"),
  );
  return { consulting, tables: h("div.scrolls", {}, game.role === "owner" && dropZone(game, () => own), list) };
}

function tableShown({ id, name, dice, rows }, open, more) {
  const line = ({ min, max, text, chance, rolls }) =>
    h(
      "tr",
      {},
      h("td", {}, min === max ? min : `${min} to ${max}`),
      h("td", {}, text, rolls.length > 0 && h("small", {}, `Then rolls ${rolls.join(", ")}`)),
      h("td", {}, percent(chance)),
    );
  return h(
    "details.panel",
    { open, "data-key": `table ${id}` },
    h("summary", {}, `${name}: ${rows.length} ${rows.length === 1 ? "row" : "rows"} on ${dice}`),
    h(
      "table",
      {},
      h(
        "tr",
        {},
        ["Roll", "Result", "Chance"].map((each) => h("th", {}, each)),
      ),
      rows.slice(0, ROWS_SHOWN).map(line),
    ),
    rows.length > ROWS_SHOWN && h("small", {}, `And ${rows.length - ROWS_SHOWN} more.`),
    more,
  );
}

function dropZone(game, held) {
  async function take(file) {
    const [, stem, extension] = file.name.match(/^(.*?)(?:\.(\w+))?$/);
    const [query, headers] = [
      `name=${encodeURIComponent(stem.slice(0, 200) || "Table")}`,
      { "Content-Type": TYPES[extension?.toLowerCase()] ?? "text/plain" },
    ];
    const { tables } = await game.request("POST", `/tables?dry_run=true&${query}`, file, headers);
    const shown = (table) => [
      held().some(({ id }) => id === table.id) && h("p.warning", {}, `This replaces your “${table.name}”.`),
      tableShown(table, tables.length <= 3),
    ];
    await ask({
      title: "Is this right?",
      submit: "Save",
      lead: tables.map(shown),
      onSubmit: () => game.do("POST", `/tables?${query}`, file, headers),
    });
  }
  const picker = h("input", {
    type: "file",
    onchange: careful(() => take(picker.files[0]).finally(() => (picker.value = ""))),
  });
  const ondrop = careful((event) => {
    event.preventDefault();
    return event.dataTransfer.files[0] && take(event.dataTransfer.files[0]);
  });
  return h(
    "div.drop",
    { ondrop, ondragover: (event) => event.preventDefault() },
    labelled("Drop a file of random tables here, or choose one", picker),
    h("small", {}, "A sheet, Markdown, a plain list, Foundry or Datasworn. You see it before it is saved."),
  );
}
