// The address picks the page: #seat/KEY is a game, #join/NOUN/ID/TOKEN an invitation, anything else the lobby.
// A token travels only in the fragment, which browsers never send, and leaves the address bar at once.

import { campaignPage } from "./band-of-blades/campaign.js";
import { sessionPage } from "./devils-dice/session.js";
import { careful, fill, h, trouble } from "./shared/dom.js";
import { Game } from "./shared/game.js";
import { lobby } from "./shared/lobby.js";
import { seatAt, takeSeat } from "./shared/shelf.js";

const PAGES = { session: sessionPage, campaign: campaignPage };
const page = document.getElementById("page");
let visit = new AbortController();

function seatInAddress() {
  const invitation = location.hash.match(/^#join\/(session|campaign)\/(\w+)\/([\w-]+)$/);
  if (!invitation) return seatAt(location.hash.replace("#seat/", ""));
  const seat = takeSeat(...invitation.slice(1));
  history.replaceState(null, "", `#seat/${seat.key}`);
  return seat;
}

const NO_SEAT =
  "This browser has no seat at that game. Where you were playing, open Table and choose “Open my seat on another device”.";
const SHUT = "This seat has been revoked, or the game has been erased. Ask its owner for a new link.";

function shut() {
  visit.abort();
  fill(
    page,
    h(
      "div.lobby",
      {},
      h("h1", {}, "The door is locked"),
      h("p", { role: "status" }, SHUT),
      h("a", { href: "#" }, "Back to your games"),
    ),
  );
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const seat = seatInAddress();
  trouble();
  fill(page, seat ? h("p.waiting", {}, "Shuffling…") : lobby(location.hash.length > 1 && NO_SEAT));
  if (!seat) return;
  try {
    const game = await Game.open(seat, signal);
    const { role } = game;
    const table = await PAGES[seat.noun](game);
    signal.throwIfAborted();
    fill(page, table);
    game.on("shut", shut);
    game.on("state", () => game.role !== role && show());
    game.start();
  } catch (error) {
    if ([401, 404].includes(error.status)) return shut();
    if (!signal.aborted) fill(page, lobby());
    throw error;
  }
}

addEventListener("hashchange", careful(show));
careful(show)();
