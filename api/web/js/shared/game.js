// One open game: the library's store, and the rest of what the pages draw from. They listen for "state", "passages",
// "cards", "also", "entry", "played" (by this page) and "shut" (this seat no longer opens it).
import { open } from "../../../client.js";
import { connected, PATIENT, request, SERVER } from "./api.js";
import { careful, clipped, forgetAnnouncements, latestOf } from "./dom.js";
import { keep } from "./shelf.js";

const KINDS = { session: "devils-dice", campaign: "band-of-blades" };

// What tells one untitled game from another.
const gistOf = ({ contracts, characters, mission, opening }) =>
  clipped(
    contracts?.at(-1)?.task ?? opening?.job ?? mission?.goal ?? characters?.map(({ name }) => name).join(", ") ?? "",
    80,
  );

export class Game extends EventTarget {
  cards = [];
  // Recent entries by seq. They hold what a passage leaves out, such as each soldier's dice.
  entries = new Map();
  #also = [];
  #busy = false;

  constructor(seat, client, signal) {
    super();
    this.seat = seat;
    this.client = client;
    this.signal = signal;
  }

  static async open(seat, signal) {
    const client = await open(SERVER, { ...PATIENT, id: seat.id, token: seat.token, game: KINDS[seat.noun], signal });
    const game = new Game(seat, client, signal);
    await Promise.all([game.#loadEntries(), game.#loadCards(), game.#loadAlso()]);
    return game;
  }

  get state() {
    return this.client.state;
  }

  get role() {
    return this.state.you.role;
  }

  may(houseRule) {
    return this.role !== "spectator" && ["players", this.role].includes(this.state.house_rules[houseRule] ?? "players");
  }

  // Whether the server would take something that `next` never lists, such as "undo" or "waive".
  offers(id) {
    return this.#also.includes(id);
  }

  owns(actor) {
    return this.role === "owner" || (this.role === "player" && actor.id === this.state.you.id);
  }

  on(type, listener) {
    this.addEventListener(type, (/** @type {CustomEvent} */ event) => careful(listener)(event.detail));
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  start() {
    let shown = /** @type {any} */ ({});
    this.client.onEntry((entry) => {
      this.entries.set(entry.seq, entry);
      if (entry.kind === "erase") forgetAnnouncements();
      this.tell("entry", entry);
      if (entry.kind === "erase") careful(this.#loadEntries)();
      if (/-card$|^erase$/.test(entry.kind)) careful(this.#loadCards)();
    });
    this.client.subscribe((snapshot) => {
      const old = shown;
      shown = snapshot;
      connected(snapshot.status !== "reconnecting");
      if (snapshot.status === "closed") return this.signal.aborted || this.tell("shut");
      if (snapshot.state !== old.state) this.#showState(Boolean(old.state));
      if (snapshot.passages !== old.passages) this.tell("passages");
    });
    this.tell("cards");
    this.tell("also");
  }

  request(method, path, body, options) {
    return this.client.send(method, path, body, options);
  }

  do(method, path, body, options) {
    return this.#alone(async () => (await this.client.send(method, path, body, options)).entry);
  }

  play(id, values, options) {
    return this.#alone(() => this.client.play(id, values, options));
  }

  async #alone(command) {
    if (this.#busy) throw new DOMException("A command is on its way.", "AbortError");
    this.#setBusy(true);
    try {
      const entry = await command();
      if (entry.kind.endsWith("-card")) await this.#loadCards();
      this.tell("played", entry);
      return entry;
    } finally {
      this.#setBusy(false);
      connected(this.client.status !== "reconnecting");
    }
  }

  #setBusy(busy) {
    this.#busy = busy;
    document.body.classList.toggle("busy", busy);
  }

  #showState(isNews) {
    keep({ ...this.seat, title: this.state.title, role: this.role, about: gistOf(this.state), isShut: false });
    this.tell("state", this.state);
    if (isNews) careful(this.#loadAlso)();
  }

  #loadAlso = latestOf(
    () => request("GET", `games/${this.seat.id}`, null, { token: this.seat.token, signal: this.signal }),
    ({ also = [] }) => {
      this.#also = also;
      this.tell("also");
    },
  );

  #loadCards = latestOf(
    () => this.request("GET", "dossier"),
    ({ items }) => {
      this.cards = items;
      this.tell("cards");
    },
  );

  #loadEntries = async () => {
    const { items } = await this.request("GET", "log?order=desc&limit=150");
    this.entries = new Map(items.map((entry) => [entry.seq, entry]));
  };
}
