// This module erases words for good. The server says first what would go, and where the same words would remain.

import { nameOwner } from "../drafts/audience.js";
import { makeCheckboxField } from "../drafts/fields.js";
import { ask } from "../drafts/form-view.js";
import { showDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { catchAndShowErrors } from "../ui/messages.js";
import { drawQuietButton } from "../ui/presses.js";
import { clip, formatCount, joinWithAnd } from "../ui/wording.js";

const PREVIEWED_CHARACTERS = 60;
const MAX_TEXTS = 50;
const MAX_OFFERS = 20;
const STAYS =
  "It cannot be undone. The dice stay, and so does what came of them. Exports and copies that people already have " +
  "are not touched.";

/**
 * A remnant is a place where the same words would remain.
 * @typedef {{label: string, isAllowed: boolean, body: Values}} Remnant
 */

/** @type {(game: Game, label: string, body: Values, description?: string) => HTMLElement} */
export function drawEraseButton(game, label, body, description = label) {
  return drawQuietButton(label, () => erase(game, body), { "aria-label": description });
}

/** @type {(game: Game, stillIn: Schemas["StillIn"]) => Promise<Remnant[]>} */
async function describeRemnants(game, stillIn) {
  const cards = game.cards
    .filter(({ id }) => stillIn.cards.includes(id))
    .slice(0, MAX_OFFERS)
    .map(({ id, name }) => ({ label: `the card “${name}”`, isAllowed: game.role === "owner", body: { card: id } }));
  const seqs = stillIn.entries.slice(0, MAX_OFFERS);
  const entries = await Promise.all(seqs.map((seq) => game.read(`log/${seq}`)));
  const inEntries = entries.map(({ seq, actor, summary, secret }) => {
    const author = game.isMe(actor) ? "you" : (actor.label ?? "someone else");
    const label = `“${clip(secret?.summary ?? summary, 120)}”, by ${author}`;
    return { label, isAllowed: game.mayChangeWordsOf(actor), body: { entries: [seq] } };
  });
  return [...cards, ...inEntries];
}

/** @type {(game: Game, preview: Schemas["ErasurePreview"]) => Child} */
function describeLoss(game, { texts, entries, cards }) {
  const quoted = texts.slice(0, MAX_TEXTS).map((text) => {
    const mayGoOn = [...text].length >= PREVIEWED_CHARACTERS;
    return h("li.narration", {}, text, mayGoOn && "…");
  });
  const cardNames = game.cards.filter(({ id }) => cards.includes(id)).map(({ name }) => `“${name}”`);
  return [
    h("p", {}, `This erases words from ${formatCount(entries.length, "entry", "entries")} of the log, for everyone.`),
    texts.length > 0 && h("ul.going", { tabindex: 0, "aria-label": "What goes" }, quoted),
    texts.length > MAX_TEXTS && h("p", {}, `And ${formatCount(texts.length - MAX_TEXTS, "more text")}.`),
    cardNames.length > 0 && h("p", {}, `These leave the board: ${joinWithAnd(cardNames)}.`),
  ];
}

/** @type {(game: Game, body: Values) => Promise<void>} */
export async function erase(game, body) {
  const preview = /** @type {Schemas["ErasurePreview"]} */ (await game.preview("erase?dry_run=true", body));
  // A preview leaves out one's own words on a card that has become secret, and a seat's label.
  if (!body.actor && preview.entries.length + preview.cards.length + preview.texts.length === 0) {
    await showDialog("Nothing to erase", "There are no words here that you can erase.");
    return;
  }
  const remnants = await describeRemnants(game, preview.still_in);
  const offered = remnants.filter(({ isAllowed }) => isAllowed);
  const others = remnants.filter(({ isAllowed }) => !isAllowed).map(({ label }) => label);
  const unlisted = preview.still_in.entries.length + preview.still_in.cards.length - remnants.length;
  const ticks = await ask({
    title: "Erase for good?",
    submit: "Erase it",
    above: [describeLoss(game, preview), remnants.length > 0 && h("p.warning", {}, "The same words stand elsewhere.")],
    fields: () => offered.map(({ label }, place) => makeCheckboxField(`also ${place}`, `Then also erase ${label}`)),
    below: [
      others.length > 0 && h("p", {}, `They stay in ${joinWithAnd(others)}. Ask ${nameOwner(game)} to erase those.`),
      unlisted > 0 &&
        h("p", {}, `They also stay in ${formatCount(unlisted, "other place")}. Search the story for them.`),
      h("small", {}, STAYS),
    ],
  });
  const further = offered.filter((_, place) => ticks[`also ${place}`]).map((remnant) => remnant.body);
  const answer = game.outbox.sendNow("Erase words", { method: "POST", path: "erase", body, isGuarded: true });
  answer.then(
    catchAndShowErrors(async (isErased) => {
      if (isErased) await eraseFurther(game, further);
    }),
  );
}

/**
 * Erases the other places that were ticked. Each loses more than the same words, so each has its own preview.
 * @type {(game: Game, bodies: Values[]) => Promise<void>}
 */
async function eraseFurther(game, bodies) {
  const entries = bodies.flatMap((body) => body.entries ?? []);
  const erasures = bodies.filter((body) => body.card);
  if (entries.length > 0) erasures.unshift({ entries });
  for (const body of erasures) {
    await erase(game, body);
    await game.outbox.waitUntilEmpty();
  }
}
