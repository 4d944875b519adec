// The form for a card of the dossier.
import { ask, choiceInput, textInput, tickInput } from "./dialogs.js";
import { h, titled } from "./dom.js";
import { sendChanges } from "./edits.js";

export const KINDS = ["thread", "person", "faction", "place", "clue", "thing"];

export const cardsInput = (name, label, cards) =>
  choiceInput(
    name,
    label,
    cards.map(({ id, name }) => ({ value: id, label: name })),
    { multiple: true },
  );

function inputsFor(game, id) {
  const others = game.cards.filter((each) => each.id !== id);
  return [
    textInput("name", "Name", 200, { required: true }),
    choiceInput(
      "kind",
      "Kind",
      KINDS.map((value) => ({ value, label: titled(value) })),
      { required: true },
    ),
    textInput("text", "What you know", 10000),
    { name: "segments", label: "Clock segments", type: "integer", min: 2, max: 12 },
    game.role === "owner" && tickInput("secret", "Secret: only the owner sees it"),
    others.length > 0 && cardsInput("links", "Linked to", others),
  ].filter(Boolean);
}

const withClock = ({ segments, ...fields }, filled = 0) =>
  segments === undefined ? fields : { ...fields, clock: segments && { segments, filled: Math.min(filled, segments) } };

export function editCard(game, id) {
  const card = () => game.cards.find((each) => each.id === id);
  return ask({
    title: "Edit the card",
    key: `card ${id}`,
    inputs: () => inputsFor(game, id),
    current: () => ({ ...card(), segments: card()?.clock?.segments }),
    onSubmit: (_, changes) => sendChanges(game, "PATCH", `dossier/${id}`, withClock(changes, card()?.clock?.filled)),
  });
}

// With a `passage`, the card answers its question, and the answer is told after it.
export function newCard(game, kind, passage) {
  let id;
  async function onSubmit(values) {
    id ??= (await game.do("POST", "dossier", withClock(values))).created_id;
    const text = values.text.trim() ? `${values.name}: ${values.text}`.slice(0, 10000) : values.name;
    if (passage) await game.do("POST", "notes", { text, follows: passage.seq, about: [id] });
  }
  return ask({
    title: "A new card",
    key: `new card ${passage?.seq ?? ""}`,
    lead: passage && h("p.pending", {}, passage.envision.question),
    inputs: () => inputsFor(game),
    current: { kind },
    onSubmit,
  });
}
