// This class is one open game. It holds the library's store, the drafts, and the rest of what the pages draw from.

import { open } from "../../../client.js";
import { Composer } from "../drafts/composer.js";
import { Forms } from "../drafts/forms.js";
import { Outbox } from "../drafts/outbox.js";
import { DraftStore } from "../drafts/store.js";
import { saveSeat } from "../lobby/shelf.js";
import { makeLatestLoader, RETRY_FOREVER, request, SERVER, showConnection } from "../server.js";
import { catchAndShowErrors, forgetAnnouncements } from "../ui/messages.js";
import { clip } from "../ui/wording.js";
import { Menu } from "./menu.js";

const KINDS = /** @type {const} */ ({ session: "devils-dice", campaign: "band-of-blades" });
const RECENT_ENTRIES = 150;
/** After entries of these kinds, words that were announced to a screen reader may have been removed or hidden. */
const TAKES_WORDS_AWAY = ["erase", "remove-note", "edit-note", "edit-card", "remove-card"];

/**
 * @typedef {import("../../../client/client.js").Game} Client
 * @typedef {object} Events The parts of the page can listen for these events.
 * @property {undefined} state
 * @property {undefined} passages
 * @property {undefined} cards
 * @property {undefined} also The server's list of what is allowed besides `next` has been read.
 * @property {undefined} seats
 * @property {undefined} drafts
 * @property {undefined} reconnected Anything that was read before may be out of date.
 * @property {undefined} locked-out This seat no longer opens the game.
 * @property {Entry} entry
 * @property {Entry} played This page's own command has gone through.
 * @property {string} show-page A page is to be shown.
 * @property {undefined} show-menu A move's form has opened, and the narration box must be in view with it.
 * @property {Element | null} show-passage A part of the story is to be brought into view, and kept there.
 * @property {Card} history A card's history is to be shown.
 * @property {boolean} turn This says whether the table is waiting for this seat.
 */

/** @template {Session | Campaign} [State=Session | Campaign] */
export class Game {
  /**
   * These recent entries hold what a passage leaves out, such as each soldier's dice.
   * @type {Map<number, Entry>}
   */
  entries = new Map();
  /**
   * This list is empty for a spectator, who may not read it.
   * @type {Schemas["Seat"][]}
   */
  seats = [];
  menu = new Menu();
  /**
   * It is made once the cards and seats that it offers have been read.
   * @type {Composer}
   */
  composer = /** @type {never} */ (undefined);
  /** @type {string[]} */
  #otherAllowedIds = [];
  #events = new EventTarget();

