// This module defines the forms for a card of the dossier.

import { EVERYONE, findAudience } from "../drafts/audience.js";
import {
  makeCheckboxField,
  makeChoiceField,
  makeMultipleChoiceIfAny,
  makeOptionsFromSlugs,
  makeTextField,
  NAME_LENGTH,
  NARRATION_LENGTH,
} from "../drafts/fields.js";
import { makeDraft } from "../drafts/store.js";
import { h } from "../ui/dom.js";
import { clip } from "../ui/wording.js";
import { patchIfChanged } from "./commands.js";
import { watchPassage } from "./notes.js";

export const CARD_KINDS = ["thread", "person", "faction", "place", "clue", "thing"];
/** @type {Field} */
export const SEGMENTS = { name: "segments", label: "Clock segments", type: "integer", min: 2, max: 12 };

/** @type {(game: Game, values: Values, id?: number) => Field[]} */
function listFields(game, values, id) {
  const others = game.cards.filter((card) => card.id !== id);
  const fields = [
    makeTextField("name", "Name", NAME_LENGTH, { required: true }),
    makeChoiceField("kind", "Kind", makeOptionsFromSlugs(CARD_KINDS), { required: true }),
    makeTextField("text", "What you know", NARRATION_LENGTH),
  ];
  if (game.role === "owner") fields.push(makeCheckboxField("secret", "In secret"));
  fields.push(makeCheckboxField("pinned", "Pinned to the recap"), SEGMENTS);
  if (values.segments) fields.push({ name: "filled", label: "Filled", type: "integer", min: 0, max: values.segments });
  fields.push(...makeMultipleChoiceIfAny("links", "Linked to", others));
  return fields;
}

/**
 * Builds the request's body. The form's two numbers, `segments` and `filled`, are one `clock` in the API.
 * @type {(values: Values, sent: Values) => Values}
 */
function buildBody(values, sent) {
  const body = { ...sent };
  delete body.segments;
  delete body.filled;
  if (!("segments" in sent || "filled" in sent)) return body;
  if (!values.segments) return { ...body, clock: null };
  return { ...body, clock: { segments: values.segments, filled: values.filled ?? 0 } };
}

/** @type {(game: Game, values: Values) => Audience} */
export function findCardAudience(game, { secret }) {
  return secret ? findAudience(game, { secret }) : EVERYONE;
}

/** @type {(game: Game, target: {kind?: string | null, answers?: number}) => Promise<unknown>} */
export function openNewCard(game, target) {
  const values = game.composer.narration.secret ? { secret: true } : {};
  return game.forms.open("new card", target, values);
}

/** @param {Game} game */
export function defineCardForms(game) {
  game.forms.define("card", ({ id }) => {
    const findCard = () => game.cards.find((card) => card.id === id);
    if (!findCard()) return null;
    return {
      title: "Edit the card",
      isEdit: true,
      isOpen: () => Boolean(findCard()),
      fields: (values) => listFields(game, values, id),
      current: () => ({ ...findCard(), ...findCard()?.clock }),
      audience: (values) => findCardAudience(game, values),
      command: (values, changes) => patchIfChanged(`dossier/${id}`, buildBody(values, changes)),
    };
  });

  // A card that `answers` a passage's question is also added to the story, as a note after that passage.
  game.forms.define("new card", async ({ kind, answers }) => {
    /** @type {string | undefined} */
    let question;
    if (answers) {
      const findPassage = await watchPassage(game, answers);
      question = findPassage()?.envision?.question;
    }
    return {
      title: "A new card",
      above: question && [h("p.pending", {}, question), h("small", {}, "Your answer is also told after the roll.")],
      fields: (values) => listFields(game, values),
      current: () => ({ kind }),
      audience: (values) => findCardAudience(game, values),
      command: (values) => ({ method: "POST", path: "dossier", body: buildBody(values, values) }),
      onSent({ entry }, draft) {
        if (question) sendAnswerNote(game, answers, entry.created_id, draft);
      },
    };
  });
}

/** @type {(game: Game, follows: number, card: number, cardDraft: Draft) => void} */
function sendAnswerNote(game, follows, card, { id, values, isSecret }) {
  let text = values.name;
  if (values.text.trim()) text = clip(`${values.name}: ${values.text}`, NARRATION_LENGTH);
  const draft = { ...makeDraft("note", { follows }, "Your answer"), values: { text, about: [card] }, words: { text } };
  const command = { method: "POST", path: "notes", body: { text, follows, about: [card] } };
  // Two tabs may both learn that the card was saved. They use the same idempotency key, so the note is added once.
  game.outbox.send({ ...draft, isSecret }, command, `${id}-answer`);
}
