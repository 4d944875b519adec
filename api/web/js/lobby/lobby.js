// The lobby is the page for starting a game or a sequel, or importing a game.

import { Refusal } from "../../../client.js";
import { Controls, describeExcess } from "../drafts/controls.js";
import { makeTextField, NAME_LENGTH } from "../drafts/fields.js";
import { request } from "../server.js";
import { drawGuide } from "../table/guide.js";
import { drawLabelled, drawPanel, fill, h } from "../ui/dom.js";
import { Complaint, catchAndShowErrors, clearErrors, describeError, showError } from "../ui/messages.js";
import { drawButton, guardPress } from "../ui/presses.js";
import { takeSeat } from "./shelf.js";
import { buildYourGames } from "./your-games.js";

const NOT_SAVED = "That file is not a saved game. To get one, open a game's Table page and download the export.";
const SEQUEL =
  "Kassandra keeps her sheet, her open contracts, the Board, the tables and the house rules. The story begins on a " +
  "fresh page, and the first case stays as it is.";
const API_KEY = "devils-dice/api-key";
const TITLE = "devils-dice/new-title";
const TITLE_FIELD = makeTextField("title", "A title for the new game", NAME_LENGTH, { placeholder: "Optional" });

/**
 * @param {AbortSignal} signal It aborts when the person leaves the lobby, and so stops a game that is being started.
 * @param {string} [notice]
 * @param {Seat | null} [continued] With this, the lobby offers only a sequel of the seat's game.
 */
export function buildLobby(signal, notice, continued) {
  const status = h("div.status");
  const readTitle = () => sessionStorage.getItem(TITLE) ?? "";
  const controls = new Controls(({ title }) => {
    sessionStorage.setItem(TITLE, title);
    controls.show(TITLE_FIELD, title);
  });
  let isStarting = false;

  /** @type {(noun: Noun, path: string, body: object, doing: string) => Promise<void>} */
  async function createGame(noun, path, body, doing) {
    if (isStarting) return;
    isStarting = true;
    const cancelling = new AbortController();
    const stop = () => cancelling.abort();
    signal.addEventListener("abort", stop);
    const progress = h("progress", { "aria-label": doing });
    fill(status, h("p.chip.row", { role: "status" }, doing, progress, drawButton("Cancel", stop)));
    const key = sessionStorage.getItem(API_KEY);
    try {
      const credential = key ? { key } : { token: continued?.token };
      const answer = await request("POST", path, body, { ...credential, signal: cancelling.signal });
      const seat = takeSeat({ noun, id: answer[noun].id, token: answer.token, isCopy: body instanceof Blob });
      if (!seat.isCopy) sessionStorage.removeItem(TITLE);
      if (!signal.aborted) location.hash = `#seat/${seat.key}`;
    } catch (error) {
      isStarting = false;
      fill(status);
      // A server with API keys refuses a game's token for a sequel, and any key but the one that owns the game.
      const statusesForKey = continued ? [401, 403, 404] : [401];
      if (!(error instanceof Refusal && statusesForKey.includes(error.status))) throw error;
      if (key) showError(describeError(error));
      sessionStorage.removeItem(API_KEY);
      askForKey(status, () => createGame(noun, path, body, doing));
    }
  }

  /** @type {(label: string, noun: Noun, body: Values, attributes?: Values) => HTMLElement} */
  function drawStartButton(label, noun, body, attributes) {
    function start() {
      const excess = describeExcess(TITLE_FIELD, readTitle());
      if (excess) throw new Complaint(`The title is too long. ${excess}`);
      const path = continued ? `/${noun}s/${continued.id}/sequel` : `/${noun}s`;
      return createGame(noun, path, { title: readTitle() || null, ...body }, "Setting the table…");
    }
    return drawButton(label, start, attributes);
  }

  if (continued) {
    const sequel = drawPanel(
      `A sequel to ${continued.title || "this case"}`,
      h("p", {}, SEQUEL),
      controls.show(TITLE_FIELD, readTitle()),
      h(
        "div.row",
        {},
        drawStartButton("Start the sequel", continued.noun, {}, { class: "primary" }),
        h("a", { href: `#seat/${continued.key}` }, "Back to the first case"),
      ),
    );
    return h("div.lobby", {}, h("h1", {}, "The Devil has kept the dice warm."), sequel, status);
  }

  const picker = h("input", { type: "file", accept: ".json" });
  picker.onchange = catchAndShowErrors(async () => {
    const file = picker.files?.[0];
    if (!file) return;
    clearErrors();
    const text = await file.text();
    picker.value = "";
    /** @type {Noun[]} */
    const nouns = ["campaign", "session"];
    const noun = nouns.find((each) => new RegExp(`"${each}"\\s*:`).test(text));
    const hasFormat = /"format"\s*:\s*\d/.test(text);
    if (!noun || !hasFormat) throw new Complaint(NOT_SAVED);
    const megabytes = Math.max(file.size / 1e6, 0.1).toFixed(1);
    await createGame(noun, `/${noun}s/import`, new Blob([text]), `Importing ${file.name} (${megabytes} MB)…`);
  });

  const devilsDice = drawPanel(
    "Kassandra King: Devil's Dice",
    h("p", {}, "Occult noir for one. Roll to remember the job that went wrong, and why you made the deal."),
    h(
      "div.row",
      {},
      drawStartButton("Sit down", "session", { prologue: "guided" }, { class: "primary" }),
      drawStartButton("Skip the small talk", "session", { prologue: "rolled" }),
    ),
    drawGuide("session"),
  );
  const bandOfBlades = drawPanel(
    "Band of Blades",
    h("p", {}, "A table for a game master and the Legion. The sums are done for you, and everyone sees them land."),
    h("div.row", {}, drawStartButton("Muster a Legion", "campaign", {}, { class: "primary" })),
    drawGuide("campaign"),
  );
  const importing = drawLabelled("Or import a saved game, as a separate copy", picker);
  return h(
    "div.lobby",
    {},
    h("h1", {}, "The Devil has your soul. He's willing to play for it."),
    notice && h("p.chip", { role: "status" }, notice),
    buildYourGames(),
    h("div.cards", {}, devilsDice, bandOfBlades),
    h("div.cards", {}, controls.show(TITLE_FIELD, readTitle()), importing),
    status,
    h(
      "p.credits",
      {},
      "Devil's Dice is by Michael Elliott, after Shawn Tomkin's Ironsworn and John Harper's Blades in the Dark. ",
      "Band of Blades is by Stras Acimovic and John LeBoeuf-Little. ",
      h("a", { href: "docs" }, "Read the API"),
    ),
  );
}

/** @type {(box: HTMLElement, retry: () => unknown) => void} */
function askForKey(box, retry) {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  // The key is kept as it is typed, so that the button which asked for it works too.
  key.oninput = () => sessionStorage.setItem(API_KEY, key.value.trim());
  const onsubmit = guardPress(retry);
  const submit = h("button.primary", {}, "Use this key");
  fill(box, h("form.panel", { onsubmit }, drawLabelled("This server needs an API key", key), submit));
  key.focus();
}
