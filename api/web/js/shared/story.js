// The story as it grows, and searching it.
import { announce, careful, fill, h, latestOf, quiet } from "./dom.js";
import { passageOf } from "./passage.js";

const FOUND_AT_ONCE = 50;
// These make no passage, so they would otherwise pass unseen.
const NOTICED = ["undo", "redo", "erase", "reveal", "table", "tables"];

export function storyOf(game) {
  const [list, results, notice] = [h("ol"), h("div"), h("p.notice")];
  const earlier = quiet("Earlier pages", loadEarlier);
  const paper = h("section.story", { "aria-label": "The story so far", tabindex: 0 }, results, earlier, list, notice);
  const search = h("input", {
    type: "search",
    maxlength: 200,
    placeholder: "Search the story",
    "aria-label": "Search the story",
  });
  const found = foundOf(game);
  const cardsFound = h("div");
  const findCards = latestOf(
    () => cardsWith(game, search.value.trim()),
    (cards) => fill(cardsFound, cardLinks(game, cards)),
  );
  let [newest, isFollowing] = [game.client.passages.at(-1)?.seq, true];

  async function loadEarlier() {
    const { seq } = game.client.passages[0];
    const top = () => list.querySelector(`[data-seq="${seq}"]`)?.offsetTop ?? 0;
    const offset = top() - paper.scrollTop;
    isFollowing = false;
    await game.client.earlier();
    paper.scrollTo({ top: top() - offset });
  }

  function draw() {
    const { passages, hasEarlier } = game.client.snapshot();
    const last = passages.at(-1)?.seq;
    list.hidden = Boolean(search.value.trim());
    earlier.hidden = list.hidden || !hasEarlier;
    fill(
      list,
      passages.map((each) => passageOf(game, each, each.seq === last && last > newest)),
    );
    if (passages.length === 0) fill(list, h("li.none", {}, "The page is blank. What you play and write is told here."));
    if (isFollowing) toTheEnd();
  }

  // To the last result, however long the words that led up to it.
  function toTheEnd() {
    const last = list.lastChild;
    if (!list.hidden) paper.scrollTo({ top: ((last?.querySelector(".result") ?? last)?.offsetTop ?? 0) - 4 });
  }

  function find() {
    const words = search.value.trim();
    fill(results, words && [cardsFound, found.element]);
    draw();
    if (words) paper.scrollTo({ top: 0 });
    const query = words && `q=${encodeURIComponent(words)}`;
    return Promise.all([findCards(), found.show(query, `Nothing in the story has “${words}”.`)]);
  }

  search.addEventListener("input", careful(find));
  for (const moved of ["wheel", "touchmove"])
    paper.addEventListener(
      moved,
      () => {
        isFollowing = false;
      },
      { passive: true },
    );
  game.on("passages", draw);
  game.on("cards", draw);
  game.on("notice", (words) => fill(notice, words));
  game.on("entry", (entry) => {
    const isNews = entry.seq === game.client.passages.at(-1)?.seq;
    if (entry.kind !== "remove-note")
      fill(notice, NOTICED.includes(entry.kind) && [entry.summary, entry.seed && ` The seed was ${entry.seed}`]);
    announce([entry.summary, entry.advice].join(" "));
    isFollowing ||= isNews && paper.scrollHeight - paper.scrollTop < 3 * paper.clientHeight;
    draw();
    newest = Math.max(newest ?? 0, entry.seq);
  });
  game.on("played", ({ amends, follows, kind }) => {
    if (amends || follows || kind === "erase") return;
    isFollowing = true;
    search.value = "";
    return find();
  });
  new ResizeObserver(() => isFollowing && toTheEnd()).observe(paper);
  return [search, paper];
}

// The server does the matching, so that cards and passages are found by the same rules in every script.
async function cardsWith(game, words) {
  if (!words) return [];
  const answer = await game.request("GET", `dossier?q=${encodeURIComponent(words)}`);
  return answer.items;
}

function cardLinks(game, cards) {
  return (
    cards.length > 0 &&
    h(
      "div.row.none",
      {},
      "On the board:",
      cards.map((card) => quiet(card.name, () => game.tell("history", card))),
    )
  );
}

// The passages that fit a query, newest first. It keeps up with the game while it is on screen.
export function foundOf(game) {
  const element = h("div");
  let [query, miss, pages] = ["", "", 1];
  async function read() {
    const passages = [];
    let before = null;
    for (let page = 0; query && page < pages && (page === 0 || before); page++) {
      const answer = await game.request(
        "GET",
        `passages?order=desc&limit=${FOUND_AT_ONCE}&${query}${before ? `&before=${before}` : ""}`,
      );
      passages.push(...answer.items);
      before = answer.next_cursor;
    }
    return { passages, before };
  }
  const load = latestOf(read, ({ passages, before }) =>
    fill(
      element,
      passages.length > 0
        ? h(
            "ol",
            {},
            passages.map((each) => passageOf(game, each)),
          )
        : !before && h("p.none", {}, miss),
      before && quiet("There are more. Show earlier ones", () => load(pages++), { "data-key": "more found" }),
    ),
  );
  game.on("state", () => element.isConnected && load());
  function show(asked, otherwise) {
    [query, miss, pages] = [asked, otherwise, 1];
    return load();
  }
  return { element, show };
}
