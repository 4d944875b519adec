// One open game: its latest state, its entries, and the commands sent to it. Views listen for "entry" and "state";
// "shut" says that this seat no longer opens it.

import { command, request } from "./api.js";
import { careful, clipped } from "./dom.js";
import { keep } from "./shelf.js";
import { follow } from "./stream.js";

// What tells one untitled game from another.
const gistOf = ({ contracts, characters, mission, opening }) =>
  clipped(
    contracts?.at(-1)?.task ?? opening?.job ?? mission?.goal ?? characters?.map(({ name }) => name).join(", ") ?? "",
    80,
  );

export class Game extends EventTarget {
  #heard = new Set();

  constructor(seat, state, signal) {
    super();
    this.seat = seat;
    this.state = state;
    this.signal = signal;
    this.path = `/${seat.noun}s/${seat.id}`;
    this.busy = false;
  }

  static async open(seat, signal) {
    return new Game(seat, await request("GET", `/${seat.noun}s/${seat.id}`, { token: seat.token, signal }), signal);
  }

  get role() {
    return this.state.you.role;
  }

  may(houseRule) {
    return this.role !== "spectator" && ["players", this.role].includes(this.state.house_rules[houseRule] ?? "players");
  }

  on(type, listener) {
    this.addEventListener(type, (/** @type {CustomEvent} */ event) => careful(listener)(event.detail));
  }

  start() {
    this.#show(this.state);
    const following = follow(this.path, this.seat.token, this.state.version, this.signal, (event) => this.#hear(event));
    following.catch((error) => this.signal.aborted || this.#tell("shut", error));
  }

  request(method, path, body, headers) {
    return request(method, this.path + path, { token: this.seat.token, body, headers, signal: this.signal });
  }

  do(method, path, body, headers) {
    return this.play(method, this.path + path, body, headers);
  }

  // `path` is from the root, as `next` gives it. One command at a time.
  async play(method, path, body, headers) {
    if (this.busy) throw new DOMException("A command is on its way.", "AbortError");
    this.#setBusy(true);
    try {
      const answer = await command(method, path, { token: this.seat.token, body, headers, signal: this.signal });
      this.#hear(answer);
      this.#tell("played", answer.entry);
    } finally {
      this.#setBusy(false);
    }
  }

  // A command's answer and the stream both bring its entry, in either order.
  #hear(answer) {
    const [entry, state] = [answer.entry, answer[this.seat.noun]];
    if (this.#heard.has(entry.seq) || this.signal.aborted) return;
    this.#heard.add(entry.seq);
    this.#tell("entry", entry);
    if (state.version >= this.state.version) this.#show(state);
  }

  #show(state) {
    this.state = state;
    keep({ ...this.seat, title: state.title, role: this.role, about: gistOf(state) });
    this.#tell("state", state);
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #setBusy(busy) {
    this.busy = busy;
    document.body.classList.toggle("busy", busy);
  }
}
