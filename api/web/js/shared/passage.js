// One entry of the story, and what can be done with it.

import { cardForm } from "./cards.js";
import { ask, textInput } from "./dialogs.js";
import { clipped, h, quiet, tag } from "./dom.js";
import { commandButton, removeButton } from "./edits.js";
import { devilsDice, die, reasons, rolled } from "./pieces.js";

// These rolls give a number, not a success or a failure.
const UNJUDGED = ["resist", "advance"];

export function passage(game, entry, fresh) {
  const { note, actor, kind, withdrawn, undoneBy } = entry;
  const plays = game.role !== "spectator" && !withdrawn;
  return h(
    `li${fresh ? ".fresh" : ""}${withdrawn ? ".undone" : ""}`,
    {},
    actor.label && h("small.who", {}, actor.label),
    withdrawn && h("strong", {}, undoneBy ? `Undone by ${undoneBy.label ?? `the ${undoneBy.role}`}` : "Undone"),
    note && h(entry.chapter ? "h3" : "p.narration", {}, note),
    entry.removed && h("small", {}, "Some words were removed."),
    kind !== "note" && result(game, entry),
    plays && h("div.row", {}, filing(game, entry), wording(game, entry)),
  );
}

function result(game, { roll, rolls, devil, summary, advice, kind, dice, request, telling, envision, seed }) {
  const nameOf = (id) => game.state.characters.find((each) => each.id === id)?.name;
  const goal = roll && (request.goal ?? telling?.said);
  return [
    goal && !summary.includes(goal) && h("p.goal", {}, `“${goal}”`),
    rolls
      ? rolls.map((each) => rolled(each, nameOf(each.character)))
      : roll && rolled(UNJUDGED.includes(kind) ? { ...roll, outcome: null } : roll),
    devil && h("div.roll", {}, devilsDice(devil)),
    kind === "prologue" && h("div.roll", {}, die(dice[0].face)),
    h(
      "p.summary",
      {},
      summary,
      kind !== "prologue" && dice.some(({ draw }) => draw === null) && [" ", tag("real dice, entered by hand")],
    ),
    seed && h("small", {}, `The seed was ${seed}`),
    roll?.devil && roll.sources.length > 0 && h("small", {}, reasons(roll.sources)),
    advice && h("p.advice", {}, advice),
    envision && h("p.advice", {}, envision.question),
  ];
}

function filing(game, { envision, oracle, kind, seq, note }) {
  if (envision?.card) return quiet("Answer it", () => cardForm(game, { kind: envision.card }, envision.question));
  if (envision) return !note && quiet("Answer it", () => narrate(game, { seq }, envision.question));
  const card = oracle && {
    kind: oracle.oracle.includes("location") ? "place" : "clue",
    name: clipped(oracle.text, 200),
  };
  return kind === "oracle" && commandButton(game, "Pin it to the board", "POST", "/dossier", card);
}

function narrate(game, { seq, note = null, chapter = false }, title) {
  const inputs = [textInput("text", "In your own words", 10000, { required: true, default: note })];
  return ask({ title, inputs, onSubmit: ({ text }) => game.do("PUT", `/notes/${seq}`, { text, chapter }) });
}

function wording(game, entry) {
  const { seq, note, removed, brief, kind } = entry;
  const path = `/notes/${seq}`;
  if (removed?.note)
    return commandButton(game, "Put them back", "PUT", path, { text: removed.note, chapter: removed.chapter });
  if (!note) return brief && kind !== "start" && quiet("Add your words", () => narrate(game, entry, "What happened?"));
  const afterwards = `“${clipped(note, 300)}” You can put them back.`;
  return [
    quiet("Rewrite", () => narrate(game, entry, "Rewrite it")),
    removeButton(game, "these words", path, afterwards),
  ];
}
