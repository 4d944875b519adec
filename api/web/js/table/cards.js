// The forms for a card of the dossier.

import { EVERYONE, findAudience } from "../drafts/audience.js";
import {
  choiceField,
  NAME_LENGTH,
  NARRATION_LENGTH,
  optionsForSlugs,
  pickFieldIfAny,
  textField,
  tickField,
} from "../drafts/fields.js";
import { newDraft } from "../drafts/store.js";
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
  /** @type {Field} */
  const filled = { name: "filled", label: "Filled", type: "integer", min: 0, max: values.segments };
  return [
    textField("name", "Name", NAME_LENGTH, { required: true }),
    choiceField("kind", "Kind", optionsForSlugs(CARD_KINDS), { required: true }),
    textField("text", "What you know", NARRATION_LENGTH),
    ...(game.role === "owner" ? [tickField("secret", "In secret")] : []),
    SEGMENTS,
    ...(values.segments ? [filled] : []),
    ...pickFieldIfAny("links", "Linked to", others),
  ];
}

/** @type {(values: Values, sent: Values) => Values} The form's two numbers are one clock to the API. */
function buildBody(values, sent) {
  const { segments: _segments, filled: _filled, ...body } = sent;
  if (!("segments" in sent || "filled" in sent)) return body;
  const clock = values.segments ? { segments: values.segments, filled: values.filled ?? 0 } : null;
  return { ...body, clock };
}

/** @type {(game: Game, values: Values) => Audience} */
export function findCardAudience(game, { secret }) {
  return secret ? findAudience(game, { secret }) : EVERYONE;
}

/** @type {(game: Game, target: {kind?: string | null, answers?: number}) => Promise<unknown>} */
export function openNewCard(game, target) {
  return game.forms.open("new card", target, game.composer.narration.secret ? { secret: true } : {});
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

  // A card that `answers` a passage's question is also told after that passage.
  game.forms.define("new card", async ({ kind, answers }) => {
    const question = answers && (await watchPassage(game, answers))()?.envision?.question;
    return {
      title: "A new card",
      above: question && [h("p.pending", {}, question), h("small", {}, "Your answer is also told after the roll.")],
      fields: (values) => listFields(game, values),
      current: () => ({ kind }),
      audience: (values) => findCardAudience(game, values),
      command: (values) => ({ method: "POST", path: "dossier", body: buildBody(values, values) }),
      onSent: ({ entry }, draft) => question && tellAnswer(game, answers, entry.created_id, draft),
    };
  });
}

/** @type {(game: Game, follows: number, card: number, cardDraft: Draft) => void} */
function tellAnswer(game, follows, card, { id, values, isSecret }) {
  const text = values.text.trim() ? clip(`${values.name}: ${values.text}`, NARRATION_LENGTH) : values.name;
  const draft = { ...newDraft("note", { follows }, "Your answer"), values: { text, about: [card] }, words: { text } };
  const command = { method: "POST", path: "notes", body: { text, follows, about: [card] } };
  // Two tabs may both learn that the card has landed, and with one key they tell it once.
  game.outbox.send({ ...draft, isSecret }, command, `${id}-answer`);
}
