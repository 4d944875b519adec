// The form for a card of the dossier.

import { ask, choiceInput, textInput } from "./dialogs.js";
import { h, titled } from "./dom.js";

export const KINDS = ["thread", "person", "faction", "place", "clue", "thing"];

// A `card` with no id is a new one, as far as it is known.
export async function cardForm(game, card, question) {
  const others = (await game.request("GET", "/dossier")).items.filter(({ id }) => id !== card.id);
  const inputs = [
    textInput("name", "Name", 200, { required: true }),
    choiceInput(
      "kind",
      "Kind",
      KINDS.map((value) => ({ value, label: titled(value) })),
      { required: true },
    ),
    textInput("text", "What you know", 10000),
    { name: "segments", label: "Clock segments", type: "integer", min: 2, max: 12 },
    game.role === "owner" && { name: "secret", label: "Secret: only the owner sees it", type: "boolean" },
    others.length > 0 &&
      choiceInput(
        "links",
        "Linked to",
        others.map(({ id, name }) => ({ value: id, label: name })),
        { multiple: true },
      ),
  ].filter(Boolean);
  function onSubmit({ segments, ...fields }) {
    const clock = segments && { segments, filled: Math.min(card.clock?.filled ?? 0, segments) };
    const changes = { ...fields, ...(segments !== (card.clock?.segments ?? null) && { clock }) };
    return card.id ? game.do("PATCH", `/dossier/${card.id}`, changes) : game.do("POST", "/dossier", changes);
  }
  const current = { ...card, segments: card.clock?.segments };
  await ask({
    title: card.id ? "Edit the card" : "A new card",
    lead: question && h("p.pending", {}, question),
    inputs,
    current,
    onSubmit,
  });
}
