// Every form is shown by this view. It draws an editor, and hands each input back to it.

import { openDialog } from "../ui/dialogs.js";
import { fill, h, keepFocusStill, redraw } from "../ui/dom.js";
import { makeAbortError } from "../ui/messages.js";
import { drawButton, drawQuietButton, guardPress } from "../ui/presses.js";
import { describeValue, drawChangedNotice } from "./changed.js";
import { Controls, describeExcess } from "./controls.js";
import { Editor, isEmpty } from "./editor.js";
import { makeDraft } from "./store.js";

export class FormView {
  #editor;
  #onEdit;
  #controls = new Controls((values) => this.#edit(values));
  #notice = h("div.notices");
  #usualFields = h("div.fields");
  #advancedFields = h("div.fields");
  #moreSummary = h("summary");
  #more = h("details", {}, this.#moreSummary, this.#advancedFields);
  #audience = h("p.audience");
  #submitButton;
  #isRestored;

  /**
   * @param {Editor} editor
   * @param {{onEdit: () => void, onSubmit: () => unknown, onBack: () => void}} handlers
   */
  constructor(editor, { onEdit, onSubmit, onBack }) {
    const { title, heading, above, below, lastWord, submit = "Save" } = editor.questions;
    this.#editor = editor;
    this.#onEdit = onEdit;
    this.#submitButton = h("button.primary", {}, submit);
    this.#isRestored = Boolean(editor.draft.holder);
    const onsubmit = guardPress(() => {
      if (editor.draft.changedSince.length === 0) return onSubmit();
      this.#notice.scrollIntoView({ block: "start" });
      this.#notice.querySelector("button")?.focus();
    });
    /** @param {KeyboardEvent} event */
    function onkeydown(event) {
      if (event.key !== "Escape") return;
      event.preventDefault();
      onBack();
    }
    this.element = h(
      "form.form",
      { onsubmit, onkeydown, "aria-label": title },
      h("h3", {}, heading ?? title),
      this.#notice,
      above,
      this.#usualFields,
      this.#more,
      this.#audience,
      below,
      h("div.row.buttons", {}, lastWord, this.#submitButton, drawButton("Back", onBack)),
    );
    this.element.addEventListener("invalid", ({ target }) => reveal(/** @type {HTMLElement} */ (target)), true);
    this.draw();
    const hasFoldedChanges = editor.fields.some(({ name, advanced }) => advanced && name in editor.changes);
    this.#more.open = this.#isRestored && hasFoldedChanges;
  }

  draw() {
    const editor = this.#editor;
    const { fields, values, questions } = editor;
    const usual = fields.filter((field) => !field.advanced);
    const advancedFields = fields.filter((field) => field.advanced);
    const show = (/** @type {Field} */ field) => this.#controls.show(field, values[field.name]);
    fill(this.#usualFields, usual.map(show));
    fill(this.#advancedFields, advancedFields.map(show));
    this.#more.hidden = advancedFields.length === 0;
    this.#moreSummary.textContent = this.#describeMore(advancedFields);
    const notice = drawChangedNotice(editor, () => this.#edit({})) ?? this.#drawRestoredNotice();
    keepFocusStill(() => redraw(this.#notice, notice));

    const audience = questions.audience?.(values);
    this.#audience.textContent = audience?.text ?? "";
    this.element.classList.toggle("secret", Boolean(audience?.isSecret));
    this.#validate();
    questions.onChange?.(values);
  }

  /**
   * Moves the focus to the named field, or else to the first.
   * @param {string} [name]
   */
  focus(name) {
    const box = this.#controls.findBox(name ?? this.#editor.fields[0]?.name ?? "");
    if (box && name) {
      reveal(box);
      return;
    }
    const target = box ?? this.#submitButton;
    target.focus({ preventScroll: true });
  }

  /** @param {Values} values */
  #edit(values) {
    this.#editor.set(values);
    this.draw();
    this.#onEdit();
  }

  #drawRestoredNotice() {
    if (!this.#isRestored || Object.keys(this.#editor.draft.words).length === 0) return null;
    const discard = () => {
      this.#isRestored = false;
      this.#editor.discardChanges();
      this.#edit({});
    };
    return h("p.chip", {}, "This is your unsent draft. ", drawQuietButton("Discard it", discard));
  }

  /**
   * Returns the label of the "More" fold, which names whatever would be sent from the fields inside it.
   * @param {Field[]} advancedFields
   */
  #describeMore(advancedFields) {
    const { values, changes, questions } = this.#editor;
    const sent = advancedFields.filter(({ name }) => {
      const isSet = Boolean(values[name]) && !isEmpty(values[name]);
      return name in changes || (isSet && !questions.isEdit);
    });
    const named = sent.map((field) => {
      const value = values[field.name];
      if (value === true || field.type === "text") return field.label;
      return `${field.label} ${describeValue(field, value)}`;
    });
    return named.length > 0 ? `More: ${named.join("; ")}` : "More";
  }

  #validate() {
    const { fields, values, questions } = this.#editor;
    for (const field of fields) {
      const needsTick = field.multiple && field.required && isEmpty(values[field.name]);
      const complaint = needsTick ? "Tick at least one." : describeExcess(field, values[field.name]);
      this.#controls.findBox(field.name)?.setCustomValidity(complaint);
    }
    const fault = questions.check?.(values);
    if (fault) {
      const [name, complaint] = fault;
      this.#controls.findBox(name)?.setCustomValidity(complaint);
    }
  }
}

/** @param {HTMLElement} box */
function reveal(box) {
  box.closest("details")?.setAttribute("open", "");
  box.focus();
}

/**
 * Asks for numbers or ticks that are used at once, and so need no draft. Backing out stops whatever was waiting.
 * @type {(questions: Questions) => Promise<Values>}
 */
export function ask(questions) {
  return new Promise((resolve, reject) => {
    const editor = new Editor(questions, makeDraft(null, {}, questions.title));
    function onSubmit() {
      resolve(editor.values);
      close();
    }
    const view = new FormView(editor, { onEdit() {}, onSubmit, onBack: () => close() });
    const close = openDialog(questions.title, view.element, () => reject(makeAbortError()));
  });
}
