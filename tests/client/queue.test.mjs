// The commands that are on their way: their order, double presses, ids, cancelling and closing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, Refusal } from "../../api/client/client.js";
import { closeAfter, goDown, pollUntil, readKinds, SERVER, sign, startGame, waitFor } from "./support.mjs";

test("commands join pending at once, and go in order, one at a time", async (context) => {
  const { relay, game } = await startGame(context);
  relay.hold = 1;
  const card = { kind: "person", name: "Pell" };
  const sent = [game.note("One"), sign(game), game.oracle("yes-no"), game.send("POST", "dossier", card)];
  card.name = "Changed afterwards";
  assert.deepEqual(
    game.pending.map(({ method, path, body, tries }) => [method, path, body, tries]),
    [
      ["POST", "notes", { text: "One" }, 1],
      ["POST", "moves/sign-a-contract", { task: "Find her" }, 0],
      ["POST", "oracles/yes-no", {}, 0],
      ["POST", "dossier", { kind: "person", name: "Pell" }, 0],
    ],
  );
  assert.equal(game.snapshot().pending, game.pending);
  const ids = game.pending.map(({ id }) => id);
  await pollUntil(() => relay.held.length === 1);
  assert.equal(relay.writes.length, 1);
  relay.held[0].release();
  await Promise.all(sent);
  assert.deepEqual(
    relay.writes.map(({ key }) => key),
    ids,
  );
  assert.deepEqual(await readKinds(game), ["note", "sign-a-contract", "oracle", "add-card"]);
  assert.deepEqual(game.pending, []);
});

test("each try makes a new snapshot", async (context) => {
  const { relay, game } = await startGame(context);
  const tries = new Set();
  game.subscribe(({ pending }) => tries.add(pending[0]?.tries));
  relay.lose = 2;
  await game.note("One");
  assert.deepEqual([...tries], [undefined, 0, 1, 2, 3]);
});

test("reads, previews and dry runs do not wait", async (context) => {
  const { relay, game } = await startGame(context, "band-of-blades");
  await game.play("add-character", { name: "Vey" });
  relay.hold = 1;
  const noting = game.note("Held");
  await pollUntil(() => relay.held.length === 1);
  const asked = [
    game.send("GET", "seats"),
    game.send("HEAD", "seats"),
    game.send("POST", "preview", { character: 1, action: "skirmish" }),
    game.send("POST", "erase?dry_run=true", { entries: [3] }),
  ];
  assert.equal(game.pending.length, 1);
  assert.deepEqual((await Promise.all(asked))[3].texts, ["Held"]);
  relay.held[0].release();
  await noting;
});

test("a double press returns the first promise, and only while it is pending", async (context) => {
  const { game } = await startGame(context);
  const form = new FormData();
  form.set("task", "Find her");
  const presses = [
    () => game.play("sign-a-contract", form),
    () => game.note("One"),
    () => game.roll("1d6"),
    () => game.oracle("yes-no"),
  ];
  const first = presses.map((press) => press());
  for (const [place, press] of presses.entries()) assert.equal(press(), first[place]);
  await Promise.all([...first, game.note("One", { secret: true }), game.roll("1d6", { id: "another" })]);
  await game.note("One");
  assert.deepEqual(await readKinds(game), ["sign-a-contract", "note", "dice", "oracle", "note", "dice", "note"]);
});

test("the options id and version stay out of the body, and an id is pending once", async (context) => {
  const { relay, game } = await startGame(context);
  const commands = {
    play: (options) => game.play("face-danger", {}, options),
    note: (options) => game.note("One", options),
    roll: (options) => game.roll("1d6", options),
    oracle: (options) => game.oracle("yes-no", options),
    undo: (options) => game.undo(options),
    redo: (options) => game.redo(options),
    send: (options) => game.send("PATCH", "", { title: "Velvet" }, options),
  };
  for (const [id, command] of Object.entries(commands)) {
    const first = command({ id, version: game.state.version });
    assert.equal(command({ id }), first);
    await first;
    assert.equal(relay.writes.at(-1).key, id);
    assert.doesNotMatch(relay.writes.at(-1).body, /"id"|"version"/);
  }
  assert.equal(game.state.version, 8);
});

test("an id that no header can hold is rejected without a try", async (context) => {
  const { game } = await startGame(context);
  const noting = game.note("One", { id: "two\nlines" });
  assert.deepEqual(game.pending, []);
  await assert.rejects(noting, TypeError);
});

