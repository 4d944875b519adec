// The address picks the page: #seat/KEY is a game, #join/NOUN/ID/TOKEN an invitation, #sequel/KEY the lobby
// with an offer to continue that seat's game, and anything else the lobby.
// A token travels only in the fragment, which browsers never send, and leaves the address bar at once.

import { Refusal } from "../../client.js";
import { buildCampaignPage } from "./band-of-blades/campaign.js";
import { buildSessionPage } from "./devils-dice/session.js";
import { DraftStore, listWords } from "./drafts/store.js";
import { buildLobby } from "./lobby/lobby.js";
import { findSeat, forgetSeat, saveSeat, takeSeat } from "./lobby/shelf.js";
import { readReference, showConnection } from "./server.js";
import { Game } from "./table/game.js";
import { makeJournalLink } from "./table/links.js";
import { drawPanel, fill, findPart, h } from "./ui/dom.js";
import { catchAndShowErrors, clearErrors, forgetAnnouncements } from "./ui/messages.js";
import { ignoreSecondPresses } from "./ui/presses.js";

const MASTHEADS = {
  session: { sign: "Devil's Dice", hours: "Crossroads Cafe · open all night" },
  campaign: { sign: "Band of Blades", hours: "The Legion marches on" },
};
const NO_SEAT =
  "This browser has no seat at that game. Where you were playing, open Table and choose “Open my seat on another device”.";
const LOCKED_OUT =
  "This seat has been revoked, or the game has been erased. If it still exists, its owner can give you a new link.";

const page = findPart("#page");
let visit = new AbortController();

function findSeatInAddress() {
  const invitation = location.hash.match(/^#join\/(session|campaign)\/(\w+)\/([\w-]+)$/);
  if (!invitation) return findSeat(location.hash.replace("#seat/", ""));
  const [, noun, id, token] = invitation;
  const seat = takeSeat({ noun: /** @type {Noun} */ (noun), id, token });
  history.replaceState(null, "", `#seat/${seat.key}`);
  return seat;
}

/** @param {Seat} seat */
function showLockedOut(seat) {
  visit.abort();
  const kept = findSeat(seat.key);
  if (kept) saveSeat({ ...kept, isShut: true });
  const back = h("a", { href: "#" }, "Back to your games");
  const words = new DraftStore(seat.key, visit.signal, () => {}).list().flatMap(listWords);
  const paragraphs = words.map((text) => h("p.narration", {}, text));
  const unsent = words.length > 0 && drawPanel("You had not sent these words", paragraphs);
  fill(
    page,
    h("div.lobby", {}, h("h1", {}, "The door is locked"), h("p", { role: "status" }, LOCKED_OUT), unsent, back),
  );
}

/**
 * Goes to the journal, which is all that a reader's token opens.
 * @param {Seat} seat
 */
function showJournal(seat) {
  if (!seat.role) forgetSeat(seat);
  location.replace(makeJournalLink(seat, seat.token));
}

/** @param {Noun} noun */
function showMasthead(noun) {
  const { sign, hours } = MASTHEADS[noun];
  document.body.dataset.game = noun;
  document.body.classList.remove("busy");
  document.title = sign;
  fill(findPart(".sign"), sign);
  findPart(".sign").setAttribute("aria-label", `${sign}: all games`);
  fill(findPart(".hours"), hours);
}

/** @type {(seat: Seat, signal: AbortSignal) => Promise<void>} */
async function showGame(seat, signal) {
  const game = await Game.open(seat, signal);
  const you = JSON.stringify(game.state.you);
  let table;
  if (seat.noun === "session") table = await buildSessionPage(/** @type {Game<Session>} */ (game));
  else table = await buildCampaignPage(/** @type {Game<Campaign>} */ (game));
  signal.throwIfAborted();
  fill(page, table);
  game.on("locked-out", () => showPage(seat));
  // What a seat may see is drawn in many places, so a changed seat starts afresh. Drafts outlast that.
  game.on("state", async () => {
    if (JSON.stringify(game.state.you) !== you) await showPage(seat);
  });
  game.start();
  // The edit forms are made from the OpenAPI document. It is fetched now, so that they open in an outage too.
  if (game.role !== "spectator") readReference("/openapi.json");
}

/** @param {Seat | null} seat */
async function showPage(seat) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  clearErrors();
  forgetAnnouncements();
  showConnection(true);
  showMasthead(seat?.noun ?? "session");
  if (!seat) {
    const continued = findSeat(location.hash.replace("#sequel/", ""));
    const notice = location.hash.length > 1 && !continued ? NO_SEAT : undefined;
    fill(page, buildLobby(signal, notice, continued));
    return;
  }

  fill(page, h("p.loading", {}, "Shuffling…"));
  try {
    await showGame(seat, signal);
  } catch (error) {
    const status = error instanceof Refusal ? error.status : 0;
    if (status === 403) return showJournal(seat);
    if (status === 401 || status === 404) return showLockedOut(seat);
    if (!signal.aborted) fill(page, buildLobby(signal));
    throw error;
  }
}

const followAddress = catchAndShowErrors(() => showPage(findSeatInAddress()));
ignoreSecondPresses();
addEventListener("online", () => showConnection(true));
addEventListener("offline", () => showConnection(false));
addEventListener("hashchange", followAddress);
followAddress();
