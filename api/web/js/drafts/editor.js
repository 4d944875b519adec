// An editor holds a draft while its form is open: what is typed, what it was begun from, and what has changed since.
// It touches neither the page nor the storage.

/** These markers appear in `changedSince`, beside the names of fields. */
export const AUDIENCE = "(audience)";
export const SITUATION = "(situation)";

/** @param {Values[string]} value */
export function isEmpty(value) {
  return value == null || value === "" || value.length === 0;
}

/** @type {(a: Values[string], b: Values[string]) => boolean} */
function isSame(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((each) => b.includes(each));
  return a === b;
}

/**
 * Returns the value as its control can show it.
 * @type {(field: Field, value: Values[string]) => Values[string]}
 */
function fitToField(field, value) {
  const offered = field.options?.map((option) => option.value) ?? [];
  if (field.multiple) return offered.filter((each) => [value].flat().includes(each));
  if (field.type === "choice") return offered.includes(value) ? value : null;
  if (field.type === "boolean") return Boolean(value);
  if (field.type === "text") {
    if (Array.isArray(value)) return value.join("\n");
    return value ?? "";
  }
  return value ?? null;
}

export class Editor {
  /** @type {Field[]} */
  fields = [];

  /**
   * @param {Questions} questions
   * @param {Draft} draft It is new, or is being taken up again.
   */
  constructor(questions, draft) {
    this.questions = questions;
    this.draft = draft;
    this.followGame();
  }

  /**
   * These are the values of the fields that are on screen, and no others.
   * @returns {Values}
   */
  get values() {
    return Object.fromEntries(this.fields.map(({ name }) => [name, this.draft.values[name]]));
  }

  /** @returns {Values} */
  get changes() {
    const changed = Object.entries(this.values).filter(([name, value]) => !isSame(value, this.draft.base[name]));
    return Object.fromEntries(changed);
  }

  /**
   * Stores the values that the person has set.
   * @param {Values} values
   */
  set(values) {
    Object.assign(this.draft.values, values);
    this.#updateFields();
    this.#summarise();
  }

  /** Updates the fields that were left alone, and notes anything that affects the person's changes, to ask about it. */
  followGame() {
    const { draft } = this;
    const wasSecret = draft.isSecret;
    const hasChanges = Object.keys(draft.values).some((name) => !isSame(draft.values[name], draft.base[name]));
    const oldSituation = draft.situation;
    const changed = this.#updateFields();
    this.#summarise();
    draft.situation = this.questions.situation?.() ?? "";

    const toAsk = hasChanges ? changed : [];
    if (wasSecret && !draft.isSecret && Object.keys(draft.words).length > 0) toAsk.push(AUDIENCE);
    if (oldSituation && oldSituation !== draft.situation) toAsk.push(SITUATION);
    draft.changedSince = [...new Set([...draft.changedSince, ...toAsk])];
  }

  /** Keeps the draft as it is, once the person has seen what changed. */
  keepChanges() {
    this.draft.changedSince = [];
    this.draft.words = {};
    this.#summarise();
  }

  discardChanges() {
    Object.assign(this.draft, { values: {}, base: {}, words: {}, changedSince: [], sent: undefined });
    this.set({});
  }

  /** Reads the fields and their present values again. Returns the names of those that are not as they were. */
  #updateFields() {
    const { values, base, words } = this.draft;
    const current = this.questions.current?.() ?? {};
    this.fields = this.questions.fields({ ...current, ...values });
    const changed = Object.keys(words).filter((name) => !this.fields.some((field) => field.name === name));

    for (const field of this.fields) {
      const { name } = field;
      const present = fitToField(field, current[name] ?? field.default);
      if (!(name in values)) {
        const needsChoice = field.required && field.type === "choice" && !field.multiple;
        if (needsChoice) values[name] = present ?? field.options?.[0]?.value;
        else values[name] = present;
      } else if (name in base && !isSame(present, base[name])) {
        changed.push(name);
        const wouldPublish = name === "secret" && !present && Object.keys(words).length > 0;
        if (isSame(values[name], base[name]) && !wouldPublish) values[name] = present;
      }
      base[name] = present;

      // What was chosen may be gone. It never slides to a neighbour, and a required choice is simply asked again.
      const shown = fitToField(field, values[name]);
      const isOptionalChoice = field.type === "choice" && !field.required;
      if (isOptionalChoice && values[name] != null && !isSame(shown, values[name])) changed.push(name);
      values[name] = shown;
    }
    return changed;
  }

  #summarise() {
    const { draft } = this;
    const isOnScreen = (/** @type {string} */ name) => this.fields.some((field) => field.name === name);
    // Words whose field has gone are held until the person has been asked about them.
    const stranded = Object.entries(draft.words).filter(([name]) => !isOnScreen(name));
    const changes = this.changes;
    const typed = this.fields.filter(({ name, type }) => type === "text" && changes[name]?.trim());
    const typedWords = typed.map(({ name }) => [name, changes[name]]);
    draft.words = Object.fromEntries([...typedWords, ...stranded]);
    draft.isSecret = this.questions.audience?.(this.values).isSecret ?? false;
  }
}
