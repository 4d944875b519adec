// The composer is the narration box. Its words go as a note, or with the next move, and it is the one place that says
// who sees either.

import { fill, h, redraw } from "../ui/dom.js";
import { Complaint, catchAndShowErrors, clearErrors } from "../ui/messages.js";
import { drawButton } from "../ui/presses.js";
import { formatCount } from "../ui/wording.js";
import { buildSecrecyBody, findAudience, listFilingFields, listSecrecyFields } from "./audience.js";
import { drawChangedNotice } from "./changed.js";
import { Controls, describeExcess } from "./controls.js";
import { Editor } from "./editor.js";
import { makeTextField, NARRATION_LENGTH } from "./fields.js";
import { makeDraft } from "./store.js";

export const NARRATION_FORM = "narration";
const TITLE = "Your words";
const ANSWER_FIRST = "Something has changed since you began this. Say first whether to keep your changes.";
const NOTE_FIELD = makeTextField("note", "Tell it in your own words, with your next move", NARRATION_LENGTH, {
  placeholder: "What happens?",
});

export class Composer {
  #game;
  #editor;
  #controls = new Controls((values) => this.#editByHand(values));
  #notice = h("div.notices");
  #words = h("div.words");
  #secretCheckbox = h("div");
  #audience = h("summary");
  #choices = h("div.choices");
  #fold = h("details.who", {}, this.#audience, this.#choices);
  #keepButton = drawButton("", () => this.#sendNote({}));
  #doneButton = drawButton("Done", () => {
    this.#fold.open = false;
    this.focus();
  });
  /** Undo and redo go here. */
  corner = h("div.row.corner");

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#editor = this.#makeEditor(this.#recallDraft());
    const chapterButton = drawButton("Make it a chapter", () => this.#sendNote({ chapter: true }));
    this.element = h(
      "section.composer",
      { hidden: game.role === "spectator", "aria-label": TITLE },
      this.#notice,
      this.#words,
      h("div.row.secrecy", {}, this.#secretCheckbox, this.#fold),
      h("div.row.noting", {}, this.#keepButton, chapterButton),
      this.corner,
    );
    this.#fold.ontoggle = catchAndShowErrors(async () => {
      if (this.#fold.open) await game.loadSeats();
    });
    for (const type of ["pointerdown", "keydown", "focusin"]) {
      addEventListener(type, (event) => this.#closeFoldAfter(event), { signal: game.signal });
    }
  }

  get draft() {
    return this.#editor.draft;
  }

  /** @returns {Narration} */
  get narration() {
    const { note, secret, to = [], about = [] } = this.#editor.values;
    return { note, secret, to, about };
  }

  get hasWords() {
    return Boolean(this.narration.note.trim());
  }

  followGame() {
    if (this.#game.drafts.isTaken(this.draft)) this.clear();
    this.#editor.followGame();
    this.#draw();
  }

  /** Throws unless what the box holds can be sent as it stands. */
  requireReady() {
    if (this.draft.changedSince.length > 0) throw new Complaint(ANSWER_FIRST);
    const excess = describeExcess(NOTE_FIELD, this.narration.note);
    if (excess) throw new Complaint(`Your words are too long to send. ${excess}`);
  }

  /** Begins a new draft. The secrecy stays, since whoever types on is most likely still whispering. */
  clear() {
    const { secret, to } = this.narration;
    this.#editor = this.#makeEditor({ ...makeDraft(NARRATION_FORM, {}, TITLE), values: { secret, to } });
    this.#remember();
    this.#draw();
  }

  /**
   * Puts a draft in the box. Any words that the box held before stay in the list of unsent drafts.
   * @param {Draft} draft
   */
  loadDraft(draft) {
    this.#editor = this.#makeEditor(draft);
    this.#edit({});
  }

  /**
   * Moves the narration of a move's draft back to the box, and its secrecy with it.
   * @param {Draft} draft
   */
  restoreNarrationFrom(draft) {
    const { narration, isSecret, sent, copyOf } = draft;
    if (!narration) return;
    if (narration.note.trim()) {
      this.loadDraft({ ...makeDraft(NARRATION_FORM, {}, TITLE), values: { ...narration }, isSecret, sent, copyOf });
      draft.narration = { ...narration, note: "" };
      return;
    }
    // The box may hold other words, which must not reach anyone new.
    const own = this.narration;
    const isWhispering = own.secret && this.hasWords;
    const to = isWhispering ? own.to.filter((seat) => narration.to.includes(seat)) : narration.to;
    if (narration.secret) this.#editor.set({ secret: true, to });
    const cardIds = new Set([...own.about, ...narration.about]);
    this.#edit({ about: [...cardIds] });
  }

  focus() {
    this.#controls.findBox("note")?.focus();
  }

  /** @param {Draft} draft */
  #makeEditor(draft) {
    const game = this.#game;
    /** @type {Questions} */
    const questions = {
      title: TITLE,
      fields: (values) => [NOTE_FIELD, ...listSecrecyFields(game, values), ...listFilingFields(game)],
      audience: (values) => findAudience(game, values),
    };
    return new Editor(questions, draft);
  }

  /** Each tab has a box of its own, which outlasts a reload. */
  #recallDraft() {
    const { id, values = {} } = JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "{}");
    const stored = this.#game.drafts.find(id);
    if (stored && !stored.isWaiting) return stored;
    return { ...makeDraft(NARRATION_FORM, {}, TITLE), values };
  }

  #remember() {
    const { secret, to, about } = this.narration;
    sessionStorage.setItem(this.#storageKey, JSON.stringify({ id: this.draft.id, values: { secret, to, about } }));
  }

  get #storageKey() {
    return `devils-dice/box/${this.#game.seat.key}`;
  }

  /** @param {Values} values */
  #editByHand(values) {
    const wasTooLong = Boolean(describeExcess(NOTE_FIELD, this.narration.note));
    if (wasTooLong) clearErrors();
    this.#edit(values, { isByHand: true });
  }

  /** @param {Values} values */
  #edit(values, { isByHand = false } = {}) {
    this.#editor.set(values);
    if (!this.hasWords) this.draft.sent = undefined;
    this.#remember();
    this.#draw();
    this.#game.forms.followComposer({ isByHand });
    this.#game.drafts.keep(this.draft);
    if (values.secret) catchAndShowErrors(() => this.#offerSeats())();
  }

  async #offerSeats() {
    await this.#game.loadSeats();
    const isCheckboxFocused = this.#secretCheckbox.contains(document.activeElement);
    if (isCheckboxFocused && "to" in this.#editor.values) this.#fold.open = true;
  }

  /** @param {Event} event */
  #closeFoldAfter(event) {
    const isInside = event.target instanceof Node && this.#fold.contains(event.target);
    const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
    const isKey = event instanceof KeyboardEvent;
    const hasMovedAway = !isInside && !isKey;
    if (isEscape || hasMovedAway) this.#fold.open = false;
  }

  /** @param {{chapter?: boolean}} more */
  #sendNote(more) {
    if (!this.hasWords) return this.focus();
    this.requireReady();
    const { draft, narration } = this;
    const body = { text: narration.note, ...buildSecrecyBody(narration), ...more };
    this.clear();
    this.#game.outbox.send(draft, { method: "POST", path: "notes", body });
    this.#game.forms.followComposer({ isByHand: false });
  }

  #draw() {
    const { fields, values } = this.#editor;
    const [words, tick, ...choices] = fields.map((field) => this.#controls.show(field, values[field.name]));
    const { secret, about } = this.narration;
    const audience = findAudience(this.#game, values);
    const filing = about.length > 0 ? ` Filed under ${formatCount(about.length, "card")}.` : "";
    const hint = h("small", {}, "Tick In secret to whisper. Once the Board has cards, words can be filed under them.");
    fill(this.#words, words);
    fill(this.#secretCheckbox, tick);
    fill(this.#choices, h("p", {}, audience.text), choices.length > 0 ? choices : hint, this.#doneButton);
    const notice = drawChangedNotice(this.#editor, () => this.#edit({}));
    redraw(this.#notice, notice);
    this.#audience.textContent = audience.text + filing;
    this.#keepButton.textContent = secret ? "Whisper it" : "Keep as a note";
    this.element.classList.toggle("secret", audience.isSecret);
  }
}
