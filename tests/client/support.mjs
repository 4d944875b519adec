// A relay in front of a real server, which can lose answers and cut or mute streams, and games that use it.
import { createServer, request as forward } from "node:http";
import { create, open } from "../../api/client/client.js";

export const SERVER = process.env.SERVER_URL;
export const SIXES = { dice: { d6: Array(8).fill(6) } };

class Relay {
  target = SERVER;
  /** This many writes will reach the server and lose their answers. */
  lose = 0;
  /** This many writes will be answered with 429. */
  busy = 0;
  /** This many writes will reach the server, and their answers will be kept in `held`. */
  hold = 0;
  isDown = false;
  isMute = false;
  dropsWrites = false;
  refusesStreams = false;
  streams = new Set();
  held = [];
  reads = [];
  writes = [];

  cutStreams() {
    for (const stream of this.streams) stream.destroy();
  }

  async handle(asked, answer) {
    const isStream = asked.url.includes("/events");
    const isWrite = !["GET", "HEAD"].includes(asked.method);
    const body = Buffer.concat(await asked.toArray().catch(() => []));
    if (isWrite) {
      const { "idempotency-key": key, "if-match": ifMatch } = asked.headers;
      this.writes.push({ url: asked.url, key, ifMatch, body: body.toString() });
    } else {
      this.reads.push(asked.url);
    }
    if (this.isDown || (isWrite && this.dropsWrites) || (isStream && this.refusesStreams)) return answer.destroy();
    if (isWrite && this.#use("busy")) return answer.writeHead(429, { "Retry-After": "1" }).end("{}");
    const onward = forward(this.target + asked.url, { method: asked.method, headers: asked.headers }, (real) => {
      real.on("error", () => {});
      if (isWrite && this.#use("lose")) answer.destroy();
      else if (isWrite && this.#use("hold")) this.held.push({ answer, release: () => this.#pass(real, answer, false) });
      else this.#pass(real, answer, isStream);
    });
    answer.on("close", () => onward.destroy());
    onward.on("error", () => answer.destroy());
    onward.end(body);
  }

  #use(fault) {
    if (this[fault] === 0) return false;
    this[fault] -= 1;
    return true;
  }

  #pass(real, answer, isStream) {
    answer.writeHead(real.statusCode, real.headers).flushHeaders();
    if (isStream) this.streams.add(answer);
    real.on("data", (chunk) => {
      if (!isStream || !this.isMute) answer.write(chunk);
    });
    real.on("end", () => answer.end());
  }
}

export async function startRelay(context) {
  const relay = new Relay();
  const server = createServer((asked, answer) => relay.handle(asked, answer));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  relay.url = `http://127.0.0.1:${server.address().port}`;
  return relay;
}

export function closeAfter(context, game) {
  context.after(() => game.close());
  return game;
}

/** Opens one seat twice: `game` goes through the relay, and `other` is another device with a sound network. */
export async function startGame(context, kind = "devils-dice", options = {}) {
  const relay = await startRelay(context);
  const other = closeAfter(context, await create(SERVER, kind, kind === "devils-dice" ? SIXES : {}));
  const game = closeAfter(context, await open(relay.url, { id: other.id, token: other.token, ...options }));
  await waitFor(game, ({ status }) => status === "live");
  return { relay, game, other };
}

export function waitFor(game, condition) {
  return new Promise((resolve) => {
    game.subscribe((snapshot) => {
      if (condition(snapshot)) resolve();
    });
  });
}

export async function pollUntil(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}

export async function goDown(relay, game) {
  relay.isDown = true;
  relay.cutStreams();
  await waitFor(game, ({ status }) => status === "reconnecting");
}

export async function readItems(game, path) {
  const { items } = await game.send("GET", path);
  return items;
}

export function readPassages(game) {
  return readItems(game, "passages?limit=1000");
}

/** Returns the kind of each entry after the first, which starts the game. */
export async function readKinds(game) {
  const entries = await readItems(game, "log?after=1");
  return entries.map((entry) => entry.kind);
}

export function sign(game, task = "Find her", options = {}) {
  return game.play("sign-a-contract", { task }, options);
}
