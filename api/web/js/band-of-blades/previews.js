// What a campaign's roll may cost, as the server works it out.

import { tickInput } from "../shared/dialogs.js";
import { fill, h, latestOf, percent, titled } from "../shared/dom.js";
import { inOurWords } from "../shared/forms.js";
import { oddsBar, oddsKey } from "../shared/pieces.js";
import { nameOf } from "./legion.js";

const DIRECT = { "action-roll": "/preview", teamwork: "/preview/teamwork", setup: "/preview/setup" };
const STAKES = { clock_filled: "fills the clock", harm: "brings harm", death: "brings harm that would kill" };

export function stakesOf({ summary, odds, stakes }) {
  const chances = Object.entries(stakes ?? {}).filter(([, chance]) => chance);
  return [
    h("p", {}, summary),
    odds && [oddsBar(odds), oddsKey()],
    chances.map(([name, chance]) => h(name === "death" ? "p.warning" : "p", {}, `${percent(chance)} ${STAKES[name]}`)),
  ];
}

const resistance = ({ fatal, resist }) => [
  fatal && h("p.warning", {}, "As it stands, this harm would kill."),
  Object.entries(resist).map(([name, { pool, stress, trauma }]) =>
    h("p", {}, `${titled(name)} ${pool}: about ${stress.toFixed(1)} stress, ${percent(trauma)} chance of trauma`),
  ),
];

function loaderFor(game, { id }) {
  if (id in DIRECT) return (body) => game.request("POST", DIRECT[id], body).then(stakesOf);
  if (id.startsWith("roll:"))
    return ({ for_seq: _, ...body }) => game.request("POST", `/attempts/${body.attempt}/preview`, body).then(stakesOf);
  return (
    id === "resist" && (({ consequence }) => game.request("GET", `/consequences/${consequence}/odds`).then(resistance))
  );
}

export function previewOf(game, action) {
  const load = loaderFor(game, action);
  if (!load) return action.id === "fortune-roll" ? { inputs: [tickInput("secret", "In secret, with no clock")] } : null;
  const element = h("div.preview", { "aria-live": "polite" });
  const refusal = (error) => h("p", {}, inOurWords(error.message, action.inputs));
  const show = latestOf(
    (body) => load(body).catch(refusal),
    (shown) => fill(element, shown),
  );
  let timer;
  function update(body) {
    clearTimeout(timer);
    const isReady = action.inputs.every(({ name, required }) => !required || name.split(".")[0] in body);
    if (isReady) timer = setTimeout(() => element.isConnected && show(body), 120);
    else fill(element, h("p", {}, "Fill it in to see the odds."));
  }
  function whose(body) {
    const { character, members = [] } = game.state.attempts.find(({ id }) => id === body.attempt) ?? body;
    const names = [character, ...members.map((each) => each.character)].filter(Boolean).map((id) => nameOf(game, id));
    return names.length > 1
      ? `First ${names.join("'s, then ")}'s. ${element.firstChild?.textContent ?? ""}`
      : names[0] && `They are ${names[0]}'s.`;
  }
  return { element, update, whose };
}
