// This class holds a game's forms. Each is defined once under a name, so that a draft can be opened from storage alone.
// It opens forms, keeps their drafts, sends them, and reopens those whose command did not go through.

import { Refusal } from "../../../client.js";
import { openDialog } from "../ui/dialogs.js";
import { isTextBox } from "../ui/dom.js";
import { announce, Complaint, describeError, MOVED_ON, showError } from "../ui/messages.js";
import { EVERYONE } from "./audience.js";
import { NARRATION_FORM } from "./composer.js";
import { Editor } from "./editor.js";
import { FormView } from "./form-view.js";
import { addNarration, describeMoveAudience, readSecrecy } from "./narrated.js";
import { listWords, makeDraft } from "./store.js";

const ALREADY_SENT = "An earlier try of this had gone through after all, and is in the story.";

/**
 * @typedef {object} OpenForm
 * @property {FormDefinition} definition
 * @property {Editor} editor
 * @property {FormView} view
 * @property {() => void} close
 * @property {Promise<void>} closed
 */

export class Forms {
  #game;
  /** @type {Map<string, FormMaker>} */
  #makers = new Map();
  /** @type {Set<OpenForm>} */
  #open = new Set();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @type {(name: string, make: FormMaker) => void} */
  define(name, make) {
    this.#makers.set(name, make);
  }

  /** @param {Draft} draft */
  isShowing(draft) {
    return draft.id === this.#game.composer.draft.id || Boolean(this.#findOpen(draft));
  }

  /**
   * Opens a form on its latest unsent draft, or else on a new one that starts with `values`. Resolves once it shows.
   * @type {(name: string, target?: Values, values?: Values) => Promise<OpenForm | undefined>}
   */
  async open(name, target = {}, values = {}) {
    const isThisForm = (/** @type {Draft} */ draft) =>
      draft.form === name && JSON.stringify(draft.target) === JSON.stringify(target) && !draft.isWaiting;
    const unsent = this.#game.drafts.list().findLast(isThisForm);
    return this.resume(unsent ?? { ...makeDraft(name, target, ""), values });
  }

  /**
   * Opens a draft's form. Resolves to nothing if that form cannot be opened now.
   * @type {(draft: Draft) => Promise<OpenForm | undefined>}
   */
  async resume(draft) {
    const definition = await this.#makeDefinition(draft);
    if (!definition) return undefined;
    return this.#findOpen(draft) ?? this.#show(definition, draft);
  }

  /**
   * Plays a move that has nothing to fill in, or whose button holds its `values`.
   * @type {(name: string, target?: Values, values?: Values) => Promise<void>}
   */
  async playAtOnce(name, target = {}, values = {}) {
    const draft = { ...makeDraft(name, target, ""), values };
    const definition = await this.#makeDefinition(draft);
    if (definition) await this.#submit(definition, this.#makeEditor(definition, draft));
  }

  followGame() {
    for (const form of [...this.#open]) {
      if (this.#game.drafts.isTaken(form.editor.draft)) {
        form.close();
      } else if (form.definition.isOpen?.() === false) {
        this.#withdraw(form);
      } else {
        form.editor.followGame();
        form.view.draw();
      }
    }
  }

  /**
   * Closes a form that can no longer be sent. A move stays open while it is being typed in, so no keystroke is lost.
   * @param {OpenForm} form
   */
  #withdraw({ definition, editor, view, close }) {
    if (listWords(editor.draft).length === 0) return close();
    const isInUse = definition.move && isTyping() && view.element.contains(document.activeElement);
    if (!isInUse) close();
    showError(`The game has moved on, so “${definition.title}” cannot be sent now. Your words are kept as a draft.`);
  }

  /**
   * The narration box has changed, and its secrecy is part of an open move's draft. Unless the person took that secrecy
   * off by hand, the move asks before it does without it.
   * @param {{isByHand: boolean}} change
   */
  followComposer({ isByHand }) {
    for (const { definition, editor, view } of this.#open) {
      if (!definition.move) continue;
      if (isByHand) editor.set({});
      else editor.followGame();
      view.draw();
      this.#keep(definition, editor);
    }
  }

