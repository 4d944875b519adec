// The library against a real server, through a relay that can lose answers and cut or mute streams.
import assert from "node:assert/strict";
import { createServer, request as forward } from "node:http";
import { test } from "node:test";
import { create, open, Refusal } from "../../api/client/client.js";

const SERVER = process.env.SERVER_URL;
const SIXES = { dice: { d6: Array(8).fill(6) } };

async function relayFor(context) {
  const relay = { lose: 0, busy: 0, isMute: false, streams: new Set(), keys: [] };
  const server = createServer((asked, answer) => {
    const isStream = asked.url.includes("/events");
    if (asked.method !== "GET") relay.keys.push(asked.headers["idempotency-key"]);
    if (asked.method !== "GET" && relay.busy-- > 0) return answer.writeHead(429, { "Retry-After": "1" }).end("{}");
    const onward = forward(SERVER + asked.url, { method: asked.method, headers: asked.headers }, (real) => {
      if (asked.method !== "GET" && relay.lose-- > 0) return answer.destroy();
      answer.writeHead(real.statusCode, real.headers).flushHeaders();
      if (isStream) relay.streams.add(answer);
      real.on("data", (chunk) => (isStream && relay.isMute) || answer.write(chunk));
      real.on("end", () => answer.end()).on("error", () => {});
    });
    answer.on("close", () => onward.destroy());
    asked.pipe(onward.on("error", () => {}));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close().closeAllConnections());
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}` });
}

function closing(context, game) {
  context.after(() => game.close());
  return game;
}

const until = (game, holds) => new Promise((resolve) => game.subscribe((snapshot) => holds(snapshot) && resolve()));
const served = async (game) => (await game.send("GET", "passages?limit=1000")).items;

test("a lost answer and a 429 are retried under one key, and roll once", async (context) => {
  const relay = await relayFor(context);
  const game = closing(context, await create(relay.url, "devils-dice", SIXES));
  Object.assign(relay, { lose: 2, busy: 1, keys: [] });
  const began = Date.now();
  const entry = await game.play("sign-a-contract", { task: "Find her" }, { note: "The phone rings." });
  assert.ok(Date.now() - began >= 1000);
  assert.deepEqual([relay.keys.length, new Set(relay.keys).size, entry.seq, game.state.version], [4, 1, 2, 2]);
  assert.equal(game.passages[0].note, "The phone rings.");
});

test("a token whose answer was lost is not issued twice", async (context) => {
  const relay = await relayFor(context);
  const game = closing(context, await create(relay.url, "devils-dice"));
  relay.lose = 1;
  await assert.rejects(game.send("POST", "tokens", { role: "player" }));
  assert.equal((await game.send("GET", "tokens")).items.length, 2);
});

test("passages stay right through cuts, undo, edits, secrets and erasing", async (context) => {
  const relay = await relayFor(context);
  const owner = closing(context, await create(SERVER, "devils-dice", SIXES));
  const { token, id } = await owner.send("POST", "tokens", { role: "player" });
  const player = closing(context, await open(relay.url, { id: owner.id, token }));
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
    if (place % 3 === 1) for (const stream of relay.streams) stream.destroy();
    await step();
    await until(player, ({ state }) => state.version === place + 2);
    assert.deepEqual(player.passages, await served(player));
  }
  assert.equal(player.state.you.role, "spectator");
  assert.deepEqual(
    heard,
    [...steps.keys()].map((place) => place + 2),
  );
  await owner.send("DELETE", `tokens/${id}`);
  await until(player, ({ status }) => status === "closed");
});

test("a silent stream is noticed, and does not hold up a command", async (context) => {
  const relay = await relayFor(context);
  const game = closing(context, await create(relay.url, "band-of-blades", {}, { silence: 1500 }));
  relay.isMute = true;
  await game.note("Unheard");
  assert.equal(game.passages[0].note, "Unheard");
  await until(game, ({ status }) => status === "reconnecting");
  await until(game, ({ status }) => status === "live");
});

test("it holds the latest hundred, and loads more", async (context) => {
  const game = closing(context, await create(SERVER, "devils-dice"));
  for (let count = 1; count <= 103; count++) await game.note(`Note ${count}`);
  await game.send("DELETE", "notes/104");
  assert.deepEqual([game.passages.length, game.passages[0].note], [100, "Note 3"]);
  await game.earlier();
  assert.deepEqual(game.passages, await served(game));
  const snapshot = game.snapshot();
  await game.earlier();
  assert.equal(game.snapshot(), snapshot);
});

test("flat strings make a body, and a refusal names each input", async (context) => {
  const made = closing(context, await create(SERVER, "band-of-blades"));
  const game = closing(context, await open(SERVER, { id: made.id, token: made.token }));
  for (const name of ["Vey", "Osk"]) await game.play("add-character", { name, "actions.skirmish": "2", threat: "" });
  const values = { character: "1", "members.character": ["2"], action: "skirmish", "against.threat": "3" };
  await assert.rejects(game.play("teamwork", { ...values, "against.threat": "many" }), (error) => {
    assert.deepEqual(
      [error instanceof Refusal, error.status, Object.keys(error.fields)],
      [true, 422, ["against.threat"]],
    );
    return true;
  });
  const { request } = await game.play("teamwork", values);
  assert.deepEqual([request.against.threat, request.members[0].character], [3, 2]);
});

test("a stale action refreshes the state before it throws", async (context) => {
  const relay = await relayFor(context);
  const owner = closing(context, await create(SERVER, "devils-dice", SIXES));
  await owner.play("face-danger", {}, { dice: { d6: [4, 1, 1] } });
  const late = closing(context, await open(relay.url, { id: owner.id, token: owner.token }));
  relay.isMute = true;
  await owner.play("choice:lose-health");
  await assert.rejects(late.play("choice:lose-health"), { status: 409 });
  assert.equal(late.state.version, owner.state.version);
});
