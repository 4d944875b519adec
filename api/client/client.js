// The client for a devils-dice server: retries, the stream, and a store that a UI can draw from.
// It is one file with no imports, so that it can be served as it is. It knows no rules, and no DOM.

const NOUNS = { "devils-dice": "session", "band-of-blades": "campaign" };
const PASSING = [408, 429, 502, 503, 504];
const PAGE = 100;
const ANSWER_MS = 20_000;
// The server sends a comment every 15 seconds.
const SILENCE_MS = 35_000;
const STREAM_LAG_MS = 500;

export class Refusal extends Error {
  constructor(status, problem, inputs = []) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.name = "Refusal";
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
    this.retryAfter = 0;
    this.fields = {};
    for (const { pointer, detail } of problem.errors ?? []) this.fields[inputAt(pointer, inputs)] ??= detail;
  }
}

function inputAt(pointer, inputs) {
  const steps = pointer.split("/").filter((step) => !/^(#|\d+)$/.test(step));
  const name = steps.join(".");
  return inputs.find((each) => `${each.name}.`.startsWith(`${name}.`))?.name ?? name;
}

// Forms

export function bodyOf(action, values = {}) {
  const body = structuredClone(action.body);
  const isForm = values instanceof FormData;
  for (const name of new Set(isForm ? values.keys() : Object.keys(values))) {
    const input = action.inputs.find((each) => each.name === name);
    const given = (isForm ? values.getAll(name) : [values[name]].flat()).filter((each) => each != null && each !== "");
    if (given.length === 0) continue;
    const typed = given.map((each) => typedAs(input, each));
    const steps = name.split(".");
    if (input?.multiple && steps.length > 1) body[steps[0]] = typed.map((each) => ({ [steps[1]]: each }));
    else put(body, steps, input?.multiple || (!input && Array.isArray(values[name])) ? typed : typed.at(-1));
  }
  return body;
}

// What cannot be read is sent as it is, so that the server names it.
function typedAs(input, value) {
  if (typeof value !== "string") return value;
  if (input?.type === "integer") return /^\s*[-+]?\d+\s*$/.test(value) ? Number(value) : value;
  if (input?.type === "boolean") return { true: true, on: true, false: false, off: false }[value] ?? value;
  return input?.options?.find((each) => String(each.value) === value)?.value ?? value;
}

function put(holder, steps, value) {
  const [step, ...rest] = steps;
  const inner = Object.hasOwn(holder, step) ? holder[step] : {};
  const stored = rest.length > 0 ? put(inner, rest, value) : value;
  return Object.defineProperty(holder, step, { value: stored, enumerable: true, writable: true, configurable: true });
}

// Requests

function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    function done() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve(undefined);
    }
    const timer = setTimeout(done, signal?.aborted ? 0 : milliseconds);
    signal?.addEventListener("abort", done);
  });
}

const backoff = (tries, error) =>
  Math.max(error?.retryAfter ?? 0, Math.min(200 * 2 ** tries, 5000) * (0.5 + Math.random() / 2));
const isPassing = (error) => !(error instanceof Refusal) || PASSING.includes(error.status);
const isGone = (error) => [401, 403, 404].includes(error.status);

// A signal that aborts with `outer`, or once it has not been fed for so long.
function watchdog(milliseconds, outer) {
  const controller = new AbortController();
  const abort = () => controller.abort(outer?.reason ?? new DOMException("The server went silent.", "TimeoutError"));
  let timer = setTimeout(abort, outer?.aborted ? 0 : milliseconds);
  outer?.addEventListener("abort", abort);
  return {
    signal: controller.signal,
    feed() {
      clearTimeout(timer);
      timer = setTimeout(abort, milliseconds);
    },
    end() {
      clearTimeout(timer);
      outer?.removeEventListener("abort", abort);
      controller.abort();
    },
  };
}

async function answerTo(url, init) {
  const response = await fetch(url, init);
  if (response.ok) return response;
  const refusal = new Refusal(response.status, await response.json().catch(() => ({})));
  refusal.retryAfter = 1000 * Number(response.headers.get("Retry-After")) || 0;
  throw refusal;
}

const headersFor = ({ token, key, actAs, headers }) => ({
  ...((token ?? key) && { Authorization: `Bearer ${token ?? key}` }),
  ...(actAs != null && { "Act-As": encodeURIComponent(actAs) }),
  ...headers,
});

const urlAt = (url, path) => `${String(url).replace(/\/+$/, "")}/${path.replace(/^\//, "")}`;

function fileNameOf(response) {
  const encoded = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return encoded && decodeURIComponent(encoded);
}

async function contentOf(response, as) {
  if (as === "file") return { name: fileNameOf(response), blob: await response.blob() };
  if (response.status === 204) return null;
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
}

// These routes ignore idempotency keys, so one whose answer was lost may have made something that someone will see.
const wouldRepeat = (method, path, { key }) =>
  method === "POST" && (/(^|\/)(tokens|webhooks)$/.test(path) || (key && /^\/?\w+(\/import)?$/.test(path)));

