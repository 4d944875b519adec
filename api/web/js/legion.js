// The Legion's sheet: its roster, clocks, tracks and open consequences.

import { h, panel, spoken, titled } from "./dom.js";
import { commandButton, editButton } from "./edits.js";
import { clock, pips } from "./pieces.js";

const nameOf = (game, id) => game.state.characters.find((each) => each.id === id).name;
const edit = (game, form) => game.role === "owner" && editButton(game, { label: "Edit", ...form });
const add = (game, label, schema, path) => edit(game, { label, schema, path, method: "POST" });
const marks = (holder, ...names) => names.filter((name) => holder[name]).map((name) => h("span.tag", {}, `${name} ${holder[name]}`));

export function legionOf(game) {
  const { characters, clocks, setups, tracks, time_clocks: seasons } = game.state;
  const editClock = (now) => edit(game, { title: `Edit ${now.name}`, schema: "ClockEdit", path: `/clocks/${now.id}`, now });
  const time = seasons.reduce((sum, each) => sum + each.filled, 0);
  return [
    panel("Roster",
      h("ul.plain", {}, characters.map((each) => soldier(game, each))),
      setups.map(({ id, character, benefit }) => h("p.chip", {}, `Setup ${id} by ${nameOf(game, character)}: ${benefit}`)),
      add(game, "Add a character", "NewCharacter", "/characters")),
    (clocks.length > 0 || game.role === "owner") &&
      panel("Clocks", h("div.clocks", {}, clocks.map((each) => clock(each, editClock(each)))), add(game, "Add a clock", "NewClock", "/clocks")),
    panel("The march",
      h("dl.tracks", {}, Object.entries(tracks).map(([name, value]) => h("div", {}, h("dt", {}, titled(name)), h("dd", {}, value)))),
      h("div.clocks.seasons", {}, seasons.map((each) => clock(each, each.filled === each.segments && h("em", {}, each.omen)))),
      edit(game, { label: "Set the tracks", schema: "TracksEdit", path: "/tracks", now: { ...tracks, time } })),
  ];
}

function soldier(game, now) {
  const { id, name, status, actions, harm, assisted_by: helper } = now;
  const path = `/characters/${id}`;
  const heal = (wound) => commandButton(game, "Heal", "PATCH", path, { harm: harm.filter((each) => each !== wound) });
  const ratings = Object.entries(actions).filter(([, dots]) => dots).map(([action, dots]) => `${titled(action)} ${dots}`);
  return h("li.soldier", {},
    h("div.row", {},
      h(status === "active" ? "b" : "s", {}, name),
      status !== "active" && h("span.tag", {}, status),
      game.state.you.characters.includes(id) && h("span.tag", {}, "you"),
      edit(game, { title: `Edit ${name}`, schema: "CharacterEdit", path, now })),
    h("small", {}, ratings.join(" · ")),
    h("div.rating", {}, h("small", {}, "Stress"), pips("stress", now.stress, now.stress_boxes)),
    h("div.rating.resonance", {}, h("small", {}, "Trauma"), pips("trauma", now.trauma, now.trauma_boxes)),
    h("div", {}, marks(now, "threat", "armor", "corruption", "blight"), helper && h("span.tag", {}, `helped by ${nameOf(game, helper)}`)),
    harm.map((wound) => h("p.chip.foe", {}, `Harm ${wound.level}${wound.text && ": "}${wound.text} `, game.role === "owner" && heal(wound))));
}

export function consequencesOf(game) {
  const line = (now) =>
    h("li", {},
      h("b", {}, `${now.id}. ${nameOf(game, now.character)} `),
      marks(now, "harm", "severity", "corruption"),
      now.resisted && h("span.tag", {}, "resisted"),
      h("small", {}, now.text ?? now.options.map(spoken).join(", ")),
      edit(game, { title: `Edit consequence ${now.id}`, schema: "ConsequenceEdit", path: `/consequences/${now.id}`, now }));
  const { consequences } = game.state;
  return consequences.length > 0 && h("section.panel.looming", {}, h("h2", {}, "Open consequences"), h("ul.plain", {}, consequences.map(line)));
}
