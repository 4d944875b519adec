// News that must not pass unseen: a whisper, and that the table is waiting for this seat.

import { h, redraw } from "../ui/dom.js";
import { quietButton } from "../ui/presses.js";

/** @type {(game: Game, onChange: (hasNews: boolean) => void) => HTMLElement} */
export function buildNews(game, onChange) {
  const element = h("div.news", { "aria-live": "polite" });
  /** @type {Map<string, {text: string, show: () => void}>} */
  const items = new Map();

  function draw() {
    const lines = [...items].map(([key, { text, show }]) => {
      function see() {
        items.delete(key);
        draw();
        game.tell("turn-to", "Story");
        show();
      }
      return h("p.row", { "data-key": key }, text, quietButton("Show me", see));
    });
    redraw(element, lines);
    onChange(items.size > 0);
  }

  game.on("entry", ({ seq, face_down: isFaceDown, secret, actor, amends }) => {
    if (!isFaceDown || !secret || amends || game.isMe(actor)) return;
    const words = `[data-key="words ${seq}"], .story [data-seq="${seq}"]`;
    const show = () => document.querySelector(words)?.scrollIntoView({ block: "nearest" });
    const sender = actor.label ?? (actor.role === "owner" ? "the game's owner" : "a player");
    items.set("whisper", { text: `A secret from ${sender}.`, show });
    draw();
  });

  let wasMyTurn = false;
  game.on("turn", (isMyTurn) => {
    const show = () => game.menu.element.scrollTo({ top: 0 });
    if (isMyTurn && !wasMyTurn) items.set("turn", { text: "Your turn.", show });
    if (!isMyTurn) items.delete("turn");
    wasMyTurn = isMyTurn;
    draw();
  });
  game.on("played", () => {
    items.clear();
    draw();
  });
  return element;
}
