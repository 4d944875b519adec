// The outbox tracks the commands that are on their way. The library queues and retries each one. The outbox keeps the
// command's draft meanwhile, and gives it back to its form if the command does not go through.

import { Refusal } from "../../../client.js";
import { announce, Complaint, catchAndShowErrors } from "../ui/messages.js";
import { askForDice } from "./real-dice.js";
import { listWords, makeDraft, makeId } from "./store.js";

const EARLIER_CHANGE = "An earlier change to this is still waiting to be sent. Cancel that one, or wait for it.";

/**
 * @typedef {object} Delivery
 * @property {Draft} draft
 * @property {number} since
 * @property {boolean} [isAskingForDice] It is waiting for the player, and not for the server.
 * @property {boolean} [isReplaced] It was cancelled in favour of another, so its form is not to be opened again.
 * @property {Promise<void>} [done]
 */

export class Outbox {
  #game;
  /**
   * Each delivery is stored under its draft's id.
   * @type {Map<string, Delivery>}
   */
  #deliveries = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @returns {Delivery[]} They are in the order in which they will be sent. */
  get waiting() {
    return [...this.#deliveries.values()];
  }

  /**
   * Throws if an edit of the same thing is waiting. An edit is made from the thing as it stands, so it would undo that
   * one.
   * @param {Command} command
   */
  requireNoEarlierChange({ method, path }) {
    const isEdit = method === "PATCH" || method === "PUT";
    if (isEdit && this.waiting.some(({ draft }) => draft.sent?.path === path)) throw new Complaint(EARLIER_CHANGE);
  }

  /** @param {Command} command */
  isWaitingAlready({ method, path, body }) {
    const describe = (/** @type {Partial<Command>} */ each) => JSON.stringify([each.method, each.path, each.body]);
    return this.waiting.some(({ draft }) => describe(draft.sent ?? {}) === describe({ method, path, body }));
  }

  /**
   * Sends a command that has no form. Resolves to the answer, or to nothing if it did not go through.
   * @type {(title: string, command: Command) => Promise<Values | undefined>}
   */
  sendNow(title, command) {
    if (this.isWaitingAlready(command)) return Promise.resolve(undefined);
    this.requireNoEarlierChange(command);
    return this.send(makeDraft(null, {}, title), command);
  }

  /**
   * A draft that may have arrived keeps its key, so the server never takes it twice, even if it has been edited.
   * @type {(draft: Draft, command: Command, id?: string) => Promise<Values | undefined>}
   */
  send(draft, { file, ...command }, givenId) {
    const id = givenId ?? draft.sent?.id ?? makeId();
    draft.sent = { ...command, id, version: this.#game.state.version, words: listWords(draft), hasFile: Boolean(file) };
    return this.#deliver(draft, draft.sent, file);
  }

  /**
   * Sends a draft that was waiting when its page was closed.
   * @param {Draft} draft
   */
  sendAgain(draft) {
    if (draft.sent) this.#deliver(draft, draft.sent);
  }

  /** @type {(draft: Draft, options?: {isReplaced?: boolean}) => Promise<void>} */
  async cancel(draft, { isReplaced = false } = {}) {
    const delivery = this.#deliveries.get(draft.id);
    if (!delivery) return;
    delivery.isReplaced = isReplaced;
    const pending = this.#game.client.pending.find(({ id }) => id === draft.sent?.id);
    pending?.cancel();
    await delivery.done;
  }

  async waitUntilEmpty() {
    await Promise.all(this.waiting.map(({ done }) => done));
  }

  /** Stops sending the drafts that another tab has opened or discarded. */
  cancelTaken() {
    for (const { draft } of this.waiting) {
      if (this.#game.drafts.isTaken(draft)) this.cancel(draft);
    }
  }

  /** Asks the server about each draft whose last try got no answer, so that words are not both sent and unsent. */
  async checkUnanswered() {
    const { drafts, forms } = this.#game;
    for (const { id, sent } of drafts.list()) {
      if (!sent || this.#deliveries.has(id)) continue;
      const { items } = await this.#game.read(`log?idempotency_key=${sent.id}`);
      const draft = drafts.find(id);
      if (items.length === 0 || !draft?.sent || this.#deliveries.has(id)) continue;
      await forms.handleLateSuccess(draft, items[0]);
    }
  }

  /** @type {(draft: Draft, sent: SentCommand, file?: Blob) => Promise<Values | undefined>} */
  #deliver(draft, sent, file) {
    /** @type {Delivery} */
    const delivery = { draft, since: Date.now() };
    draft.isWaiting = true;
    draft.refusal = undefined;
    this.#deliveries.set(draft.id, delivery);
    this.#game.drafts.save(draft);
    const answer = this.#request(delivery, sent, file);
    delivery.done = answer.then(
      catchAndShowErrors((found) => this.#finish(draft, found)),
      catchAndShowErrors((error) => this.#handleFailure(delivery, error)),
    );
    return answer.catch(() => undefined);
  }

  /** @type {(delivery: Delivery, sent: SentCommand, file?: Blob) => Promise<Values>} */
  async #request(delivery, sent, file) {
    const game = this.#game;
    const lastPlay = game.state.undo_seq;
    const isGuarded = sent.isGuarded || sent.method !== "POST";
    let thrown;
    while (true) {
      try {
        const options = { id: sent.id, version: isGuarded ? sent.version : undefined };
        return /** @type {Values} */ (await game.client.send(sent.method, sent.path, file ?? sent.body, options));
      } catch (error) {
        if (!(error instanceof Refusal && error.problem.dice_needed)) throw error;
        delivery.isAskingForDice = true;
        game.emit("drafts");
        thrown = await askForDice(error.problem.dice_needed, thrown?.values, sent.thrower);
        delivery.isAskingForDice = false;
        delivery.since = Date.now();
        sent.body = { ...sent.body, dice: thrown.dice };
        // A note that someone wrote while the dice were being thrown is no reason to refuse them.
        if (game.state.undo_seq === lastPlay) sent.version = game.state.version;
        game.drafts.save(delivery.draft);
      }
    }
  }

  /** @type {(draft: Draft, answer: Values) => void} */
  #finish(draft, answer) {
    const game = this.#game;
    this.#deliveries.delete(draft.id);
    if (game.drafts.isTaken(draft)) game.emit("drafts");
    else game.drafts.remove(draft);
    if (answer?.entry) game.emit("played", answer.entry);
    catchAndShowErrors(() => game.forms.callOnSent(draft, answer))();
  }

  /** @type {(delivery: Delivery, error: unknown) => Promise<void>} */
  async #handleFailure({ draft, isReplaced }, error) {
    const game = this.#game;
    this.#deliveries.delete(draft.id);
    // If the page is being left, the draft stays as it is, to be found on the next visit.
    if (game.signal.aborted || game.drafts.isTaken(draft)) return game.emit("drafts");

    const isCancelled = error instanceof Refusal && error.code === "cancelled";
    const isBackedOut = error instanceof DOMException && error.name === "AbortError";
    const isRefused = error instanceof Refusal && error.status >= 400 && error.status < 500;
    draft.isWaiting = false;
    if (isRefused || isBackedOut) draft.sent = undefined;
    if (isCancelled) announce(`${draft.title}: cancelled.`);
    game.drafts.keep(draft);
    const errorToShow = isCancelled || isBackedOut ? null : error;
    if (!isReplaced) await game.forms.returnToForm(draft, errorToShow);
    if (draft.sent) catchAndShowErrors(() => this.checkUnanswered())();
  }
}
