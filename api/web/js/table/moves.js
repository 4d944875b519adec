// This module turns the actions in `next` into buttons and forms.

import { bodyOf, valuesOf } from "../../../client.js";
import { makeEmptyDice } from "../drafts/real-dice.js";
import { readSetting, writeSetting } from "../lobby/shelf.js";
import { choose, confirm } from "../ui/dialogs.js";
import { h, redraw } from "../ui/dom.js";
import { makeAbortError } from "../ui/messages.js";
import { drawButton, noteRearranged } from "../ui/presses.js";

const REAL_DICE = "real dice";
const INSTEAD = "Cancel it, and play this";

/**
 * @typedef {object} Extras A game adds these to a move's form.
 * @property {Child} [element]
 * @property {Child} [lastWord]
 * @property {(body: Values) => void} [update]
 * @property {Questions["check"]} [check]
 * @property {(values: Values) => string} [title]
 * @property {(body: Values) => string | undefined} [nameThrower]
 * @property {(body: Values) => Promise<string | null | undefined>} [findWarning]
 */

/**
 * Returns what a body needs, if the player rolls their own.
 * @type {(game: Game, kinds: string[]) => Values}
 */
export function buildRealDiceBody(game, kinds) {
  const isOn = game.isAllowed("entered_dice") && readSetting(game.seat, REAL_DICE);
  return isOn ? { dice: makeEmptyDice(kinds) } : {};
}

/** @param {Game} game */
export function buildRealDiceCheckbox(game) {
  const box = h("input", { type: "checkbox" });
  box.onchange = () => writeSetting(game.seat, REAL_DICE, box.checked);
  const label = h("label.check.real", {}, box, "Roll real dice");
  function draw() {
    box.checked = Boolean(readSetting(game.seat, REAL_DICE));
    label.hidden = !game.isAllowed("entered_dice");
  }
  game.on("state", draw);
  addEventListener("storage", draw, { signal: game.signal });
  return label;
}

/**
 * Returns the warning for these values. If any options have warnings, only those of the chosen options count.
 * @type {(action: Action, values: Values) => string}
 */
function findWarning({ inputs, warning }, values) {
  const hasWarnedOptions = inputs.some(({ options }) => options?.some((option) => option.warning));
  if (!hasWarnedOptions) return warning ?? "";
  const warnings = new Set();
  for (const { name, options } of inputs) {
    const chosen = [values[name]].flat();
    for (const option of options ?? []) {
      if (chosen.includes(option.value) && option.warning != null) warnings.add(option.warning);
    }
  }
  return [...warnings].join(" ");
}

/**
 * An action that edits something, such as "judge:1", gives the present values as its defaults. What a blank field
 * would come to is the default of the plain action.
 * @type {(game: Game, action: Action) => Field[]}
 */
function listFields(game, { id, inputs }) {
  const [plainId] = id.split(":");
  const plainInputs = game.findAction(plainId)?.inputs ?? inputs;
  return inputs.map((input) => {
    const plain = plainInputs.find(({ name }) => name === input.name) ?? input;
    return { ...input, default: plain.default };
  });
}

/**
 * Returns the part of an action's body that no field shows.
 * @type {(action: Action) => Values}
 */
function readFixedBody(action) {
  const blanks = Object.fromEntries(action.inputs.map(({ name }) => [name, null]));
  return bodyOf(action, blanks);
}

/**
 * Asks whether to cancel a play that is still waiting, since the player may have changed their mind.
 * @type {(game: Game, id: string) => Promise<void>}
 */
async function askAboutWaitingPlay(game, id) {
  const earlier = game.outbox.waiting.findLast(({ draft }) => draft.form === "move")?.draft;
  if (!earlier) return;
  // The same action, played after itself, would answer a question that the player has not yet seen.
  const answers = earlier.target.action === id ? [INSTEAD] : [INSTEAD, "Play both, in order"];
  const answer = await choose(
    "Your last play is still on its way",
    answers,
    `“${earlier.title}” has had no answer yet.`,
  );
  if (answer === INSTEAD) await game.outbox.cancel(earlier, { isReplaced: true });
}

/** @type {(game: Game, findExtras: (action: Action) => Extras) => void} */
export function defineMoveForm(game, findExtras) {
  game.forms.define("move", ({ action: id, isAtOnce }) => {
    const opened = game.findAction(id);
    if (!opened) return null;
    const getAction = () => game.findAction(id) ?? opened;
    const extras = findExtras(opened);
    const heading = h("span");
    const warning = h("p.warning", { "aria-live": "polite" });

    /** @param {Values} values */
    function buildCommand(values) {
      const { method, path, rolls } = getAction();
      const body = bodyOf(getAction(), values);
      const dice = rolls && !values.die ? buildRealDiceBody(game, ["d6", "d100"]) : {};
      const thrower = extras.nameThrower?.(body);
      const pathInGame = path.split(`/${game.seat.id}/`)[1];
      return { method, path: pathInGame, body: { ...body, ...dice }, isGuarded: true, thrower };
    }

    return {
      title: opened.label,
      submit: opened.rolls ? "Roll" : "Do it",
      move: { mayBeSecret: opened.may_be_secret },
      heading,
      below: extras.element,
      lastWord: [warning, extras.lastWord],
      isOpen: () => Boolean(game.findAction(id)),
      fields: () => listFields(game, getAction()),
      current: () => valuesOf(getAction()),
      situation: () => JSON.stringify([readFixedBody(getAction()), isAtOnce && game.state.undo_seq]),
      check: extras.check,
      command: buildCommand,
      onChange(values) {
        redraw(warning, findWarning(getAction(), values));
        redraw(heading, extras.title?.(values) ?? getAction().label);
        extras.update?.(bodyOf(getAction(), values));
      },
      async confirm(values) {
        if (isAtOnce && !game.composer.hasWords && game.outbox.isWaitingAlready(buildCommand(values)))
          throw makeAbortError();
        let caution = findWarning(getAction(), values);
        if (!caution) {
          const extraWarning = await extras.findWarning?.(bodyOf(getAction(), values));
          caution = extraWarning ?? "";
        }
        if (caution) await confirm("Are you sure?", "Go ahead", caution);
        await askAboutWaitingPlay(game, id);
      },
    };
  });
}

/**
 * Opens an action's form, with `chosen` filled in. An action that has nothing to ask or to show is played at once.
 * @type {(game: Game, action: Action, chosen?: Values) => Promise<unknown>}
 */
export function chooseMove(game, { id, inputs }, chosen) {
  const hasStakes = id.startsWith("roll:");
  if (inputs.length === 0 && !hasStakes) return game.forms.playAtOnce("move", { action: id, isAtOnce: true });
  return game.forms.open("move", { action: id, chosen }, { ...chosen });
}

/** @type {(game: Game, element: HTMLElement, actions: Action[], detail: (action: Action) => Child) => void} */
export function drawMoves(game, element, actions, detail) {
  const order = actions.map(({ id }) => id).join(" ");
  if (element.dataset.order && element.dataset.order !== order) noteRearranged(game.menu.element);
  element.dataset.order = order;
  const buttons = actions.map((action) => {
    const warning = action.warning && h("small.warning", {}, action.warning);
    const face = [h("strong", {}, action.label), detail(action), warning];
    return drawButton(face, () => chooseMove(game, action), { class: "move", "data-key": action.id });
  });
  redraw(element, buttons);
}
