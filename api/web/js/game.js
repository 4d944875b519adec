// One open game: its latest state, its entries, and the commands sent to it. Views listen for "entry" and "state".

import { command, request } from "./api.js";
import { careful } from "./dom.js";
import { keep } from "./shelf.js";
import { follow } from "./stream.js";

export class Game extends EventTarget {
  #heard = new Set();

  constructor(seat, state, signal) {
    super();
    Object.assign(this, { seat, state, signal, path: `/${seat.noun}s/${seat.id}`, busy: false });
  }

  static async open(seat, signal) {
    return new Game(seat, await request("GET", `/${seat.noun}s/${seat.id}`, { token: seat.token, signal }), signal);
  }

  get role() {
    return this.state.you?.role ?? "owner";
  }

  on(type, listener) {
    this.addEventListener(type, (event) => careful(listener)(event.detail));
  }

  start() {
    this.#show(this.state);
    careful(() => follow(this.path, this.seat.token, this.state.version, this.signal, (event) => this.#hear(event)))();
  }

  request(method, path, body) {
    return request(method, this.path + path, { token: this.seat.token, body, signal: this.signal });
  }

  // `path` is from the root, as `next` gives it. One command at a time.
  async play(method, path, body) {
    if (this.busy) throw new DOMException("A command is on its way.", "AbortError");
    this.#setBusy(true);
    try {
      this.#hear(await command(method, path, { token: this.seat.token, body, signal: this.signal }));
    } finally {
      this.#setBusy(false);
    }
  }

  // A command's answer and the stream both bring its entry, in either order.
  #hear({ entry, [this.seat.noun]: state }) {
    if (this.#heard.has(entry.seq) || this.signal.aborted) return;
    this.#heard.add(entry.seq);
    this.dispatchEvent(new CustomEvent("entry", { detail: entry }));
    if (state.version >= this.state.version) this.#show(state);
  }

  #show(state) {
    this.state = state;
    keep({ ...this.seat, title: state.title, about: state.phase ?? this.role });
    this.dispatchEvent(new CustomEvent("state", { detail: state }));
  }

  #setBusy(busy) {
    this.busy = busy;
    document.body.classList.toggle("busy", busy);
  }
}
