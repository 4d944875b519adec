// This module defines the forms that add words after a play, rewrite them, and file them under cards.

import {
  buildSecrecyBody,
  findAudience,
  isFiledInSecret,
  listFilingFields,
  listSecrecyFields,
  listWhisperFields,
} from "../drafts/audience.js";
import { makeCheckboxField, makeTextField, NARRATION_LENGTH } from "../drafts/fields.js";
import { h } from "../ui/dom.js";
import { clip } from "../ui/wording.js";

const WORDS = makeTextField("text", "In your own words", NARRATION_LENGTH, { required: true });
const AS_HEADING = makeCheckboxField("chapter", "It is the heading of a chapter, which begins here");

/**
 * Returns a function that gives the passage as it now stands, or nothing once it has left the story.
 * @type {(game: Game, seq: number) => Promise<() => Passage | undefined>}
 */
export async function watchPassage(game, seq) {
  const isEarlier = () => game.client.snapshot().hasEarlier && seq < game.client.passages[0].seq;
  const findLoaded = () => game.client.passages.find((passage) => passage.seq === seq);
  let opened = findLoaded();
  if (isEarlier()) {
    const page = await game.read(`passages?after=${seq - 1}&before=${seq + 1}`);
    opened = page.items[0];
  }
  return () => (isEarlier() ? opened : findLoaded());
}

/**
 * Returns a passage's own words, shaped like those after it.
 * @type {(passage: Passage) => Schemas["Afterword"]}
 */
export function readNarration({ seq, note, actor, about, secret, to, chapter }) {
  return { seq, text: note ?? "", actor, about, secret, to, chapter };
}

/**
 * Returns a new form's secrecy. If the narration box says "In secret", so does any new form that can.
 * @type {(game: Game) => Values}
 */
export function readStartingSecrecy(game) {
  const { secret, to } = game.composer.narration;
  return secret ? { secret, to } : {};
}

/** @type {(game: Game, passage: Passage) => Promise<unknown>} */
export function addWordsAfter(game, passage) {
  const values = passage.secret ? {} : readStartingSecrecy(game);
  return game.forms.open("note", { follows: passage.seq }, values);
}

/** @param {Game} game */
export function defineNoteForms(game) {
  game.forms.define("note", ({ follows }) => (follows ? makeReplyForm(game, follows) : makeNoteForm(game)));
  game.forms.define("rewrite", ({ passage, seq }) => makeRewriteForm(game, passage, seq));
  game.forms.define("filing", ({ seq }) => makeFilingForm(game, seq));
}

/** @type {(game: Game) => FormDefinition} */
function makeNoteForm(game) {
  return {
    title: "A note",
    fields: (values) => [WORDS, ...listSecrecyFields(game, values), ...listFilingFields(game)],
    audience: (values) => findAudience(game, values),
    command: (values) => ({ method: "POST", path: "notes", body: { text: values.text, ...buildSecrecyBody(values) } }),
  };
}

/** @type {(game: Game, follows: number) => Promise<FormDefinition | null>} */
async function makeReplyForm(game, follows) {
  const findPassage = await watchPassage(game, follows);
  const opened = findPassage();
  if (!opened) return null;
  const getPassage = () => findPassage() ?? opened;
  const isUnderSecretCard = () => isFiledInSecret(game, getPassage().about);
  const isWhisper = () => getPassage().secret && !isUnderSecretCard();
  const listReaderIds = () => [getPassage().actor.id, ...getPassage().to];

  /**
   * Adds the reply's secrecy to its values. A reply to a secret is secret too, and can go only to those who see that
   * one.
   * @param {Values} values
   */
  function findSecrecy(values) {
    if (!isWhisper()) return values;
    return { ...values, secret: true, to: values.to ?? [] };
  }

  let title = "What came next?";
  if (opened.envision && opened.after.length === 0) title = opened.envision.question;
  return {
    title,
    above: h("small", {}, `After: ${clip(opened.summary ?? opened.note ?? "", 140)}`),
    isOpen: () => Boolean(findPassage()),
    fields(values) {
      if (isUnderSecretCard()) return [WORDS, ...listFilingFields(game)];
      const secrecy = isWhisper() ? listWhisperFields(game, listReaderIds()) : listSecrecyFields(game, values);
      return [WORDS, AS_HEADING, ...secrecy, ...listFilingFields(game)];
    },
    current: () => (isWhisper() ? { to: listReaderIds() } : {}),
    audience(values) {
      const about = [...getPassage().about, ...(values.about ?? [])];
      return findAudience(game, { ...findSecrecy(values), about });
    },
    command(values) {
      /** @type {Values} */
      const body = { text: values.text, follows, ...buildSecrecyBody(findSecrecy(values)) };
      if (values.chapter) body.chapter = true;
      return { method: "POST", path: "notes", body };
    },
  };
}

/** @type {(filed: number[], values: Values, changes: Values) => Values} */
function buildRefilingBody(filed, values, changes) {
  if (!("about" in changes)) return {};
  const unfile = filed.filter((card) => !values.about.includes(card));
  if (unfile.length === 0) return { about: values.about };
  return { about: values.about, unfile };
}

/**
 * Says who would see the rewritten words. A rewrite never makes a secret public.
 * @type {(game: Game, words: Schemas["Afterword"], values: Values) => Audience}
 */
function findRewriteAudience(game, words, values) {
  return findAudience(game, { secret: words.secret, to: words.to, about: values.about });
}

/** @type {(game: Game, passageSeq: number, seq: number) => Promise<FormDefinition | null>} */
async function makeRewriteForm(game, passageSeq, seq) {
  const findPassage = await watchPassage(game, passageSeq);
  function findWords() {
    const passage = findPassage();
    if (!passage) return undefined;
    const allWords = [readNarration(passage), ...passage.after];
    return allWords.find((words) => words.seq === seq && words.text);
  }
  const opened = findWords();
  if (!opened) return null;
  const getWords = () => findWords() ?? opened;
  const listFiled = () => getWords().about.filter((id) => game.cards.some((card) => card.id === id));
  return {
    title: "Rewrite it",
    isEdit: true,
    isOpen: () => Boolean(findWords()),
    fields: () => [WORDS, ...listFilingFields(game)],
    current: getWords,
    audience: (values) => findRewriteAudience(game, getWords(), values),
    command(values, changes) {
      const body = buildRefilingBody(listFiled(), values, changes);
      if ("text" in changes) body.text = values.text;
      if (Object.keys(body).length === 0) return null;
      return { method: "PUT", path: `notes/${seq}`, body };
    },
  };
}

/** @type {(game: Game, seq: number) => Promise<FormDefinition | null>} */
async function makeFilingForm(game, seq) {
  const findPassage = await watchPassage(game, seq);
  const opened = findPassage();
  if (!opened) return null;
  const getPassage = () => findPassage() ?? opened;
  const listFiled = () => getPassage().about.filter((id) => game.cards.some((card) => card.id === id));
  return {
    title: "File it under a card",
    isEdit: true,
    isOpen: () => Boolean(findPassage()),
    fields: () => listFilingFields(game),
    current: getPassage,
    audience(values) {
      const isSecret = isFiledInSecret(game, values.about);
      return { isSecret, text: isSecret ? "A secret card hides the words that are told with this play." : "" };
    },
    command(values, changes) {
      if (!("about" in changes)) return null;
      return { method: "PUT", path: `notes/${seq}`, body: buildRefilingBody(listFiled(), values, changes) };
    },
  };
}
