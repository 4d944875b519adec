// The address picks the page: #seat/KEY is a game, #join/NOUN/ID/TOKEN an invitation, anything else the lobby.
// A token travels only in the fragment, which browsers never send, and leaves the address bar at once.

import { campaignPage } from "./campaign.js";
import { careful, fill, h, trouble } from "./dom.js";
import { Game } from "./game.js";
import { lobby } from "./lobby.js";
import { sessionPage } from "./session.js";
import { seatAt, takeSeat } from "./shelf.js";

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

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const seat = seatInAddress();
  trouble();
  fill(page, seat ? h("p.waiting", {}, "Shuffling…") : lobby());
  if (!seat) return;
  try {
    const game = await Game.open(seat, signal);
    const table = await PAGES[seat.noun](game);
    signal.throwIfAborted();
    fill(page, table);
    game.start();
  } catch (error) {
    if (!signal.aborted) fill(page, lobby());
    throw error;
  }
}

addEventListener("hashchange", careful(show));
careful(show)();
