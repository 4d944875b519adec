// This module shows news that must not be missed: a whisper, or that the table is waiting for this seat.

import { nameOwner } from "../drafts/audience.js";
import { readSetting, writeSetting } from "../lobby/shelf.js";
import { h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";

/** This setting lists the secrets that the seat has seen, so that the others outlast a reload or an absence. */
const SEEN = "secrets seen";

/**
 * Lists the recent secrets from other seats that this one has not seen, oldest first.
 * @param {Game} game
 */
function listUnseenSecrets(game) {
  const seen = readSetting(game.seat, SEEN) ?? [];
  const secrets = [...game.entries.values()].filter(({ seq, face_down: isFaceDown, secret, actor, amends, erased }) => {
    if (!isFaceDown || !secret || erased) return false;
    if (amends || secret.amends) return false;
    return !game.isMe(actor) && !seen.includes(seq);
  });
  return secrets.sort((a, b) => a.seq - b.seq);
}

/** @type {(game: Game, secrets: Entry[]) => void} */
function markSeen(game, secrets) {
  if (secrets.length === 0) return;
  /** @type {number[]} */
  const seen = readSetting(game.seat, SEEN) ?? [];
  const stillRecent = seen.filter((seq) => game.entries.has(seq));
  writeSetting(game.seat, SEEN, [...stillRecent, ...secrets.map(({ seq }) => seq)]);
}

/** @param {Entry} entry */
function findInStory({ seq }) {
  return document.querySelector(`[data-key="words ${seq}"], .story [data-seq="${seq}"]`);
}

/** @param {Entry} entry */
function isOnScreen(entry) {
  const element = findInStory(entry);
  const paper = element?.closest(".story")?.getBoundingClientRect();
  if (!element || !paper) return false;
  const { top, bottom } = element.getBoundingClientRect();
  return top < paper.bottom && bottom > paper.top;
}

/** @type {(game: Game, onChange: (hasNews: boolean) => void) => HTMLElement} */
export function buildNews(game, onChange) {
  const element = h("div.news", { "aria-live": "polite" });
  let wasMyTurn = false;
  let isTurnNews = false;

  /** @type {(key: string, text: string, show: () => void) => HTMLElement} */
  function drawLine(key, text, show) {
    function see() {
      game.emit("show-page", "Story");
      show();
      draw();
    }
    return h("p.row", { "data-key": key }, text, drawQuietButton("Show me", see));
  }

  /** @param {Entry[]} secrets They are shown one at a time. */
  function drawSecrets([first, ...others]) {
    const unnamed = first.actor.role === "owner" ? nameOwner(game) : "a player";
    const sender = first.actor.label ?? unnamed;
    const more = others.length > 0 ? `, and ${others.length} more` : "";
    return drawLine("whisper", `A secret from ${sender}${more}.`, () => {
      markSeen(game, [first]);
      game.emit("show-passage", findInStory(first));
    });
  }

  function showTurn() {
    isTurnNews = false;
    game.menu.element.scrollTo({ top: 0 });
  }

  function draw() {
    const secrets = listUnseenSecrets(game);
    const secretsLine = secrets.length > 0 && drawSecrets(secrets);
    const turnLine = isTurnNews && drawLine("turn", "Your turn.", showTurn);
    redraw(element, secretsLine, turnLine);
    onChange(secrets.length > 0 || isTurnNews);
  }

  game.on("entry", draw);
  game.on("passages", draw);
  game.on("turn", (isMyTurn) => {
    if (!isMyTurn) isTurnNews = false;
    else if (!wasMyTurn) isTurnNews = true;
    wasMyTurn = isMyTurn;
    draw();
  });
  game.on("played", () => {
    isTurnNews = false;
    markSeen(game, listUnseenSecrets(game).filter(isOnScreen));
    draw();
  });
  return element;
}
