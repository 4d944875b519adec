// What a campaign's roll may cost, as the server works it out.

import { h, redraw } from "../ui/dom.js";
import { describeError } from "../ui/messages.js";
import { oddsBar, oddsKey } from "../ui/pieces.js";
import { counted, percent, titled } from "../ui/wording.js";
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

/** @type {(outlook: Promise<Outlook>) => Promise<Outlook>} */
function unlessSilent(outlook) {
  return Promise.race([outlook, new Promise((resolve) => setTimeout(resolve, SILENCE_MS, UNKNOWN))]);
}

/** @type {(stakes: Values | null, meanings: Record<string, string>) => string[]} */
function listChances(stakes, meanings) {
  const possible = Object.keys(meanings).filter((name) => stakes?.[name]);
  return possible.map((name) => `${percent(stakes?.[name])} ${meanings[name]}`);
}

/** @type {(preview: Values) => Outlook} */
function readRollPreview({ summary, odds, stakes, warning }) {
  const details = [h("p", {}, summary), oddsBar(odds), oddsKey()];
  return { details, gravest: listChances(stakes, GRAVE_STAKES), lesser: listChances(stakes, STAKES), warning };
}

/** @param {Values} preview */
export function drawStakes(preview) {
  const { details, gravest, lesser = [] } = readRollPreview(preview);
  return [gravest.map((chance) => h("p.warning", {}, chance)), details, lesser.map((chance) => h("p", {}, chance))];
}

/** @type {(odds: Values, chosen: string) => Outlook} */
function readResistance({ fatal, resist }, chosen) {
  const details = Object.entries(resist).map(([attribute, { pool, stress, trauma, lost }]) => {
    const risks = [`about ${stress.toFixed(1)} stress`, `${percent(trauma)} chance of trauma`];
    if (lost) risks.push(`${percent(lost)} of being lost`);
    return h("p", {}, `${titled(attribute)}, ${counted(pool, "die", "dice")}: ${risks.join(", ")}`);
  });
  const gravest = listChances(resist[chosen], GRAVE_STAKES);
  if (fatal) gravest.push("As it stands, this harm would kill.");
  return { details, gravest };
}

/** @type {(game: Game, id: string) => ((body: Values) => Promise<Outlook>) | undefined} */
function findLoader(game, id) {
  if (id in PREVIEW_PATHS) return async (body) => readRollPreview(await game.preview(PREVIEW_PATHS[id], body));
  if (id.startsWith("roll:")) {
    return async ({ for_seq: _, ...body }) =>
      readRollPreview(await game.preview(`attempts/${body.attempt}/preview`, body));
  }
  if (id !== "resist") return undefined;
  return async ({ consequence, attribute, specialist = false, bonus_dice: bonus = 0 }) => {
    const odds = await game.read(`consequences/${consequence}/odds?specialist=${specialist}&bonus_dice=${bonus}`);
    return readResistance(odds, attribute);
  };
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

  /** @param {Outlook} outlook Its worst chances stand beside the button, which a phone always keeps in view. */
  function draw({ details, gravest, lesser = [] }) {
    const isGrave = gravest.length > 0;
    redraw(element, details, isGrave && lesser.map((chance) => h("p", {}, chance)));
    lastWord.className = isGrave ? "warning" : "audience";
    redraw(lastWord, (isGrave ? gravest : lesser).join(" · "));
  }

  /** @type {(error: unknown) => Outlook} */
  const explain = (error) => ({ details: h("p", {}, describeError(error, action.inputs)), gravest: [] });

  /** @type {(body: Values) => Promise<Outlook>} The server is asked once for the same terms in the same game. */
  const findOutlook = (body) => {
    const question = JSON.stringify([game.state.version, body]);
    if (latest?.question !== question) latest = { question, outlook: load(body).catch(explain) };
    return latest.outlook;
  };

  /** @param {Values} body The odds of other terms must not stay on screen while the server is silent. */
  async function show(body) {
    const outlook = findOutlook(body);
    const isSilent = (await unlessSilent(outlook)) === UNKNOWN;
    if (isSilent && latest?.outlook === outlook) draw(UNKNOWN);
    const answer = await outlook;
    if (latest?.outlook === outlook) draw(answer);
  }

  /** @param {Values} body */
  function update(body) {
    clearTimeout(timer);
    const isComplete = action.inputs.every(({ name, required }) => !required || name.split(".")[0] in body);
    if (isComplete) {
      timer = setTimeout(() => element.isConnected && show(body), TYPING_PAUSE_MS);
      return;
    }
    latest = undefined;
    draw({ details: h("p", {}, "Fill it in to see the odds."), gravest: [] });
  }

  /** @param {Values} body */
  async function findWarning(body) {
    const outlook = await unlessSilent(findOutlook(body));
    return outlook.warning;
  }

  /** @param {Values} body */
  function nameThrower(body) {
    /** @type {Partial<Schemas["OpenAttempt"]>} */
    const { character, members = [] } = game.state.attempts.find(({ id }) => id === body.attempt) ?? body;
    if (!character) return undefined;
    const names = [character, ...members.map((member) => member.character)].map((id) => nameSoldier(game.state, id));
    if (names.length === 1) return `They are ${names[0]}'s.`;
    return `First ${names.join("'s, then ")}'s. ${element.firstChild?.textContent ?? ""}`;
  }

  return { element, lastWord, update, nameThrower, findWarning };
}
