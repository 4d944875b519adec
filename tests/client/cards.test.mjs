// The dossier in the store.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../../api/client/client.js";
import { closeAfter, goDown, readItems, startGame, waitFor } from "./support.mjs";

function addCard(game, name, fields = {}) {
  return game.send("POST", "dossier", { kind: "person", name, ...fields });
}

function countDossierReads(relay) {
  return relay.reads.filter((url) => url.endsWith("/dossier")).length;
}

test("cards are loaded on first use, once, and a snapshot keeps its identity", async (context) => {
  const { relay, game } = await startGame(context);
  await addCard(game, "Pell");
  assert.equal(countDossierReads(relay), 0);
  const before = game.snapshot();
  assert.deepEqual(before.cards, []);
  assert.equal(game.snapshot(), before);
  await waitFor(game, (snapshot) => snapshot !== before);
  const loaded = game.snapshot();
  assert.equal(loaded.cards[0].name, "Pell");
  assert.equal(await game.loadCards(), loaded.cards);
  assert.equal(game.snapshot(), loaded);
  await game.note("No card changes.");
  assert.equal(game.cards, loaded.cards);
  assert.equal(countDossierReads(relay), 1);
});

test("a command that changes a card resolves once cards show it, with or without the stream", async (context) => {
  const { relay, game } = await startGame(context);
  await game.loadCards();
  await addCard(game, "Pell");
  assert.equal(game.cards[0].name, "Pell");
  relay.isMute = true;
  await game.send("PATCH", "dossier/1", { name: "Mr. Pell" });
  assert.equal(game.cards[0].name, "Mr. Pell");
});

test("a player's cards stay right through secrets, removals, erasing and a change of seat", async (context) => {
  const { relay, other: owner } = await startGame(context);
  const seat = await owner.send("POST", "tokens", { role: "player" });
  const player = closeAfter(context, await open(relay.url, { id: owner.id, token: seat.token }));
  await player.loadCards();
  const steps = [
    [() => addCard(owner, "Pell"), [1]],
    [() => addCard(owner, "Zoe", { links: [1] }), [1, 2]],
    [() => addCard(owner, "Vey", { links: [2] }), [1, 2, 3]],
    [() => owner.send("PATCH", "dossier/1", { secret: true }), [2, 3]],
    [() => owner.send("PATCH", `tokens/${seat.id}`, { role: "owner" }), [1, 2, 3]],
    [() => owner.send("PATCH", `tokens/${seat.id}`, { role: "player" }), [2, 3]],
    [() => owner.send("DELETE", "dossier/2"), [3]],
    [() => owner.send("POST", "erase", { card: 3 }), []],
  ];
  for (const [place, [step, ids]] of steps.entries()) {
    await step();
    await waitFor(player, ({ state }) => state.version === place + 2);
    assert.deepEqual(
      player.cards.map(({ id }) => id),
      ids,
    );
    assert.deepEqual(player.cards, await readItems(player, "dossier"));
  }
});

test("cards that could not be loaded in an outage come with the stream", async (context) => {
  const { relay, game, other } = await startGame(context, "devils-dice", { patience: 0 });
  await goDown(relay, game);
  await assert.rejects(game.loadCards());
  await addCard(other, "Pell");
  relay.isDown = false;
  await waitFor(game, ({ status }) => status === "live");
  assert.equal(game.cards[0].name, "Pell");
});