/** Any route of the server. Every try has the same idempotency key, so a command rolls once. */
export async function request(url, method, path, body, options = /** @type {any} */ ({})) {
  const { signal, patience = 30_000, onRetry } = options;
  const isRaw = body == null || body instanceof Blob;
  const headers = new Headers({
    ...(body != null && { "Content-Type": (isRaw && body.type) || "application/json" }),
    ...(method !== "GET" && { "Idempotency-Key": `${Date.now()}-${Math.random().toString(36).slice(2)}` }),
  });
  for (const [name, value] of Object.entries(headersFor(options))) headers.set(name, value);
  const init = { method, headers, body: isRaw ? body : JSON.stringify(body) };
  const [address, deadline] = [new URL(urlAt(url, path)), Date.now() + patience];
  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    const watch = watchdog(body instanceof Blob || options.as ? 15 * ANSWER_MS : ANSWER_MS, signal);
    let wait;
    try {
      return await contentOf(await answerTo(address, { ...init, signal: watch.signal }), options.as);
    } catch (error) {
      wait = backoff(tries, error);
      const isSafe = [429, 503].includes(error.status) || !wouldRepeat(method, path, options);
      if (signal?.aborted || !isPassing(error) || !isSafe || Date.now() + wait > deadline) throw error;
      onRetry?.(error);
    } finally {
      watch.end();
    }
    await pause(wait, signal);
  }
}

async function* eventsIn(response, onBytes) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onBytes();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
  }
}

// Games

export async function create(url, game, body = {}, options = {}) {
  if (!NOUNS[game]) throw new TypeError(`The game is "devils-dice" or "band-of-blades", not "${game}".`);
  const answer = await request(url, "POST", `${NOUNS[game]}s`, body, options);
  return new Game(url, game, answer[NOUNS[game]], { ...options, token: answer.token }).begin();
}

export async function open(url, { id, game = undefined, ...options }) {
  const kinds = game ? [game] : Object.keys(NOUNS);
  for (const kind of kinds) {
    const state = await request(url, "GET", `${NOUNS[kind]}s/${id}`, null, options).catch((error) => {
      if (error.status !== 404 || kind === kinds.at(-1)) throw error;
    });
    if (state) return new Game(url, kind, state, options).begin();
  }
}

class Game {
  #url;
  #path;
  #options;
  #snapshot;
  #closing = new AbortController();
  #subscribers = new Set();
  #listeners = new Set();
  // The version that `passages` are known to show.
  #told = 0;
  // Once `earlier` has been called, the oldest seq to keep. Until then, only the latest page is kept.
  #floor = Infinity;
  #queue = Promise.resolve();

  constructor(url, kind, state, options) {
    this.id = state.id;
    this.kind = kind;
    this.token = options.token;
    this.#url = url;
    this.#path = `${NOUNS[kind]}s/${state.id}`;
    this.#options = { ...options, signal: this.#closing.signal };
    this.#snapshot = { state, passages: [], status: "reconnecting", hasEarlier: false };
    options.signal?.addEventListener("abort", () => this.close());
  }

  get state() {
    return this.#snapshot.state;
  }

  get passages() {
    return this.#snapshot.passages;
  }

  get status() {
    return this.#snapshot.status;
  }

  snapshot = () => this.#snapshot;

  subscribe = (subscriber) => {
    const own = (snapshot) => subscriber(snapshot);
    this.#subscribers.add(own);
    own(this.#snapshot);
    return () => void this.#subscribers.delete(own);
  };

  onEntry(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async play(id, values = {}, options = {}) {
    const listed = () => this.state.next.find((each) => each.id === id);
    if (!listed()) await this.#catchUp();
    const action = listed();
    if (!action) throw new Refusal(409, { code: "not-listed", detail: `“${id}” cannot be played now.` });
    const path = action.path.split(`/${this.id}/`)[1];
    return (await this.#send(action.method, path, { ...bodyOf(action, values), ...options }, {}, action.inputs)).entry;
  }

  note = (text, options = {}) => this.#entry("notes", { text, ...options });
  roll = (expression, options = {}) => this.#entry("rolls", { expression, ...options });
  undo = (options = {}) => this.#entry("undo", { for_seq: this.state.undo_seq, ...options });
  redo = (options = {}) => this.#entry("redo", { for_seq: this.state.redo_seq, ...options });
  send = (method, path, body, options = {}) => this.#send(method, path, body, options, []);

  earlier() {
    return this.#inTurn(async () => {
      if (!this.#snapshot.hasEarlier) return;
      const { items, next_cursor } = await this.#page(this.passages[0]?.seq);
      const passages = [...items.reverse(), ...this.passages];
      this.#floor = passages[0]?.seq ?? 0;
      this.#show({ passages, hasEarlier: next_cursor != null });
    });
  }

  close() {
    this.#show({ status: "closed" });
    this.#closing.abort();
  }

  async begin() {
    await this.#readPassages(this.state);
    this.#follow();
    await this.#until(() => this.status !== "reconnecting", 4 * STREAM_LAG_MS);
    return this;
  }

  #request(method, path, body, options) {
    const own = path.replace(/^\//, "");
    const joint = own === "" || own.startsWith("?") ? "" : "/";
    return request(this.#url, method, this.#path + joint + own, body, { ...this.#options, ...options });
  }

  async #entry(path, body) {
    return (await this.send("POST", path, body)).entry;
  }

  async #send(method, path, body, options, inputs) {
    let answer;
    try {
      answer = await this.#request(method, path, body, options);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 401) this.close();
      if ([409, 412].includes(error.status)) await this.#catchUp().catch(() => {});
      throw new Refusal(error.status, error.problem, inputs);
    }
    const state = answer?.entry && answer[NOUNS[this.kind]];
    if (state) await this.#reach(state);
    return answer;
  }

  // The command has happened, so nothing that goes wrong here may look as if it had not.
  async #reach(state) {
    const isShown = () => this.#told >= state.version;
    if (this.status === "live") await this.#until(isShown, STREAM_LAG_MS);
    await this.#inTurn(() => isShown() || this.#readPassages(state)).catch(() => this.#show({ state }));
  }

