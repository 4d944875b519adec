// The log, as it grows, and searching it.

import { announce, careful, fill, h, latestOf, quiet } from "./dom.js";
import { passage } from "./passage.js";

const PAGE = 100;

export async function storyOf(game) {
  const entries = new Map();
  const [list, results] = [h("ol"), h("div")];
  const earlier = quiet("Earlier pages", loadEarlier);
  const paper = h("section.story", { "aria-label": "The story so far", tabindex: 0 }, results, earlier, list);
  const search = h("input", {
    type: "search",
    maxlength: 200,
    placeholder: "Search the story",
    "aria-label": "Search the story",
  });
  let first = game.state.version + 1;

  async function loadEarlier() {
    const after = Math.max(0, first - 1 - PAGE);
    for (const entry of (await game.request("GET", `/log?after=${after}&limit=${PAGE}`)).items)
      entries.set(entry.seq, entry);
    first = after + 1;
    draw();
  }

  function draw(fresh) {
    list.hidden = Boolean(search.value.trim());
    earlier.hidden = list.hidden || first === 1;
    fill(
      list,
      asItStands(entries.values()).map((entry) => passage(game, entry, entry.seq === fresh)),
    );
  }

  // The top of the last passage, since that is where its dice are.
  const toTheEnd = () => paper.scrollTo({ top: list.hidden ? 0 : list.lastChild?.offsetTop });

  const find = latestOf(
    (words) => words && historyOf(game, `q=${encodeURIComponent(words)}`),
    (found) => {
      fill(results, found);
      draw();
      toTheEnd();
    },
  );
  search.addEventListener(
    "input",
    careful(() => find(search.value.trim())),
  );

  game.on("entry", (entry) => {
    entries.set(entry.seq, entry);
    draw(entry.seq);
    announce([entry.summary, entry.advice].join(" "));
    if (!entry.amends && !list.hidden) toTheEnd();
  });
  game.on("played", ({ amends }) => {
    if (!list.hidden) return;
    if (!amends) search.value = "";
    return find(search.value.trim());
  });
  new ResizeObserver(toTheEnd).observe(paper);
  await loadEarlier();
  return [search, paper];
}

// The latest entries that fit a query, newest first.
export async function historyOf(game, query) {
  const read = async (filter) => (await game.request("GET", `/log?order=desc&${filter}`)).items;
  const [found, edits] = await Promise.all([
    read(`limit=50&${query}`),
    read("limit=1000&kind=edit-note&kind=remove-note"),
  ]);
  const shown = asItStands([...found, ...edits]).reverse();
  return shown.length
    ? h(
        "ol",
        {},
        shown.map((entry) => passage(game, entry)),
      )
    : h("p.none", {}, "Nothing in the story yet.");
}

// Each entry with what later ones did to it: undone, put back, rewritten or removed.
function asItStands(entries) {
  const shown = new Map();
  for (const entry of [...entries].sort((a, b) => a.seq - b.seq)) {
    const seq = entry.undoes ?? entry.redoes ?? entry.amends;
    const earlier = shown.get(seq);
    if (!seq) shown.set(entry.seq, entry);
    else if (!earlier) entry.amends || shown.set(entry.seq, entry);
    else if (entry.amends)
      shown.set(seq, { ...earlier, note: entry.note, chapter: entry.chapter, removed: !entry.note && earlier });
    else shown.set(seq, { ...earlier, withdrawn: Boolean(entry.undoes), undoneBy: entry.actor });
  }
  return [...shown.values()];
}
