// The state and the passages, as the stream keeps them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { create, open } from "../../api/client/client.js";
import {
  closeAfter,
  goDown,
  pollUntil,
  readPassages,
  SERVER,
  SIXES,
  startGame,
  startRelay,
  waitFor,
} from "./support.mjs";

test("passages stay right through cuts, undo, edits, secrets and erasing", async (context) => {
  const relay = await startRelay(context);
  const owner = closeAfter(context, await create(SERVER, "devils-dice", SIXES));
  const { token, id } = await owner.send("POST", "tokens", { role: "player" });
  const player = closeAfter(context, await open(relay.url, { id: owner.id, token }));
  const heard = [];
  player.onEntry(({ seq }) => heard.push(seq));
  const steps = [
    () => owner.roll("2d6+1", { note: "One" }),
    () => owner.note("Two", { follows: 2 }),
    () => owner.undo(),
    () => owner.redo(),
    () => owner.send("POST", "dossier", { kind: "person", name: "Pell" }),
    () => owner.note("Three", { about: [1] }),
    () => owner.send("PATCH", "dossier/1", { secret: true }),
    () => owner.send("PUT", "notes/3", { text: "Four" }),
    () => owner.send("POST", "erase", { entries: [2] }),
    () => owner.send("PATCH", `tokens/${id}`, { role: "owner" }),
    () => owner.send("PATCH", `tokens/${id}`, { role: "spectator" }),
  ];
  for (const [place, step] of steps.entries()) {
    if (place % 3 === 1) relay.cutStreams();
    await step();
    await waitFor(player, ({ state }) => state.version === place + 2);
    assert.deepEqual(player.passages, await readPassages(player));
  }
  assert.equal(player.state.you.role, "spectator");
  await pollUntil(() => heard.length >= steps.length);
  assert.deepEqual(
    heard,
    [...steps.keys()].map((place) => place + 2),
  );
  await owner.send("DELETE", `tokens/${id}`);
  await waitFor(player, ({ status }) => status === "closed");
});

test("a silent stream is noticed, and does not hold up a command", async (context) => {
  const relay = await startRelay(context);
  const game = closeAfter(context, await create(relay.url, "band-of-blades", {}, { silence: 1500 }));
  relay.isMute = true;
  await game.note("Unheard");
  assert.equal(game.passages[0].note, "Unheard");
  await waitFor(game, ({ status }) => status === "reconnecting");
  await waitFor(game, ({ status }) => status === "live");
});

test("it holds the latest hundred, and loads more", async (context) => {
  const game = closeAfter(context, await create(SERVER, "devils-dice"));
  for (let count = 1; count <= 103; count++) await game.note(`Note ${count}`);
  await game.send("DELETE", "notes/104");
  assert.deepEqual([game.passages.length, game.passages[0].note], [100, "Note 3"]);
  await game.earlier();
  assert.deepEqual(game.passages, await readPassages(game));
  const snapshot = game.snapshot();
  await game.earlier();
  assert.equal(game.snapshot(), snapshot);
});

test("a reconnection that finds nothing new keeps the same state and passages", async (context) => {
  const { relay, game } = await startGame(context);
  await game.note("One");
  const before = game.snapshot();
  await goDown(relay, game);
  relay.isDown = false;
  await waitFor(game, ({ status }) => status === "live");
  assert.equal(game.state, before.state);
  assert.equal(game.passages, before.passages);
});

test("a subscriber that sends a command leaves no other with an old snapshot", async (context) => {
  const { game } = await startGame(context);
  let second;
  game.subscribe(({ pending }) => {
    if (pending.length === 1 && pending[0].body.text === "One") second = game.note("Two");
  });
  const areCurrent = new Set();
  game.subscribe((snapshot) => areCurrent.add(snapshot === game.snapshot()));
  await game.note("One");
  assert.equal((await second).seq, 3);
  assert.deepEqual([...areCurrent], [true]);
});
