// This module lists what the server does not have yet: commands that are waiting, and drafts whose form is closed.

import { confirm } from "../ui/dialogs.js";
import { drawTag, h, redraw } from "../ui/dom.js";
import { drawQuietButton } from "../ui/presses.js";
import { formatCount } from "../ui/wording.js";
import { NARRATION_FORM } from "./composer.js";
import { listWords, makeDraft } from "./store.js";

/** A command that is answered sooner than this is never listed, so that the page keeps still. */
const PROMPT_ANSWER_MS = 400;

/** @param {Game} game */
export function buildUnsentList(game) {
  const element = h("section.unsent", { "aria-label": "Not sent yet", hidden: true });
  let timer = 0;

  function draw() {
    const deliveries = game.outbox.waiting.filter(({ isAskingForDice }) => !isAskingForDice);
    const overdue = deliveries.filter(({ since }) => Date.now() - since >= PROMPT_ANSWER_MS);
    const waitingIds = new Set(game.outbox.waiting.map(({ draft }) => draft.id));
    const drafts = game.drafts.list().filter((draft) => !waitingIds.has(draft.id) && !game.forms.isShowing(draft));
    const count = formatCount(drafts.length, "unsent draft");
    const waitingRows = overdue.map(({ draft }) => drawWaiting(game, draft));
    const draftRows = drafts.toReversed().map((draft) => drawDraft(game, draft));
    redraw(
      element,
      waitingRows.length > 0 && h("ul.plain", {}, waitingRows),
      draftRows.length > 0 && h("details", { open: true }, h("summary", {}, count), h("ul.plain", {}, draftRows)),
    );
    element.hidden = overdue.length + drafts.length === 0;
    document.body.classList.toggle("busy", deliveries.length > 0);
    clearTimeout(timer);
    if (overdue.length < deliveries.length) timer = setTimeout(draw, PROMPT_ANSWER_MS / 4);
  }

  game.on("drafts", draw);
  return element;
}

/** @type {(selector: string, draft: Draft, status: string | undefined, ...buttons: Child[]) => HTMLElement} */
function drawItem(selector, draft, status, ...buttons) {
  return h(
    selector,
    { "data-key": draft.id },
    h("div.row", {}, h("b", {}, draft.title), draft.isSecret && drawTag("secret"), h("span.row.tools", {}, buttons)),
    status && h("small.status", {}, status),
    listWords(draft).map((text) => h("p.narration", {}, text)),
  );
}

/** @type {(game: Game, draft: Draft) => HTMLElement} */
function drawWaiting(game, draft) {
  const cancel = drawQuietButton("Cancel", () => game.outbox.cancel(draft));
  return drawItem("li.waiting", draft, "Waiting to be sent.", cancel);
}

/** @type {(game: Game, draft: Draft) => HTMLElement} */
function drawDraft(game, draft) {
  const maySendAgain = draft.isWaiting && !draft.sent?.hasFile;
  const mayOpen = draft.form && (listWords(draft).length > 0 || !draft.target.isAtOnce);
  return drawItem(
    "li.draft",
    draft,
    draft.isWaiting ? "This may not have been sent." : draft.refusal,
    maySendAgain && drawQuietButton("Send again", () => game.outbox.sendAgain(draft)),
    mayOpen && drawQuietButton("Open", () => reopen(game, draft)),
    drawQuietButton("Discard", () => discard(game, draft)),
  );
}

/** @type {(game: Game, draft: Draft) => Promise<void>} */
async function discard(game, draft) {
  const words = listWords(draft).map((text) => h("p.narration", {}, text));
  if (words.length > 0) await confirm("Discard these words?", "Discard them", words);
  game.drafts.remove(draft);
}

/**
 * Opens a draft where it was typed. If that form cannot be opened now, its words can go to the narration box.
 * @type {(game: Game, draft: Draft) => Promise<void>}
 */
export async function reopen(game, draft) {
  if (draft.form === NARRATION_FORM) return putInBox(game, draft);
  const form = await game.forms.resume(draft);
  if (form) return;

  const note = listWords(draft).join("\n\n");
  const why = `“${draft.title}” cannot be opened as things stand. The draft is kept until you discard it.`;
  await confirm("That is not open now", "Move its words to the narration box", why);
  const { to = [], about = [] } = draft.narration ?? draft.values;
  const values = { note, secret: draft.isSecret, to, about };
  putInBox(game, { ...makeDraft(NARRATION_FORM, {}, "Your words"), values, sent: draft.sent });
  game.drafts.remove(draft);
}

/** @type {(game: Game, draft: Draft) => void} */
function putInBox(game, draft) {
  game.emit("show-page", "Story");
  game.composer.loadDraft({ ...draft, isWaiting: false, refusal: undefined });
  game.composer.focus();
}
