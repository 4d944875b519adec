// One passage of the story, and what can be done with it.
import { cardsInput, newCard } from "./cards.js";
import { ask, confirmed, textInput } from "./dialogs.js";
import { clipped, h, quiet, tag } from "./dom.js";
import { commandButton, sendChanges } from "./edits.js";
import { eraseButton } from "./erasing.js";
import { devilsDice, die, reasons, rolled } from "./pieces.js";

// These rolls give a number, not a success or a failure.
const UNJUDGED = ["resist", "advance"];

export function passageOf(game, passage, isFresh) {
  const { seq, note, actor, chapter, summary, after } = passage;
  return h(
    isFresh ? "li.fresh" : "li",
    { "data-seq": seq },
    actor.label && h("small.who", {}, actor.label),
    note && words(game, { ...passage, text: note }, chapter ? "h3" : "p.narration"),
    summary && h("div.result", {}, result(game, passage), !note && marks(game, passage)),
    after.map((each) => words(game, each, "p.narration", each.actor.id !== actor.id && each.actor.label)),
    game.role !== "spectator" && h("div.row", {}, tools(game, passage)),
  );
}

function marks(game, { about, secret, erased = false }) {
  const names = game.cards.filter(({ id }) => about.includes(id)).map(({ name }) => name);
  const said = [secret && "secret", erased && "words erased", ...names].filter(Boolean);
  return said.length > 0 && h("div", {}, said.map(tag));
}

function words(game, said, selector, who) {
  return [
    who && h("small.who", {}, who),
    h(selector, {}, said.text),
    h("div.row", {}, marks(game, said), game.owns(said.actor) && wordTools(game, said)),
  ];
}

function result(game, { seq, roll, summary, kind, envision, expression }) {
  const { rolls, devil, advice, dice = [], request, telling } = game.entries.get(seq) ?? {};
  const nameOf = (id) => game.state.characters.find((each) => each.id === id)?.name;
  const goal = roll && (request?.goal ?? telling?.said);
  return [
    rolls
      ? rolls.map((each) => rolled(each, nameOf(each.character)))
      : roll && rolled(UNJUDGED.includes(kind) ? { ...roll, outcome: null } : roll),
    devil && h("div.roll", {}, devilsDice(devil)),
    kind === "prologue" && dice[0] && h("div.roll", {}, die(dice[0].face)),
    expression && h("div.roll", {}, h("span.stamp.success", {}, expression.total)),
    h(
      "p.summary",
      {},
      summary,
      kind !== "prologue" && dice.some(({ draw }) => draw === null) && [" ", tag("real dice, entered by hand")],
    ),
    goal && !summary.includes(goal) && h("p.goal", {}, `“${goal}”`),
    roll?.devil && roll.sources.length > 0 && h("small", {}, reasons(roll.sources)),
    advice && h("p.advice", {}, advice),
    envision && h("p.advice", {}, envision.question),
  ];
}

function tools(game, passage) {
  const { seq, envision, oracle, kind, after, actor, secret } = passage;
  const follow = (title) => () =>
    ask({
      title,
      key: `after ${seq}`,
      inputs: () => wordInputs(game),
      onSubmit: (values) => game.do("POST", "notes", { ...values, follows: seq }),
    });
  const answer = envision?.card ? () => newCard(game, envision.card, passage) : follow(envision?.question);
  const name = oracle && clipped(oracle.text, 200);
  const isLoose = kind === "oracle" && name && !secret && !game.cards.some((card) => card.name === name);
  return [
    envision && after.length === 0 && quiet("Answer it", answer),
    isLoose &&
      commandButton(game, "Pin it to the board", "POST", "dossier", {
        kind: oracle.oracle.includes("location") ? "place" : "clue",
        name,
      }),
    quiet("Add your words", follow("What came next?"), { "data-key": `after ${seq}` }),
    game.owns(actor) &&
      passage.summary &&
      !passage.note &&
      !secret &&
      !kind.endsWith("-card") &&
      game.cards.length > 0 &&
      quiet("File it", follow("File it under a card")),
  ];
}

const wordInputs = (game) => [
  textInput("text", "In your own words", 10000, { required: true }),
  ...(game.cards.length > 0 ? [cardsInput("about", "File it under", game.cards)] : []),
];

function wordTools(game, said) {
  const { seq, chapter = false } = said;
  const path = `notes/${seq}`;
  const standing = () => game.client.passages.flatMap((each) => [{ ...each, text: each.note }, ...each.after]);
  const current = () => standing().find((each) => each.seq === seq && each.text) ?? said;
  const rewrite = () =>
    ask({
      title: "Rewrite it",
      key: path,
      inputs: () => wordInputs(game),
      current,
      onSubmit: ({ text }, changes) =>
        sendChanges(game, "PUT", path, Object.keys(changes).length > 0 ? { text, chapter, ...changes } : {}),
    });
  async function remove() {
    await confirmed("Remove these words?", "Remove it", `“${clipped(said.text, 300)}” You can put them back.`);
    await game.do("DELETE", path);
    game.tell("notice", [
      "Some words were removed. ",
      commandButton(game, "Put them back", "PUT", path, { text: said.text, chapter }),
    ]);
  }
  return [
    quiet("Rewrite", rewrite, { "data-key": `rewrite ${seq}` }),
    quiet("Remove", remove, { "aria-label": "Remove these words" }),
    eraseButton(game, "Erase", "these words and every earlier version of them", { notes: [seq] }),
  ];
}
