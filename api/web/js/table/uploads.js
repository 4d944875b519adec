// This module adds the tables in a file. The server reads it first, and nothing is saved until the owner has seen the
// result.

import { Refusal } from "../../../client.js";
import { makeCheckboxField, makeTextField, NAME_LENGTH } from "../drafts/fields.js";
import { makeLatestLoader } from "../server.js";
import { choose, confirm, showDialog } from "../ui/dialogs.js";
import { drawLabelled, h, redraw } from "../ui/dom.js";
import { catchAndShowErrors, clearErrors, describeError, rewordForPlayer } from "../ui/messages.js";
import { clip, joinWithAnd } from "../ui/wording.js";
import { drawTable } from "./table-view.js";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  json: "application/json",
  db: "application/json",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  md: "text/markdown",
  markdown: "text/markdown",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  ods: "application/vnd.oasis.opendocument.spreadsheet",
};
const MAX_SKIPPED = 100;
const FEW_SKIPPED = 5;
const FEW_TABLES = 3;

/**
 * @typedef {Schemas["DryRun"] & {isSeparate: boolean}} Preview
 * @typedef {{name: string, content: Blob, preview: Preview}} Upload `name` is for a table that the file leaves unnamed.
 * @typedef {(id: string) => Schemas["Table"] | undefined} FindExisting
 */

/** @type {(name: string, isSeparate: boolean) => URLSearchParams} */
function buildQuery(name, isSeparate) {
  return new URLSearchParams({ name, columns: isSeparate ? "separate" : "joined" });
}

/** @type {(game: Game, file: {name: string, content: Blob}, isSeparate: boolean) => Promise<Preview>} */
async function loadPreview(game, { name, content }, isSeparate) {
  const answer = await game.preview(`tables?${buildQuery(name, isSeparate)}&dry_run=true`, content);
  return { tables: answer.tables, skipped: answer.skipped, isSeparate };
}

/** @type {(game: Game, file: File) => Promise<Upload>} */
async function readFile(game, file) {
  const [, stem, extension = ""] = file.name.match(/^(.*?)(?:\.(\w+))?$/s) ?? [];
  const name = clip(stem, NAME_LENGTH) || "Table";
  const type = MEDIA_TYPES[extension.toLowerCase()] ?? "text/plain";
  /** @param {string} fullType */
  async function readAs(fullType) {
    const content = new Blob([file], { type: fullType });
    const preview = await loadPreview(game, { name, content }, false);
    return { name, content, preview };
  }
  try {
    return await readAs(type);
  } catch (error) {
    const readings = error instanceof Refusal ? error.problem.readings : undefined;
    if (!readings) throw error;
    const texts = readings.map(({ text }) => text);
    const chosen = await choose(
      "Which reads right?",
      texts,
      `The letters of “${file.name}” can be read in more than one way.`,
    );
    const { charset } = readings[texts.indexOf(chosen)];
    return readAs(`${type}; charset=${charset}`);
  }
}

/** @param {Schemas["Skipped"][]} skipped */
function drawSkipped(skipped) {
  if (skipped.length === 0) return null;
  const count = skipped.length === MAX_SKIPPED ? "the first 100 parts" : `${skipped.length} of the file's parts`;
  const parts = skipped.map(({ line, text, reason }) => {
    return h("p", {}, `Line ${line}: “${clip(text, 200)}”`, h("small", {}, rewordForPlayer(reason)));
  });
  return h("details.panel", { open: skipped.length <= FEW_SKIPPED }, h("summary", {}, `Passed over: ${count}`), parts);
}

/** @type {(preview: Preview, findExisting: FindExisting) => Child} */
function drawPreview({ tables, skipped }, findExisting) {
  const nameTable = (/** @type {string} */ slug) => tables.find(({ id }) => id === slug)?.name ?? slug;
  const drawn = tables.map((table) => [
    findExisting(table.id) && h("p.warning", {}, `Unless you rename it, this replaces your “${table.name}”.`),
    table.doubt &&
      h("p.warning", {}, `“${table.name}” is left out unless you tick it. ${rewordForPlayer(table.doubt)}`),
    drawTable(table, { nameTable, isOpen: tables.length <= FEW_TABLES }),
  ]);
  return [drawSkipped(skipped), drawn];
}

