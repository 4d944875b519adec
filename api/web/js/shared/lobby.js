// Starting a game, importing one, and this browser's games.

import { request } from "./api.js";
import { button, careful, fill, folded, h, labelled, panel, trouble } from "./dom.js";
import { guideTo } from "./guide.js";
import { forget, seats, takeSeat } from "./shelf.js";

const NAMES = { session: "Devil's Dice", campaign: "Band of Blades" };
const NOT_SAVED = "That file is not a saved game. To get one, open a game's Table page and download the export.";
const API_KEY = "devils-dice/api-key";
/** @param {"short" | "medium"} timeStyle */
const when = (moment, timeStyle = "short") => new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle });

export function lobby(notice) {
  let busy = false;
  const keyBox = h("div");
  const title = h("input", { maxlength: 200, placeholder: "Optional" });

  async function found(noun, path, body) {
    if (busy) return;
    busy = true;
    try {
      const answer = await request("POST", path, body, { key: sessionStorage.getItem(API_KEY) });
      location.hash = `#seat/${takeSeat(noun, answer[noun].id, answer.token, { isCopy: body instanceof Blob }).key}`;
    } catch (error) {
      busy = false;
      if (error.status !== 401) throw error;
      if (sessionStorage.getItem(API_KEY)) trouble(error.message);
      sessionStorage.removeItem(API_KEY);
      askForKey(keyBox, () => found(noun, path, body));
    }
  }

  const start = (noun, body) => () => found(noun, `/${noun}s`, { title: title.value || null, ...body });
  const importing = careful(async ({ target }) => {
    const [file] = target.files;
    const text = await file.text();
    const noun = ["campaign", "session"].find((each) => new RegExp(`"${each}"\\s*:`).test(text));
    target.value = "";
    if (!noun || !/"format"\s*:\s*\d/.test(text)) throw new Error(NOT_SAVED);
    await found(noun, `/${noun}s/import`, new Blob([text]));
  });
  return h(
    "div.lobby",
    {},
    h("h1", {}, "The Devil has your soul. He's willing to play for it."),
    notice && h("p.chip", { role: "status" }, notice),
    keyBox,
    h(
      "div.cards",
      {},
      panel(
        "Kassandra King: Devil's Dice",
        h("p", {}, "Occult noir for one. Roll to remember the job that went wrong, and why you made the deal."),
        h(
          "div.row",
          {},
          button("Sit down", start("session", { prologue: "guided" }), { class: "primary" }),
          button("Skip the small talk", start("session", { prologue: "rolled" })),
        ),
        guideTo("session"),
      ),
      panel(
        "Band of Blades",
        h("p", {}, "A table for a game master and the Legion. The sums are done for you, and everyone sees them land."),
        h("div.row", {}, button("Muster a Legion", start("campaign"), { class: "primary" })),
        guideTo("campaign"),
      ),
    ),
    h(
      "div.cards",
      {},
      labelled("A title for the new game", title),
      labelled(
        "Or import a saved game, as a separate copy",
        h("input", { type: "file", accept: ".json", onchange: importing }),
      ),
    ),
    shelf(),
    h(
      "p.credits",
      {},
      "Devil's Dice is by Michael Elliott, after Shawn Tomkin's Ironsworn and John Harper's Blades in the Dark. ",
      "Band of Blades is by Stras Acimovic and John LeBoeuf-Little. ",
      h("a", { href: "docs" }, "Read the API"),
    ),
  );
}

function askForKey(box, retry) {
  const key = h("input", { type: "password", required: true, autocomplete: "off" });
  const onsubmit = careful((event) => {
    event.preventDefault();
    sessionStorage.setItem(API_KEY, key.value.trim());
    return retry();
  });
  fill(
    box,
    h(
      "form.panel",
      { onsubmit },
      labelled("This server needs an API key", key),
      h("button.primary", {}, "Use this key"),
    ),
  );
  key.focus();
}

function shelf() {
  const box = h("div");
  const drop = (seat) => () => {
    if (confirm("Forget this game? Without an export or another token, you cannot get back in.")) forget(seat);
    draw();
  };
  const line = (seat) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `#seat/${seat.key}` },
        seat.title || `${NAMES[seat.noun]}, begun ${when(seat.begun ?? seat.seen, "medium")}`,
      ),
      h(
        "small",
        {},
        [seat.about, seat.isCopy && "a copy", seat.role, `last open ${when(seat.seen)}`].filter(Boolean).join(" · "),
      ),
      button("Forget", drop(seat), { class: "quiet" }),
    );
  const those = (isShut) => seats().filter((seat) => Boolean(seat.isShut) === isShut);
  const draw = () =>
    fill(
      box,
      those(false).length > 0 && panel("Your games", h("ul.shelf", {}, those(false).map(line))),
      those(true).length > 0 && folded("Seats that no longer open", false, h("ul.plain", {}, those(true).map(line))),
    );
  draw();
  return box;
}
