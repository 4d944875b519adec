// Requests that have to be tried again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseWait, keepTrying } from "../../api/client/client/retries.js";
import { Refusal } from "../../api/client/client.js";
import { goDown, pollUntil, readItems, readKinds, sign, startGame, waitFor } from "./support.mjs";

test("a lost answer and a 429 are retried under one key, and roll once", async (context) => {
  const waits = [];
  const { relay, game } = await startGame(context, "devils-dice", { onRetry: (error) => waits.push(error.retryAfter) });
  relay.busy = 1;
  relay.lose = 2;
  const entry = await sign(game, "Find her", { note: "The phone rings." });
  assert.deepEqual(waits, [1000, undefined, undefined]);
  assert.equal(new Set(relay.writes.map(({ key }) => key)).size, 1);
  assert.equal(entry.seq, 2);
  assert.equal(game.state.version, 2);
  assert.equal(game.passages[0].note, "The phone rings.");
});

test("a wait is at least as long as the server asked", () => {
  const refusal = new Refusal(429, {});
  refusal.retryAfter = 60_000;
  assert.equal(chooseWait(0, refusal), 60_000);
});

test("waking does not cut short the wait for a rate limit", async () => {
  const refusal = new Refusal(429, {});
  refusal.retryAfter = 600_000;
  const stopping = new AbortController();
  let tries = 0;
  async function attempt() {
    tries += 1;
    if (tries === 1) throw refusal;
  }
  const options = { patience: Infinity, signal: stopping.signal, getWakeSignal: () => AbortSignal.abort() };
  const trying = keepTrying(attempt, options);
  setImmediate(() => stopping.abort());
  await assert.rejects(trying, { name: "AbortError" });
});

test("a waiting command goes as soon as the stream comes back", async (context) => {
  // The command is told to wait for a day, so only the return of the stream can send it.
  const { relay, game } = await startGame(context, "devils-dice", { patience: Infinity });
  const realFetch = globalThis.fetch;
  context.mock.method(globalThis, "fetch", (address, init) => {
    if (init.method !== "POST" || !relay.isDown) return realFetch(address, init);
    return new Response("{}", { status: 503, headers: { "Retry-After": "86400" } });
  });
  await goDown(relay, game);
  const noting = game.note("Waiting");
  await waitFor(game, ({ pending }) => pending[0].tries === 1);
  relay.isDown = false;
  assert.equal((await noting).note, "Waiting");
});

test("a token whose answer was lost is not issued twice", async (context) => {
  const { relay, game } = await startGame(context);
  relay.lose = 1;
  await assert.rejects(game.send("POST", "tokens", { role: "player" }));
  assert.equal((await readItems(game, "tokens")).length, 2);
});

test("a command that runs out of patience leaves the queue, and the next goes", async (context) => {
  const { relay, game } = await startGame(context);
  relay.busy = 1;
  const impatient = game.send("POST", "notes", { text: "One" }, { patience: 0 });
  const next = game.roll("1d6");
  await assert.rejects(impatient, { status: 429 });
  await next;
  assert.deepEqual(await readKinds(game), ["dice"]);
});

test("a command resolves though the game cannot be read after it", async (context) => {
  const { relay, game } = await startGame(context, "devils-dice", { patience: 0 });
  relay.isMute = true;
  relay.hold = 1;
  const noting = game.note("Landed");
  await pollUntil(() => relay.held.length === 1);
  relay.isDown = true;
  relay.held[0].release();
  assert.equal((await noting).seq, 2);
  assert.equal(game.state.version, 2);
});