test("a command that is sent again after a reload is done once", async (context) => {
  const { relay, game } = await startGame(context);
  relay.hold = 1;
  const { version } = game.state;
  const signing = sign(game);
  const { id, method, path, body } = game.pending[0];
  await pollUntil(() => relay.held.length === 1);
  game.close();
  await assert.rejects(signing, { code: "closed" });
  const reloaded = closeAfter(context, await open(SERVER, { id: game.id, token: game.token }));
  const { entry } = await reloaded.send(method, path, body, { id, version });
  assert.equal(entry.seq, 2);
  assert.deepEqual(await readKinds(reloaded), ["sign-a-contract"]);
});

test("cancelling stops a command that is retrying or waiting, and the next goes", async (context) => {
  const { relay, game } = await startGame(context);
  await goDown(relay, game);
  const sent = Promise.allSettled([game.note("Retrying"), game.note("Waiting"), game.note("Kept")]);
  await waitFor(game, ({ pending }) => pending[0]?.tries === 2);
  for (const command of game.pending.slice(0, 2)) command.cancel();
  assert.equal(game.pending.length, 1);
  await pollUntil(() => relay.writes.at(-1).body.includes("Kept"));
  relay.isDown = false;
  for (const { reason } of (await sent).slice(0, 2)) {
    assert.ok(reason instanceof Refusal);
    assert.equal(reason.code, "cancelled");
  }
  assert.deepEqual(
    game.passages.map(({ note }) => note),
    ["Kept"],
  );
  assert.ok(!relay.writes.some(({ body }) => body.includes("Waiting")));
});

test("cancelling aborts a request in flight, and what had landed shows as usual", async (context) => {
  const { relay, game } = await startGame(context);
  relay.hold = 1;
  const noting = game.note("Landed");
  await pollUntil(() => relay.held.length === 1);
  game.pending[0].cancel();
  await assert.rejects(noting, { code: "cancelled" });
  await pollUntil(() => relay.held[0].answer.destroyed);
  await waitFor(game, ({ passages }) => passages[0]?.note === "Landed");
});

test("a signal stops a command that is sent with it", async (context) => {
  const { relay, game } = await startGame(context);
  relay.dropsWrites = true;
  const stopping = new AbortController();
  const noting = game.send("POST", "notes", { text: "One" }, { signal: stopping.signal });
  stopping.abort();
  await assert.rejects(noting, { name: "AbortError" });
  assert.deepEqual(game.pending, []);
});

test("closing settles all that is pending, and refuses more", async (context) => {
  const { relay, game } = await startGame(context, "devils-dice", { patience: Infinity });
  await goDown(relay, game);
  const sent = [game.note("One"), sign(game)];
  game.close();
  sent.push(game.roll("1d6"));
  await Promise.all(sent.map((promise) => assert.rejects(promise, { code: "closed" })));
  assert.deepEqual(game.pending, []);
});

test("a revoked seat closes the game, and settles what waited", async (context) => {
  const { relay, other } = await startGame(context);
  const seat = await other.send("POST", "tokens", { role: "player" });
  const game = closeAfter(context, await open(relay.url, { id: other.id, token: seat.token }));
  relay.refusesStreams = true;
  relay.cutStreams();
  await other.send("DELETE", `tokens/${seat.id}`);
  await Promise.all([
    assert.rejects(game.note("One"), { status: 401 }),
    assert.rejects(game.note("Two"), { code: "closed" }),
  ]);
  assert.equal(game.status, "closed");
});

test("a play that is not listed yet keeps its place, and is looked for at its turn", async (context) => {
  const { game } = await startGame(context, "band-of-blades");
  const adding = game.play("add-character", { name: "Vey" });
  const declaring = game.play("declare", { character: "1", action: "skirmish", goal: "Hold" });
  const missing = assert.rejects(game.play("judge:9"), { code: "not-listed" });
  const noting = game.note("After");
  assert.equal(game.pending[1].path, null);
  await Promise.all([adding, declaring, missing, noting]);
  assert.deepEqual(await readKinds(game), ["add-character", "declare", "note"]);
});

test("an id that is never in next says which method to use", async (context) => {
  const { game } = await startGame(context);
  await assert.rejects(game.play("oracle"), { code: "not-listed", message: /Use oracle\(slug\)/ });
  await assert.rejects(game.play("add-card"), { message: /send\("POST", "dossier"/ });
});
