// This module shows what a campaign's roll may cost, as the server works it out.

import { h, redraw } from "../ui/dom.js";
import { describeError } from "../ui/messages.js";
import { drawOddsBar, drawOddsKey } from "../ui/pieces.js";
import { formatCount, formatPercent, formatSlugAsTitle } from "../ui/wording.js";
import { nameSoldier } from "./soldier.js";

const TYPING_PAUSE_MS = 120;
const SILENCE_MS = 2000;
/** @type {Record<string, string>} */
const PREVIEW_PATHS = { "action-roll": "preview", teamwork: "preview/teamwork", setup: "preview/setup" };
const STAKES = { clock_filled: "fills the clock", harm: "brings harm" };
const GRAVE_STAKES = { death: "brings harm that would kill", lost: "loses the soldier for good" };

/** @typedef {{details: Child, gravest: string[], lesser?: string[], warning?: string | null}} Outlook */

/** @type {Outlook} */
const UNKNOWN = {
  details: null,
  gravest: ["The odds are unknown until the server answers."],
  warning: "The server has not answered, so nobody can say what this roll may cost.",
};

/**
 * Resolves to the outlook, or to `UNKNOWN` if the server takes too long.
 * @type {(outlook: Promise<Outlook>) => Promise<Outlook>}
 */
function limitWait(outlook) {
  /** @type {Promise<Outlook>} */
  const timeout = new Promise((resolve) => setTimeout(() => resolve(UNKNOWN), SILENCE_MS));
  return Promise.race([outlook, timeout]);
}

/** @type {(stakes: Values | null, meanings: Record<string, string>) => string[]} */
function listChances(stakes, meanings) {
  const possible = Object.keys(meanings).filter((name) => stakes?.[name]);
  return possible.map((name) => `${formatPercent(stakes?.[name])} ${meanings[name]}`);
}

/** @type {(preview: Values) => Outlook} */
function readRollPreview({ summary, odds, stakes, warning }) {
  const details = [h("p", {}, summary), drawOddsBar(odds), drawOddsKey()];
  return { details, gravest: listChances(stakes, GRAVE_STAKES), lesser: listChances(stakes, STAKES), warning };
}

/** @param {Values} preview */
export function drawStakes(preview) {
  const { details, gravest, lesser = [] } = readRollPreview(preview);
  const warnings = gravest.map((chance) => h("p.warning", {}, chance));
  const remarks = lesser.map((chance) => h("p", {}, chance));
  return [warnings, details, remarks];
}

/** @type {(odds: Values, chosen: string) => Outlook} */
function readResistance({ fatal, resist }, chosen) {
  const details = Object.entries(resist).map(([attribute, { pool, stress, trauma, lost }]) => {
    const risks = [`about ${stress.toFixed(1)} stress`, `${formatPercent(trauma)} chance of trauma`];
    if (lost) risks.push(`${formatPercent(lost)} of being lost`);
    return h("p", {}, `${formatSlugAsTitle(attribute)}, ${formatCount(pool, "die", "dice")}: ${risks.join(", ")}`);
  });
  const gravest = listChances(resist[chosen], GRAVE_STAKES);
  if (fatal) gravest.push("As it stands, this harm would kill.");
  return { details, gravest };
}

/** @type {(game: Game, id: string) => ((body: Values) => Promise<Outlook>) | undefined} */
function findLoader(game, id) {
  /** @param {Values} body */
  async function loadRoll(body) {
    const preview = await game.preview(PREVIEW_PATHS[id], body);
    return readRollPreview(preview);
  }

  /** @param {Values} body */
  async function loadAttempt(body) {
    const terms = { ...body };
    delete terms.for_seq;
    const preview = await game.preview(`attempts/${body.attempt}/preview`, terms);
    return readRollPreview(preview);
  }

  /** @param {Values} body */
  async function loadResistance({ consequence, attribute, specialist = false, bonus_dice: bonus = 0 }) {
    const odds = await game.read(`consequences/${consequence}/odds?specialist=${specialist}&bonus_dice=${bonus}`);
    return readResistance(odds, attribute);
  }

  if (id in PREVIEW_PATHS) return loadRoll;
  if (id.startsWith("roll:")) return loadAttempt;
  if (id === "resist") return loadResistance;
  return undefined;
}

/** @type {(game: Game<Campaign>, action: Action) => import("../table/moves.js").Extras} */
export function buildPreview(game, action) {
  const load = findLoader(game, action.id);
  if (!load) return {};
  const element = h("div.preview", { "aria-live": "polite" });
  const lastWord = h("p", { "aria-live": "polite" });
  let timer = 0;
  /** @type {{question: string, outlook: Promise<Outlook>} | undefined} */
  let latest;

  /**
   * Draws an outlook. Its worst chances go beside the button, which a phone always keeps in view.
   * @param {Outlook} outlook
   */
  function draw({ details, gravest, lesser = [] }) {
    const isGrave = gravest.length > 0;
    redraw(element, details, isGrave && lesser.map((chance) => h("p", {}, chance)));
    lastWord.className = isGrave ? "warning" : "audience";
    const worst = isGrave ? gravest : lesser;
    redraw(lastWord, worst.join(" · "));
  }

  /** @type {(error: unknown) => Outlook} */
  const explain = (error) => ({ details: h("p", {}, describeError(error, action.inputs)), gravest: [] });

  /**
   * The server is asked once for the same terms in the same game.
   * @type {(body: Values) => Promise<Outlook>}
   */
  const findOutlook = (body) => {
    const question = JSON.stringify([game.state.version, body]);
    if (latest?.question !== question) latest = { question, outlook: load(body).catch(explain) };
    return latest.outlook;
  };

  /**
   * Shows the outlook for this body. The odds of other terms must not stay on screen while the server is silent.
   * @param {Values} body
   */
  async function show(body) {
    const outlook = findOutlook(body);
    const promptOutlook = await limitWait(outlook);
    const isSilent = promptOutlook === UNKNOWN;
    if (isSilent && latest?.outlook === outlook) draw(UNKNOWN);
    const answer = await outlook;
    if (latest?.outlook === outlook) draw(answer);
  }

  /** @param {Values} body */
  function update(body) {
    clearTimeout(timer);
    const isComplete = action.inputs.every(({ name, required }) => !required || name.split(".")[0] in body);
    if (isComplete) {
      timer = setTimeout(() => {
        if (element.isConnected) show(body);
      }, TYPING_PAUSE_MS);
      return;
    }
    latest = undefined;
    draw({ details: h("p", {}, "Fill it in to see the odds."), gravest: [] });
  }

  /** @param {Values} body */
  async function findWarning(body) {
    const outlook = await limitWait(findOutlook(body));
    return outlook.warning;
  }

  /** @param {Values} body */
  function nameThrower(body) {
    const attempt = game.state.attempts.find(({ id }) => id === body.attempt);
    /** @type {Partial<Schemas["OpenAttempt"]>} */
    const { character, members = [] } = attempt ?? body;
    if (!character) return undefined;
    const ids = [character, ...members.map((member) => member.character)];
    const names = ids.map((id) => nameSoldier(game.state, id));
    if (names.length === 1) return `They are ${names[0]}'s.`;
    return `First ${names.join("'s, then ")}'s. ${element.firstChild?.textContent ?? ""}`;
  }

  return { element, lastWord, update, nameThrower, findWarning };
}
