// The order of action, live: whose turn it is, the terms, the offers and the stakes.

import { button, fill, h, latestOf, spoken, titled } from "../shared/dom.js";
import { nameOf } from "./legion.js";
import { stakesOf } from "./previews.js";

const STEPS = { judge: "Judge it", "offer-bargain": "Offer a bargain", join: "Join in", drop: "Drop" };

export function attemptsOf(game, moves) {
  const element = h("div");
  const actionOf = (id) => game.state.next.find((each) => each.id === id);
  const offers = (id, attempt) =>
    actionOf(id)?.inputs.some(
      ({ name, options }) => name === "attempt" && options.some(({ value }) => value === attempt),
    );
  // A player who has only joined an attempt takes their own soldier out of it.
  function leaver(attempt) {
    const { character, members } = game.state.attempts.find(({ id }) => id === attempt);
    const mine = game.state.you.characters;
    const joined = members.find((each) => mine.includes(each.character));
    return joined && !mine.includes(character) ? { character: joined.character } : {};
  }
  const step = (id, label, attempt, isDue) =>
    button(label, () => moves.choose(actionOf(id), { attempt, ...(id === "drop" && leaver(attempt)) }), {
      class: isDue && "primary",
      "data-key": `${id} ${attempt}`,
    });

  function line({ id, character, action, goal, terms, bargains, members }, preview) {
    const who = nameOf(game, character);
    const isMine = terms ? game.state.you.characters.includes(character) : game.role === "owner";
    return h(
      "li.plain",
      {},
      h(
        "p",
        {},
        h("b", {}, `${who}: ${titled(action)}`),
        goal && ` “${goal}”`,
        members.length > 0 && `, with ${members.map((each) => nameOf(game, each.character)).join(", ")}`,
      ),
      h(
        "p.pending",
        {},
        `${isMine ? "Your" : terms ? `${who}'s` : "The game master's"} turn, to ${terms ? `roll: ${terms.position}, ${terms.effect} effect` : "judge"}.`,
      ),
      bargains.map(({ price, text, allowed }) =>
        h(
          "p.chip",
          {},
          `Offered: +1 die for ${spoken(price)}${text ? `. ${text}` : ""}`,
          !allowed && " (if the game master agrees)",
        ),
      ),
      preview && h("div.preview", {}, stakesOf(preview)),
      h(
        "div.row",
        {},
        actionOf(`roll:${id}`) && step(`roll:${id}`, "Roll it", id, true),
        Object.entries(STEPS).map(
          ([move, label]) => offers(move, id) && step(move, label, id, move === "judge" && !terms),
        ),
      ),
    );
  }

  const draw = (previews = []) =>
    fill(
      element,
      game.state.attempts.length > 0 &&
        h(
          "section.panel.attempts",
          {},
          h("h2", {}, "The order of action"),
          h(
            "ul.plain",
            {},
            game.state.attempts.map((each, place) => line(each, previews[place])),
          ),
        ),
    );
  const preview = ({ id }) =>
    actionOf(`roll:${id}`) &&
    game.request("POST", `/attempts/${id}/preview`, {}).catch((error) => ({ summary: error.message }));
  const addStakes = latestOf((attempts) => Promise.all(attempts.map(preview)), draw);
  game.on("state", ({ attempts }) => {
    draw();
    return addStakes(attempts);
  });
  return element;
}
