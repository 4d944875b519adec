// This module notices that a backup has been restored, so that part of the story that was shown is lost.

/** @import { Entry, State } from "../client.js" */
/** @import { Connection } from "./connection.js" */

const NEW_SEEDS = "kind=reseed&kind=reveal&kind=import";

/**
 * Returns the last version that the two states have in common, or null if `fresh` carries on from `shown`.
 * A restore gives the game a new seed, and so a new commitment, in an entry of kind `reseed`.
 * @param {Connection} connection
 * @param {State} shown
 * @param {State} fresh
 * @returns {Promise<number | null>}
 */
export async function findLastSharedVersion(connection, shown, fresh) {
  if (fresh.commitment !== shown.commitment) {
    /** @type {{ items: Entry[] }} */
    const { items } = await connection.read(`log?${NEW_SEEDS}&order=desc&before=${shown.version + 1}`);
    const reseed = items.find((entry) => entry.kind === "reseed");
    // The first item made the seed that was in use at the version shown, as the server now tells it.
    if (reseed && items[0].commitment !== shown.commitment) return reseed.seq - 1;
  }
  if (fresh.version < shown.version) return fresh.version;
  return null;
}
