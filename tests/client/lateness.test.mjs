// A late command may pass this client's own entries, and nobody else's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../../api/client/client.js";
import { closeAfter, goDown, pollUntil, readKinds, sign, startGame, waitFor } from "./support.mjs";

const STALE = { status: 412, code: "stale-version" };

function listGuards(relay) {
  return relay.writes.map(({ ifMatch }) => ifMatch);
}

test("a prompt play has no guard, and one that waited counts the entries before it", async (context) => {
  const { relay, game } = await startGame(context);
  await Promise.all([sign(game, "One"), game.note("Two"), sign(game, "Three")]);
  assert.deepEqual(listGuards(relay), [undefined, undefined, '"3"']);
});

test("after an outage a play is refused if the game moved on, and the rest are not", async (context) => {
  const { relay, game, other } = await startGame(context);
  await goDown(relay, game);
  const refused = assert.rejects(sign(game), STALE);
  const sent = [game.note("Mine"), game.roll("1d6"), game.oracle("yes-no")];
  await other.note("Theirs");
  relay.isDown = false;
  await Promise.all([refused, ...sent]);
  assert.deepEqual(await readKinds(game), ["note", "note", "dice", "oracle"]);
});

test("a play made without the stream is late from its first try", async (context) => {
  const { relay, game, other } = await startGame(context);
  relay.refusesStreams = true;
  relay.cutStreams();
  await waitFor(game, ({ status }) => status === "reconnecting");
  await other.note("Theirs");
  await assert.rejects(sign(game), STALE);
  assert.equal(game.state.version, 2);
  assert.equal((await sign(game)).seq, 3);
});

test("a retried play is refused if it had not landed and the game moved on", async (context) => {
  const { relay, game, other } = await startGame(context);
  relay.dropsWrites = true;
  const refused = assert.rejects(sign(game), STALE);
  await other.note("Theirs");
  await pollUntil(() => relay.writes.length > 0);
  relay.dropsWrites = false;
  await refused;
});

test("a play that had landed is replayed, and does not excuse the entry after it", async (context) => {
  const { relay, game, other } = await startGame(context);
  relay.hold = 1;
  const first = sign(game, "One");
  const refused = assert.rejects(sign(game, "Two"), STALE);
  await pollUntil(() => relay.held.length === 1);
  await other.note("Theirs");
  relay.held[0].answer.destroy();
  assert.equal((await first).seq, 2);
  await refused;
});

test("an own entry that the state already showed is not counted twice", async (context) => {
  for (const othersPlay of [false, true]) {
    const { relay, game, other } = await startGame(context);
    relay.hold = 1;
    const noting = game.note("Mine");
    await waitFor(game, ({ state }) => state.version === 2);
    const signing = sign(game);
    if (othersPlay) await other.note("Theirs");
    await pollUntil(() => relay.held.length === 1);
    relay.held[0].release();
    await noting;
    if (othersPlay) await assert.rejects(signing, STALE);
    else assert.equal((await signing).seq, 3);
  }
});

test("a replay, a refusal and a new token add no entry, and excuse none", async (context) => {
  const { relay, game, other } = await startGame(context);
  await game.note("Mine", { id: "old" });
  relay.isMute = true;
  await other.note("Theirs");
  await Promise.all([
    game.note("Mine", { id: "old" }),
    assert.rejects(game.roll("nonsense"), { status: 422 }),
    game.send("POST", "tokens", { role: "player" }),
    assert.rejects(sign(game), STALE),
  ]);
});

test("a cancelled command that had landed counts as this client's own", async (context) => {
  const { relay, game } = await startGame(context);
  relay.hold = 1;
  const cancelled = assert.rejects(game.note("Landed"), { code: "cancelled" });
  const signing = sign(game);
  await pollUntil(() => relay.held.length === 1);
  game.pending[0].cancel();
  await cancelled;
  await signing;
  assert.deepEqual(await readKinds(game), ["note", "sign-a-contract"]);
});

