// The log, as it grows.

import { announce, button, careful, fill, h } from "./dom.js";
import { commandButton, dialogWith } from "./edits.js";
import { formOf } from "./forms.js";
import { devilsDice, die, reasons, rolled } from "./pieces.js";

const PAGE = 100;
// These rolls give a number, not a success or a failure.
const UNJUDGED = ["resist", "advance"];

export async function storyOf(game) {
  const entries = new Map();
  const list = h("ol");
  const earlier = button("Earlier pages", careful(loadEarlier), { class: "quiet" });
  const paper = h("section.story", { "aria-label": "The story so far", tabindex: 0 }, earlier, list);
  let first = game.state.version + 1;

  async function loadEarlier() {
    const after = Math.max(0, first - 1 - PAGE);
    for (const entry of (await game.request("GET", `/log?after=${after}&limit=${PAGE}`)).items) entries.set(entry.seq, entry);
    first = after + 1;
    earlier.hidden = first === 1;
    draw();
  }

  function draw(fresh) {
    fill(list, standing(entries).map((entry) => passage(game, entry, entry.seq === fresh)));
  }

  const toTheEnd = () => paper.scrollTo({ top: paper.scrollHeight });
  game.on("entry", (entry) => {
    entries.set(entry.seq, entry);
    draw(entry.seq);
    announce([entry.summary, entry.advice].join(" "));
    toTheEnd();
  });
  new ResizeObserver(toTheEnd).observe(paper);
  await loadEarlier();
  return paper;
}

// Without what has been undone, and with each note as it now reads.
function standing(entries) {
  const shown = new Map();
  for (const entry of [...entries.values()].sort((a, b) => a.seq - b.seq)) {
    if (entry.undoes || entry.kind === "remove-note") shown.delete(entry.undoes ?? entry.amends);
    else if (shown.has(entry.amends)) shown.set(entry.amends, { ...shown.get(entry.amends), note: entry.note });
    else if (!entry.amends && !entry.withdrawn) shown.set(entry.seq, entry);
  }
  return [...shown.values()];
}

function passage(game, entry, fresh) {
  const { note, actor, roll, rolls, devil, summary, advice, kind } = entry;
  const nameOf = (id) => game.state.characters.find((each) => each.id === id)?.name;
  return h(fresh ? "li.fresh" : "li", {},
    actor.label && h("small.who", {}, actor.label),
    note && h("p.narration", {}, note),
    kind === "note" ? noteTools(game, entry) : [
      rolls ? rolls.map((each) => rolled(each, nameOf(each.character))) : roll && rolled(UNJUDGED.includes(kind) ? { ...roll, outcome: null } : roll),
      devil && h("div.roll", {}, devilsDice(devil)),
      kind === "prologue" && h("div.roll", {}, die(entry.dice[0].face)),
      h("p", {}, summary),
      roll?.devil && roll.sources.length > 0 && h("small", {}, reasons(roll.sources)),
      advice && h("p.advice", {}, advice),
    ]);
}

function noteTools(game, { seq, note }) {
  const path = `/notes/${seq}`;
  const inputs = [{ name: "text", label: "The note", type: "text", required: true, max_length: 10000, default: note }];
  const rewrite = () =>
    dialogWith("Rewrite the note", (close) =>
      formOf({
        title: "Rewrite the note", inputs, submit: "Save", onCancel: close,
        onSubmit: (body) => game.play("PUT", game.path + path, body).then(close),
      }));
  return game.role !== "spectator" && h("div.row", {}, button("Rewrite", rewrite, { class: "quiet" }), commandButton(game, "Remove", "DELETE", path));
}