/** @type {(game: Game, upload: Upload, fileName: string, findExisting: FindExisting) => FormDefinition} */
function makeUploadForm(game, upload, fileName, findExisting) {
  const shown = h("div.plain", {}, drawPreview(upload.preview, findExisting));
  const listKept = (/** @type {Values} */ values) => upload.preview.tables.filter(({ id }) => values[`keep ${id}`]);
  let wantsSeparate = upload.preview.isSeparate;
  const readAgain = makeLatestLoader(
    () => loadPreview(game, upload, wantsSeparate),
    (preview) => {
      upload.preview = preview;
      redraw(shown, drawPreview(preview, findExisting));
      game.refreshForms();
    },
  );

  /** @param {Values} values */
  function buildPath(values) {
    const query = buildQuery(upload.name, upload.preview.isSeparate);
    const kept = listKept(values);
    query.set("only", kept.map(({ id }) => id).join(","));
    for (const { id, name } of kept) {
      if (values[`name ${id}`] !== name) query.append("rename", `${id}:${values[`name ${id}`]}`);
    }
    return `tables?${query}`;
  }

  return {
    title: `The tables in ${fileName}`,
    above: [h("p", {}, "Is this right?"), shown],
    fields() {
      const perTable = upload.preview.tables.flatMap(({ id, name, doubt }) => [
        makeCheckboxField(`keep ${id}`, `Keep ${name}`, { default: !doubt }),
        makeTextField(`name ${id}`, "Call it", NAME_LENGTH, { required: true, default: name }),
      ]);
      const hasColumns = upload.content.type !== "application/json";
      if (!hasColumns) return perTable;
      return [...perTable, makeCheckboxField("separate", "Make a table of each column of results")];
    },
    onChange({ separate = false }) {
      if (separate === wantsSeparate) return;
      wantsSeparate = separate;
      catchAndShowErrors(readAgain)();
    },
    check(values) {
      if (wantsSeparate !== upload.preview.isSeparate) return ["separate", "The file has not been read that way."];
      if (listKept(values).length === 0) return [`keep ${upload.preview.tables[0].id}`, "Keep at least one table."];
    },
    async confirm(values) {
      const preview = await game.preview(`${buildPath(values)}&dry_run=true`, upload.content);
      /** @type {Schemas["Table"][]} */
      const tables = preview.tables;
      const replaced = [];
      for (const { id } of tables) {
        const existing = findExisting(id);
        if (existing) replaced.push(`“${existing.name}”`);
      }
      if (replaced.length === 0) return;
      await confirm(
        "Replace your table?",
        "Replace it",
        `This replaces ${joinWithAnd(replaced)}, and undo cannot help.`,
      );
    },
    command: (values) => ({ method: "POST", path: buildPath(values), file: upload.content }),
  };
}

/** @type {(game: Game, findExisting: FindExisting) => HTMLElement} */
export function buildDropZone(game, findExisting) {
  /**
   * A file is not kept through a reload, so its draft then waits to be given it again.
   * @type {Map<string, Upload>}
   */
  const uploads = new Map();
  const status = h("small", { role: "status" });
  let queue = Promise.resolve();
  game.forms.define("upload", ({ file }) => {
    const upload = uploads.get(file);
    return upload ? makeUploadForm(game, upload, file, findExisting) : null;
  });

  /** @param {File} file */
  async function offer(file) {
    await game.outbox.waitUntilEmpty();
    status.textContent = `Reading ${file.name}…`;
    try {
      const upload = await readFile(game, file);
      uploads.set(file.name, upload);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await showDialog(`${file.name} was not loaded`, describeError(error));
      return;
    } finally {
      status.textContent = "";
    }
    const form = await game.forms.open("upload", { file: file.name });
    await form?.closed;
  }

  /** @param {FileList | null | undefined} files They are shown one after another. */
  function take(files) {
    clearErrors();
    for (const file of files ?? []) queue = queue.then(catchAndShowErrors(() => offer(file)));
  }

  const picker = h("input", { type: "file", multiple: true });
  picker.onchange = () => {
    take(picker.files);
    picker.value = "";
  };
  const zone = h(
    "div.drop",
    {},
    drawLabelled("Drop a file of random tables here, or choose one", picker),
    h("small", {}, "A workbook, a sheet, Markdown, a plain list, Foundry or Datasworn. You see it before it is saved."),
    status,
  );
  // A file that is dropped beside the zone, or on an open preview, counts too. The browser would leave the page for it.
  /** @param {DragEvent} event */
  function takeDropped(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") take(event.dataTransfer.files);
  }
  addEventListener("dragover", takeDropped, { signal: game.signal });
  addEventListener("drop", takeDropped, { signal: game.signal });
  return zone;
}