test("a cancelled command that had not landed excuses nothing, and never lands", async (context) => {
  const commands = [
    ["POST", "notes", { text: "Mine" }],
    ["POST", "erase", { entries: [2] }],
    ["POST", "tables?name=Rain", new Blob(["Drizzle\nStorm\n"], { type: "text/plain" })],
    ["PATCH", "", { title: "Velvet" }],
    ["DELETE", ""],
  ];
  const { relay, game, other } = await startGame(context);
  await game.note("First");
  for (const command of commands) {
    relay.dropsWrites = true;
    relay.writes = [];
    const cancelled = assert.rejects(game.send(...command), { code: "cancelled" });
    const refused = assert.rejects(sign(game), STALE);
    await other.note("Mine");
    await pollUntil(() => relay.writes.length > 0);
    game.pending[0].cancel();
    await pollUntil(() => relay.writes.at(-1).url.endsWith("sign-a-contract"));
    relay.dropsWrites = false;
    await Promise.all([cancelled, refused]);
  }
  assert.deepEqual(await readKinds(game), Array(1 + commands.length).fill("note"));
});

test("the option version guards any command", async (context) => {
  const { game, other } = await startGame(context);
  await other.note("Theirs");
  await waitFor(game, ({ state }) => state.version === 2);
  await assert.rejects(game.note("Mine", { version: 1 }), STALE);
  await assert.rejects(game.send("PATCH", "", { title: "Velvet" }, { version: 1 }), STALE);
  await assert.rejects(sign(game, "Find her", { version: 1 }), STALE);
  await game.note("Mine", { version: 2 });
  assert.equal((await game.roll("1d6", { version: 2 })).seq, 4);
});

test("after a reload, a replayed command counts for the play that waited behind it", async (context) => {
  const { relay, game } = await startGame(context);
  await game.note("Mine", { id: "first" });
  const reloaded = closeAfter(context, await open(relay.url, { id: game.id, token: game.token }));
  await Promise.all([reloaded.note("Mine", { id: "first" }), sign(reloaded, "Find her", { version: 1 })]);
  assert.deepEqual(await readKinds(game), ["note", "sign-a-contract"]);
});

test("a queued undo or redo follows on from this client's own commands", async (context) => {
  const { game } = await startGame(context);
  await sign(game, "One");
  const [played, undone, redone] = await Promise.all([sign(game, "Two"), game.undo(), game.redo()]);
  assert.equal(undone.undoes, played.seq);
  assert.equal(redone.kind, "redo");
  assert.equal(game.state.contracts.length, 2);
});

test("a late undo never takes back a play that its player has not seen", async (context) => {
  for (const sawAPlay of [false, true]) {
    const { relay, game, other } = await startGame(context);
    if (sawAPlay) await sign(game, "Mine");
    await goDown(relay, game);
    const noting = game.note("First");
    const refused = assert.rejects(game.undo(), { code: sawAPlay ? "stale-action" : "stale-version" });
    await sign(other, "Theirs");
    relay.isDown = false;
    await Promise.all([noting, refused]);
  }
});

test("a stale action refreshes the state before it throws", async (context) => {
  const { relay, game, other } = await startGame(context);
  await game.play("face-danger", {}, { dice: { d6: [4, 1, 1] } });
  relay.isMute = true;
  await other.play("choice:lose-health");
  await assert.rejects(game.play("choice:lose-health"), { status: 409 });
  assert.equal(game.state.version, other.state.version);
});

test("an action that the stream has not yet listed is found by reading the game", async (context) => {
  const { relay, game, other } = await startGame(context);
  relay.isMute = true;
  await other.play("face-danger", {}, { dice: { d6: [4, 1, 1] } });
  relay.busy = 1;
  assert.equal((await game.play("choice:lose-health")).seq, 3);
});
