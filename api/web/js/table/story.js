// This module shows the story as it grows.

import { makeLatestLoader } from "../server.js";
import { h, redraw } from "../ui/dom.js";
import { announce } from "../ui/messages.js";
import { drawQuietButton } from "../ui/presses.js";
import { CHANGES_OUTTAKES, drawOuttake, forgetCopies } from "./outtakes.js";
import { drawPassage } from "./passage.js";
import { buildSearch } from "./search.js";

/** Entries of these kinds make no passage, so they would otherwise go unseen. */
const NOTICED = ["redo", "erase", "reveal", "table", "tables"];
/** A reader who is within this many screens of the end is taken to new passages. */
const NEAR_THE_END = 3;

/** @param {Game} game */
export async function buildStory(game) {
  const list = h("ol");
  const notice = h("p.notice");
  const earlier = drawQuietButton("Earlier pages", loadEarlier);
  const search = buildSearch(game, () => {
    draw();
    if (search.isOn()) paper.scrollTo({ top: 0 });
  });
  const paper = h(
    "section.story",
    { "aria-label": "The story so far", tabindex: 0 },
    search.results,
    earlier,
    list,
    notice,
  );
  async function readOpening() {
    const firstEntry = await game.read("log/1");
    return firstEntry.summary;
  }
  let opening = await readOpening();
  /**
   * These plays have been undone since the last one that stands.
   * @type {Outtake[]}
   */
  let undone = [];
  let lastSeen = game.state.version;
  let isFollowing = true;

  async function loadEarlier() {
    const { seq } = game.client.passages[0];
    const findTop = () => /** @type {HTMLElement} */ (list.querySelector(`[data-seq="${seq}"]`))?.offsetTop ?? 0;
    const offset = findTop() - paper.scrollTop;
    isFollowing = false;
    await game.client.earlier();
    paper.scrollTo({ top: findTop() - offset });
  }

  const loadUndone = makeLatestLoader(
    async () => {
      const { undo_seq: lastPlay, redo_seq: lastUndone } = game.state;
      if (!lastUndone) return [];
      const page = await game.read(`outtakes?after=${lastPlay ?? 0}&order=desc`);
      return page.items;
    },
    (/** @type {Outtake[]} */ outtakes) => {
      undone = outtakes.filter(({ reason }) => reason === "undone");
      draw();
    },
  );

  function draw() {
    const { passages, hasEarlier } = game.client.snapshot();
    const last = passages.at(-1);
    const struckOut = undone.filter(({ seq }) => !passages.some((passage) => passage.seq === seq));
    const rows = [];
    for (const passage of passages) {
      const isFresh = passage === last && passage.seq > lastSeen;
      rows.push({ seq: passage.seq, row: drawPassage(game, passage, { isFresh }) });
    }
    for (const outtake of struckOut) rows.push({ seq: outtake.seq, row: drawOuttake(game, outtake) });
    rows.sort((a, b) => a.seq - b.seq);
    list.hidden = search.isOn();
    earlier.hidden = list.hidden || !hasEarlier;
    redraw(
      list,
      !hasEarlier && h("li.opening", {}, opening),
      rows.map(({ row }) => row),
    );
    if (isFollowing) scrollToEnd();
  }

  /** Scrolls to the last result, however long the words that led up to it. */
  function scrollToEnd() {
    const last = /** @type {HTMLElement} */ (list.lastElementChild);
    const target = /** @type {HTMLElement | null} */ (last?.querySelector(".result") ?? last);
    if (target && !list.hidden) paper.scrollTo({ top: target.offsetTop - 4 });
  }

  function showEnd() {
    isFollowing = true;
    search.clear();
    draw();
  }

  /** @param {Entry} entry */
  function drawNotice({ kind, summary, seed, actor }) {
    const hasRemoved = (kind === "remove-note" || kind === "remove-card") && game.isMe(actor);
    const seeRemoved = drawQuietButton("See what is out of the story", () => game.emit("show-page", "Table"));
    const text = NOTICED.includes(kind) && [summary, seed && ` The seed was ${seed}`];
    redraw(notice, text, hasRemoved && seeRemoved);
  }

  async function readAgain() {
    opening = await readOpening();
    await loadUndone();
  }

  for (const type of ["wheel", "touchmove"]) {
    const stopFollowing = () => {
      isFollowing = false;
    };
    paper.addEventListener(type, stopFollowing, { passive: true });
  }
  const resizeObserver = new ResizeObserver(() => {
    if (isFollowing) scrollToEnd();
  });
  resizeObserver.observe(paper);
  for (const type of /** @type {const} */ (["passages", "cards", "seats", "also"])) game.on(type, draw);
  game.on("state", async () => {
    if (game.state.redo_seq || undone.length > 0) await loadUndone();
  });
  game.on("reconnected", readAgain);
  game.on("show-page", (page) => {
    if (page === "Story") showEnd();
  });
  game.on("show-passage", (element) => {
    isFollowing = !element;
    element?.scrollIntoView({ block: "nearest" });
  });
  game.on("entry", (entry) => {
    if (entry.redoes) forgetCopies(game, entry.redoes);
    const isNews = entry.seq === game.client.passages.at(-1)?.seq;
    drawNotice(entry);
    announce([entry.summary, entry.advice].join(" "));
    const isNearTheEnd = () => paper.scrollHeight - paper.scrollTop < NEAR_THE_END * paper.clientHeight;
    if (isNews && isNearTheEnd()) isFollowing = true;
    // Words that were just erased or hidden must not wait for the server's list.
    if (CHANGES_OUTTAKES.test(entry.kind) && !entry.undoes && !entry.redoes) undone = [];
    draw();
    lastSeen = entry.seq;
    if (entry.kind === "erase") return readAgain();
  });
  return h("div.telling", {}, search.box, paper);
}
