// The relay moves from one server to another, which was restored from a backup of the first.
// In the backup each game is at version 2, with one note, so its `reseed` entry is number 3.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "../../api/client/client.js";
import { closeAfter, goDown, pollUntil, readKinds, readPassages, sign, startRelay, waitFor } from "./support.mjs";

const RESTORED = process.env.RESTORED_URL;
const SEATS = JSON.parse(process.env.SEATS);

/** Adds cards that the backup lacks, and stops with the server down. */
async function playPastTheBackup(context, lostCount) {
  const seat = SEATS.pop();
  const relay = await startRelay(context);
  const game = closeAfter(context, await open(relay.url, seat));
  await game.loadCards();
  const heard = [];
  game.onEntry(({ seq, kind }) => heard.push(`${seq} ${kind}`));
  for (let count = 0; count < lostCount; count++) await game.send("POST", "dossier", { kind: "clue", name: "Lost" });
  await pollUntil(() => heard.length === lostCount);
  heard.length = 0;
  await goDown(relay, game);
  relay.target = RESTORED;
  const other = closeAfter(context, await open(RESTORED, seat));
  return { relay, game, other, heard };
}

for (const [name, lostCount, newCount] of [
  ["a lower version", 3, 0],
  ["the same version", 1, 0],
  ["a higher version", 2, 3],
  ["a backup that lost nothing", 0, 0],
]) {
  test(`after a restore to ${name}, the store and onEntry carry on`, async (context) => {
    const { relay, game, other, heard } = await playPastTheBackup(context, lostCount);
    for (let count = 0; count < newCount; count++) await other.note(`New ${count}`);
    relay.isDown = false;
    await waitFor(game, ({ status }) => status === "live");
    assert.deepEqual(game.state, other.state);
    assert.deepEqual(game.passages, await readPassages(other));
    assert.deepEqual(game.cards, []);
    await other.note("Later");
    await pollUntil(() => heard.at(-1) === `${other.state.version} note`);
    const notes = Array.from({ length: newCount + 1 }, (_, place) => `${place + 4} note`);
    assert.deepEqual(heard, ["3 reseed", ...notes]);
    assert.equal(game.passages.at(-1).note, "Later");
  });
}

test("a play that saw the lost story is refused, though the version is the same", async (context) => {
  const { relay, game } = await playPastTheBackup(context, 1);
  const refused = assert.rejects(sign(game), { code: "stale-version" });
  const noting = game.note("Kept");
  relay.refusesStreams = true;
  relay.isDown = false;
  await Promise.all([refused, noting]);
  assert.deepEqual(await readKinds(game), ["note", "reseed", "note"]);
});

test("a note that lands at a lower version shows, and lost entries excuse nothing", async (context) => {
  const { relay, game, other } = await playPastTheBackup(context, 3);
  relay.refusesStreams = true;
  relay.isDown = false;
  await game.note("Kept");
  assert.equal(game.state.version, 4);
  assert.equal(game.passages.at(-1).note, "Kept");
  await other.note("Theirs");
  await assert.rejects(sign(game), { code: "stale-version" });
});

test("a seed that is revealed in a later outage is not taken for another restore", async (context) => {
  const { relay, game, other, heard } = await playPastTheBackup(context, 1);
  relay.isDown = false;
  await pollUntil(() => heard.length === 1);
  await goDown(relay, game);
  await other.send("POST", "reveal", {});
  relay.isDown = false;
  await pollUntil(() => heard.includes("4 reveal"));
  assert.deepEqual(heard, ["3 reseed", "4 reveal"]);
});