  /**
   * Gives a draft back to its form, unless that would get in the way of what the person is doing. Otherwise it stays
   * in the list of unsent words.
   * @type {(draft: Draft, error: unknown) => Promise<void>}
   */
  async returnToForm(draft, error) {
    const { composer, drafts } = this.#game;
    const definition = await this.#makeDefinition(draft);
    const hasFields = Boolean(definition?.fields(draft.values).length) && !draft.target.isAtOnce;
    const needsBox = draft.form === NARRATION_FORM || Boolean(draft.narration?.note.trim());
    const isBoxInUse = needsBox && composer.hasWords;
    const wouldInterrupt = hasFields && (this.#open.size > 0 || isTyping());
    const isInTheWay = isBoxInUse || wouldInterrupt;
    let form;
    if (isInTheWay) {
      if (error) draft.refusal = describeError(error);
      drafts.keep(draft);
    } else if (draft.form === NARRATION_FORM) {
      composer.loadDraft(draft);
    } else if (definition && hasFields) {
      form = this.#show(definition, draft);
    } else if (Object.keys(draft.words).length === 0) {
      if (needsBox) composer.restoreNarrationFrom(draft);
      drafts.keep(draft);
    }
    if (!error) return;
    showError(describeError(error, form?.editor.fields));
    if (error instanceof Refusal) form?.view.focus(Object.keys(error.fields)[0]);
  }

  /**
   * Updates a draft whose last try got no answer, but turns out to have made this entry.
   * @type {(draft: Draft, entry: Entry) => Promise<void>}
   */
  async handleLateSuccess(draft, entry) {
    const { composer, drafts } = this.#game;
    let liveDraft = this.#findOpen(draft)?.editor.draft ?? draft;
    if (draft.id === composer.draft.id) liveDraft = composer.draft;
    if (listWords(draft).every((text) => draft.sent?.words.includes(text))) {
      drafts.remove(draft);
      this.#game.refreshForms();
      announce(`${draft.title}: it had gone through.`);
      await this.callOnSent(draft, { entry });
      return;
    }
    liveDraft.sent = undefined;
    liveDraft.isWaiting = false;
    liveDraft.refusal = ALREADY_SENT;
    drafts.save(liveDraft);
    if (this.isShowing(draft)) showError(ALREADY_SENT);
  }

  /** @type {(draft: Draft, answer: Values) => Promise<void>} */
  async callOnSent(draft, answer) {
    const definition = await this.#makeDefinition(draft);
    await definition?.onSent?.(answer, draft);
  }

  /** @param {Draft} draft */
  async #makeDefinition(draft) {
    const makeDefinition = this.#makers.get(draft.form ?? "");
    return makeDefinition?.(draft.target);
  }

  /** @param {Draft} draft */
  #findOpen(draft) {
    return [...this.#open].find(({ editor }) => editor.draft.id === draft.id);
  }

  /** @type {(definition: FormDefinition, draft: Draft) => Editor} */
  #makeEditor(definition, draft) {
    const { move, title } = definition;
    const audience = () => (move ? describeMoveAudience(this.#game, move) : EVERYONE);
    draft.title = title;
    draft.isWaiting = false;
    draft.refusal = undefined;
    return new Editor({ audience, ...definition }, draft);
  }

  /** @type {(definition: FormDefinition, draft: Draft) => OpenForm} */
  #show(definition, draft) {
    const game = this.#game;
    if (definition.move) {
      for (const other of [...this.#open]) other.close();
      game.composer.restoreNarrationFrom(draft);
      game.emit("show-menu");
    }
    const editor = this.#makeEditor(definition, draft);
    const view = new FormView(editor, {
      onEdit: () => this.#keep(definition, editor),
      onSubmit: () => this.#submit(definition, editor),
      onBack: () => form.close(),
    });
    let close = () => {};
    /** @type {Promise<void>} */
    const closed = new Promise((resolve) => {
      const onClose = () => {
        this.#open.delete(form);
        game.emit("drafts");
        resolve();
      };
      if (definition.move) close = game.menu.open(view.element, onClose);
      else close = openDialog(draft.title, view.element, onClose);
    });
    const form = { definition, editor, view, close, closed };
    this.#open.add(form);
    this.#keep(definition, editor);
    view.focus();
    return form;
  }

  /** @type {(definition: FormDefinition, editor: Editor) => void} */
  #keep({ move }, { draft }) {
    if (move) draft.narration = readSecrecy(this.#game, move);
    this.#game.drafts.keep(draft);
  }

  /** @type {(definition: FormDefinition, editor: Editor) => Promise<void>} */
  async #submit(definition, editor) {
    const { outbox, drafts, composer } = this.#game;
    const { draft, values, changes } = editor;
    const form = this.#findOpen(draft);
    let command = definition.command(values, changes);
    if (!command) {
      form?.close();
      drafts.remove(draft);
      return;
    }
    outbox.requireNoEarlierChange(command);
    if (definition.move) composer.requireReady();
    await definition.confirm?.(values);
    if (definition.move) command = await addNarration(this.#game, definition.move, draft, command);
    // The game may have moved on while a question was being asked.
    editor.followGame();
    if (draft.changedSince.length > 0 || definition.isOpen?.() === false) throw new Complaint(MOVED_ON);
    // The person may also have backed out, or typed on, while the server was being asked.
    const isAsPressed = JSON.stringify(editor.values) === JSON.stringify(values);
    if (form && !(this.#open.has(form) && isAsPressed)) return;

    const usedBox = draft.narration?.note.trim() ? composer.draft : null;
    draft.sent ??= usedBox?.sent;
    form?.close();
    outbox.send(draft, command);
    if (usedBox) drafts.remove(usedBox);
    if (usedBox || (definition.move && !composer.hasWords)) composer.clear();
  }
}

/** Says whether a dialog is open, or the person is in the middle of a text. */
function isTyping() {
  const focused = document.activeElement;
  const isInText = isTextBox(focused) && focused.value !== "";
  return isInText || document.querySelector("dialog[open]") !== null;
}
