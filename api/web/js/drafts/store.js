// This module keeps one seat's drafts in this browser's storage. Each is stored whole under its own id, so tabs never
// overwrite each other's.

import { showError } from "../ui/messages.js";

const PREFIX = "devils-dice/unsent/";
const NO_ROOM = "This browser has no room to keep your unsent words, so they will not outlast a reload.";

export function makeId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @type {(form: string | null, target: Values, title: string) => Draft} */
export function makeDraft(form, target, title) {
  const blank = { values: {}, base: {}, situation: "", changedSince: [], words: {}, isSecret: false };
  return { id: makeId(), form, target, title, begun: Date.now(), ...blank };
}

/**
 * Lists all that was typed for a draft, with its narration first.
 * @type {(draft: Draft) => string[]}
 */
export function listWords(draft) {
  return [draft.narration?.note ?? "", ...Object.values(draft.words)].filter((text) => text.trim());
}

export class DraftStore {
  #pageId = makeId();
  #prefix;
  #onChange;
  /**
   * These are the drafts for which the browser had no room.
   * @type {Map<string, Draft>}
   */
  #unstored = new Map();

  /**
   * @param {string} seatKey
   * @param {AbortSignal} signal
   * @param {(isFromOtherTab?: boolean) => void} onChange
   */
  constructor(seatKey, signal, onChange) {
    this.#prefix = `${PREFIX}${seatKey}/`;
    this.#onChange = onChange;
    /** @param {StorageEvent} event */
    const onStorage = ({ key }) => {
      if (key?.startsWith(this.#prefix)) onChange(true);
    };
    addEventListener("storage", onStorage, { signal });
  }

  /** @returns {Draft[]} They are oldest first. */
  list() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    const storedIds = keys.map((key) => key.slice(this.#prefix.length));
    const ids = new Set([...storedIds, ...this.#unstored.keys()]);
    const drafts = [...ids].map((id) => this.find(id)).filter((draft) => draft !== null);
    return drafts.sort((a, b) => a.begun - b.begun);
  }

  /** @type {(id: string) => Draft | null} */
  find(id) {
    return this.#unstored.get(id) ?? JSON.parse(localStorage.getItem(this.#prefix + id) ?? "null");
  }

  /**
   * Stores a draft. This page then holds it, and any other page that held it gives it up.
   * @param {Draft} draft
   */
  save(draft) {
    draft.holder = this.#pageId;
    try {
      localStorage.setItem(this.#prefix + draft.id, JSON.stringify(draft));
      this.#unstored.delete(draft.id);
    } catch {
      // An older copy is no longer the whole draft, and may lack its secrecy.
      localStorage.removeItem(this.#prefix + draft.id);
      this.#unstored.set(draft.id, draft);
      showError(NO_ROOM);
    }
    this.#onChange();
  }

  /** @param {Draft} draft */
  remove(draft) {
    draft.holder = undefined;
    localStorage.removeItem(this.#prefix + draft.id);
    this.#unstored.delete(draft.id);
    this.#onChange();
  }

  /**
   * Saves a draft if it has words, and otherwise removes it.
   * @param {Draft} draft
   */
  keep(draft) {
    if (listWords(draft).length > 0) this.save(draft);
    else if (draft.holder) this.remove(draft);
  }

  /**
   * Says whether a draft that this page stored has since been opened by another page, or discarded.
   * @param {Draft} draft
   */
  isTaken(draft) {
    return draft.holder === this.#pageId && this.find(draft.id)?.holder !== this.#pageId;
  }
}
