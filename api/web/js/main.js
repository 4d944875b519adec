// The address picks the page: #seat/KEY is a game, #join/NOUN/ID/TOKEN an invitation, anything else the lobby.
// A token travels only in the fragment, which browsers never send, and leaves the address bar at once.

import { campaignPage } from "./band-of-blades/campaign.js";
import { sessionPage } from "./devils-dice/session.js";
import { connected } from "./shared/api.js";
import { careful, fill, h, ignoreSecondPresses, trouble } from "./shared/dom.js";
import { refreshForms } from "./shared/forms.js";
import { Game } from "./shared/game.js";
import { lobby } from "./shared/lobby.js";
import { keep, seatAt, takeSeat } from "./shared/shelf.js";

const PAGES = { session: sessionPage, campaign: campaignPage };
const MASTHEADS = {
  session: ["Devil's Dice", "Crossroads Cafe · open all night"],
  campaign: ["Band of Blades", "The Legion marches on"],
};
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

function shut(seat) {
  visit.abort();
  if (seatAt(seat.key)) keep({ ...seatAt(seat.key), isShut: true });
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

function masthead(noun = "session") {
  const [sign, hours] = MASTHEADS[noun];
  document.body.dataset.game = noun;
  fill(document.querySelector(".sign"), sign);
  document.querySelector(".sign").setAttribute("aria-label", `${sign}: all games`);
  fill(document.querySelector(".hours"), hours);
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const seat = seatInAddress();
  trouble();
  masthead(seat?.noun);
  fill(page, seat ? h("p.waiting", {}, "Shuffling…") : lobby(location.hash.length > 1 && NO_SEAT));
  if (!seat) return;
  try {
    const game = await Game.open(seat, signal);
    const you = JSON.stringify(game.state.you);
    const table = await PAGES[seat.noun](game);
    signal.throwIfAborted();
    fill(page, table);
    game.on("shut", () => shut(seat));
    // What a seat may see is drawn in many places, so a changed seat starts afresh. Drafts outlast that.
    game.on("state", (state) => (JSON.stringify(state.you) === you ? refreshForms() : show()));
    game.on("cards", refreshForms);
    game.start();
  } catch (error) {
    if ([401, 403, 404].includes(error.status)) return shut(seat);
    if (!signal.aborted) fill(page, lobby());
    throw error;
  }
}

ignoreSecondPresses();
for (const change of ["online", "offline"]) addEventListener(change, () => connected(true));
addEventListener("hashchange", careful(show));
careful(show)();