  async #until(holds, milliseconds) {
    const met = new AbortController();
    const stop = this.subscribe(() => (holds() || this.status === "closed") && met.abort());
    await pause(milliseconds, met.signal);
    stop();
  }

  // Whatever changes `passages` waits its turn, so that an older reading never lands on a newer one.
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #catchUp() {
    return this.#inTurn(async () => {
      const state = await this.#request("GET", "");
      if (state.version > this.#told) await this.#readPassages(state);
    });
  }

  #page(before) {
    return this.#request("GET", `passages?order=desc&limit=${PAGE}${before ? `&before=${before}` : ""}`);
  }

  async #readPassages(state) {
    const passages = [];
    let before;
    do {
      const page = await this.#page(before);
      passages.unshift(...page.items.reverse());
      before = page.next_cursor;
    } while (before && (passages.length < PAGE || before > this.#floor));
    this.#told = Math.max(this.#told, state.version);
    this.#show({ state, ...this.#window(passages, Boolean(before)) });
  }

  #window(passages, hasEarlier) {
    const kept = passages.filter(({ seq }, place) => seq >= this.#floor || place >= passages.length - PAGE);
    return { passages: kept, hasEarlier: hasEarlier || kept.length < passages.length };
  }

  async #hear({ entry, passages, dropped, session, campaign }) {
    const state = session ?? campaign;
    if (entry.seq <= this.#told) return;
    if (!passages || entry.kind === "seat") return this.#readPassages(state);
    const { hasEarlier } = this.#snapshot;
    const oldest = hasEarlier ? this.passages[0]?.seq : 0;
    const bySeq = new Map([...this.passages, ...passages].map((each) => [each.seq, each]));
    const kept = [...bySeq.values()].filter(({ seq }) => seq >= oldest && !dropped.includes(seq));
    if (hasEarlier && kept.length < PAGE) return this.#readPassages(state);
    this.#told = entry.seq;
    const inOrder = kept.sort((a, b) => a.seq - b.seq);
    this.#show({ state, ...this.#window(inOrder, hasEarlier) });
  }

  async #follow() {
    const { signal } = this.#closing;
    let after = this.state.version;
    for (let tries = 0; !signal.aborted; tries++) {
      const watch = watchdog(this.#options.silence ?? SILENCE_MS, signal);
      let failure;
      try {
        const url = urlAt(this.#url, `${this.#path}/events?passages=true&after=${after}`);
        const response = await answerTo(url, { headers: headersFor(this.#options), signal: watch.signal });
        this.#show({ status: "live" });
        tries = 0;
        for await (const event of eventsIn(response, watch.feed)) {
          await this.#inTurn(() => this.#hear(event));
          after = event.entry.seq;
          tell(this.#listeners, event.entry);
        }
      } catch (error) {
        if (isGone(error)) this.close();
        failure = error;
      }
      watch.end();
      this.#show({ status: "reconnecting" });
      await pause(backoff(tries, failure), signal);
    }
  }

  #show(changes) {
    const old = this.#snapshot;
    const next = { ...old, ...changes };
    if (next.state.version <= old.state.version) next.state = old.state;
    if (changes.passages && JSON.stringify(next.passages) === JSON.stringify(old.passages))
      next.passages = old.passages;
    if (old.status === "closed" || Object.keys(next).every((part) => next[part] === old[part])) return;
    this.#snapshot = next;
    tell(this.#subscribers, next);
  }
}

// One listener's fault must not stop the others, or the stream.
function tell(listeners, news) {
  for (const listener of [...listeners]) {
    try {
      listener(news);
    } catch (error) {
      console.error(error);
    }
  }
}