  /**
   * @param {Seat} seat
   * @param {Client} client
   * @param {AbortSignal} signal It aborts when the person leaves the game's page.
   */
  constructor(seat, client, signal) {
    this.seat = seat;
    this.client = client;
    this.signal = signal;
    this.drafts = new DraftStore(seat.key, signal, (isFromOtherTab) => this.#handleDraftsChange(isFromOtherTab));
    /** @type {Forms} */
    this.forms = new Forms(this);
    /** @type {Outbox} */
    this.outbox = new Outbox(this);
  }

  /** @type {(seat: Seat, signal: AbortSignal) => Promise<Game>} */
  static async open(seat, signal) {
    const client = await open(SERVER, {
      ...RETRY_FOREVER,
      id: seat.id,
      token: seat.token,
      game: KINDS[seat.noun],
      signal,
    });
    const game = new Game(seat, client, signal);
    await Promise.all([client.loadCards(), game.#loadEntries(), game.#loadOtherAllowedIds(), game.loadSeats()]);
    game.composer = new Composer(game);
    return game;
  }

  get state() {
    return /** @type {State} */ (this.client.state);
  }

  get cards() {
    return this.client.cards;
  }

  get role() {
    return this.state.you.role;
  }

  /** @param {string} houseRule */
  isAllowed(houseRule) {
    const who = /** @type {Values} */ (this.state.house_rules)[houseRule] ?? "players";
    return this.role !== "spectator" && (who === "players" || who === this.role);
  }

  /**
   * Says whether the server would take something that `next` never lists, such as "undo".
   * @param {string} id
   */
  offers(id) {
    return this.#otherAllowedIds.includes(id);
  }

  /** @param {string} id */
  findAction(id) {
    return this.state.next.find((action) => action.id === id);
  }

  /** @param {Schemas["Actor"]} actor */
  isMe(actor) {
    return actor.id === this.state.you.id;
  }

  /** @param {Schemas["Actor"]} author */
  mayChangeWordsOf(author) {
    return this.role === "owner" || (this.role === "player" && this.isMe(author));
  }

  /** @type {<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => unknown) => void} */
  on(type, listener) {
    const handle = catchAndShowErrors(listener);
    this.#events.addEventListener(type, (event) => handle(/** @type {CustomEvent} */ (event).detail));
  }

  /** @type {<Type extends keyof Events>(type: Type, detail?: Events[Type]) => void} */
  emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /** @type {(path: string, options?: Values) => Promise<Values>} */
  read(path, options) {
    return this.client.send("GET", path, null, options);
  }

  /**
   * Sends a POST that changes nothing.
   * @type {(path: string, body: object) => Promise<Values>}
   */
  preview(path, body) {
    return this.client.send("POST", path, body);
  }

  /**
   * Reads every page of a list that has a query.
   * @type {(path: string) => Promise<Values[string][]>}
   */
  async readAll(path) {
    let page = await this.read(path);
    const items = [...page.items];
    while (page.next_cursor) {
      page = await this.read(`${path}&after=${page.next_cursor}`);
      items.push(...page.items);
    }
    return items;
  }

  /** Begins to emit events. Every listener must have been added by now. */
  start() {
    for (const type of /** @type {const} */ (["state", "cards", "passages", "seats"])) {
      this.on(type, () => this.refreshForms());
    }
    this.on("reconnected", () => this.#readAgain());
    this.client.onEntry((entry) => this.#handleEntry(entry));
    /** @type {ReturnType<Client["snapshot"]> | undefined} */
    let shown;
    this.client.subscribe((snapshot) => {
      const old = shown;
      shown = snapshot;
      showConnection(snapshot.status !== "reconnecting");
      if (snapshot.status === "closed") {
        if (!this.signal.aborted) this.emit("locked-out");
        return;
      }
      if (snapshot.state !== old?.state) this.#showState(Boolean(old));
      if (snapshot.cards !== old?.cards) this.emit("cards");
      if (snapshot.passages !== old?.passages) this.emit("passages");
      if (snapshot.status === "live" && old?.status === "reconnecting") this.emit("reconnected");
    });
    this.on("played", () => showConnection(this.client.status !== "reconnecting"));
    this.emit("also");
    this.drafts.keep(this.composer.draft);
    this.emit("drafts");
    catchAndShowErrors(() => this.outbox.checkUnanswered())();
  }

  refreshForms() {
    this.composer.followGame();
    this.forms.followGame();
  }

  loadSeats = makeLatestLoader(
    async () => {
      if (this.role === "spectator") return [];
      const answer = await this.read("seats");
      return answer.items;
    },
    (seats) => {
      this.seats = seats;
      this.emit("seats");
    },
  );

  #loadOtherAllowedIds = makeLatestLoader(
    () => request("GET", `games/${this.seat.id}`, null, { token: this.seat.token, signal: this.signal }),
    ({ also = [] }) => {
      this.#otherAllowedIds = also;
      this.emit("also");
    },
  );

  #loadEntries = makeLatestLoader(
    () => this.read(`log?order=desc&limit=${RECENT_ENTRIES}`),
    ({ items }) => {
      const newer = [...this.entries.values()].filter(({ seq }) => seq > items[0].seq && seq <= this.state.version);
      this.entries = new Map([...items, ...newer].map((entry) => [entry.seq, entry]));
      this.emit("passages");
    },
  );

  #readAgain() {
    return Promise.all([
      this.#loadEntries(),
      this.#loadOtherAllowedIds(),
      this.loadSeats(),
      this.outbox.checkUnanswered(),
    ]);
  }

  /** @param {boolean} [isFromOtherTab] */
  #handleDraftsChange(isFromOtherTab) {
    if (!this.composer) return;
    if (isFromOtherTab) {
      this.refreshForms();
      this.outbox.cancelTaken();
    }
    this.emit("drafts");
  }

  /** @param {Entry} entry */
  #handleEntry(entry) {
    this.entries.set(entry.seq, entry);
    const takesWordsAway = TAKES_WORDS_AWAY.includes(entry.kind);
    if (takesWordsAway) forgetAnnouncements();
    this.emit("entry", entry);
    const isFromNewSeat = !this.seats.some(({ id }) => id === entry.actor.id);
    if (entry.kind === "erase") catchAndShowErrors(this.#loadEntries)();
    if (isFromNewSeat || entry.kind === "seat" || entry.kind === "erase") catchAndShowErrors(this.loadSeats)();
    if (this.isMe(entry.actor)) catchAndShowErrors(() => this.outbox.checkUnanswered())();
  }

  /** @param {boolean} isNews */
  #showState(isNews) {
    const { state } = this;
    saveSeat({
      ...this.seat,
      title: state.title,
      role: this.role,
      about: clip(describeGame(state), 80),
      isShut: false,
    });
    this.emit("state");
    if (isNews) catchAndShowErrors(this.#loadOtherAllowedIds)();
  }
}

/**
 * Returns a text that tells one untitled game from another.
 * @param {Session | Campaign} state
 */
function describeGame(state) {
  if ("contracts" in state) return state.contracts.at(-1)?.task ?? state.opening?.job ?? "";
  return state.mission?.goal ?? state.characters.map(({ name }) => name).join(", ");
}
