// Consulting an oracle, and rolling any dice.
import { reference } from "./api.js";
import { ask, textInput } from "./dialogs.js";
import { button, fill, h, labelled, panel } from "./dom.js";
import { ownTablesOf } from "./own-tables.js";

// Every kind of die that some notation could mean: d66 is thrown with d6, and Fate dice are d3.
function kindsIn(typed = "") {
  const [dice] = typed.toLowerCase().split("#");
  const found = dice.replaceAll("%", "100").matchAll(/d\s*(?:0*(([1-9])\d{0,6})|f)/g);
  return [...found].flatMap(([, sides, digit]) => (digit ? [`d${sides}`, `d${digit}`] : "d3"));
}

export async function oraclesOf(game, composer) {
  // Pay the Price is a cost, and no help. It is among the moves.
  const builtIn = (await reference("/oracles")).items.filter(({ id }) => id !== "pay-the-price");
  const [which, secretly] = [h("select"), h("input", { type: "checkbox" })];
  const send = (path, body) => (more) =>
    game.do("POST", path, { ...body, ...more, ...(secretly.checked && { secret: true }) });
  const consult = ({ id, dice = "" }) => composer.narrated(send(`oracles/${id}`), ["d100", ...kindsIn(dice)]);
  let oracles = builtIn;

  const tables = await ownTablesOf(game, consult, (own) => {
    const chosen = which.value || "mystery";
    oracles = [...builtIn, ...own];
    fill(
      which,
      oracles.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name)),
    );
  });
  const anyDice = () =>
    ask({
      title: "Roll any dice",
      submit: "Roll",
      inputs: [textInput("expression", "Dice, such as 2d6+1", 200, { required: true })],
      onSubmit: (body) => composer.narrated(send("rolls", body), kindsIn(body.expression)),
    });
  const consulting = panel(
    "Stuck? Ask an oracle",
    h(
      "div.row",
      {},
      labelled("Oracle", which),
      button("Consult it", () => consult(oracles.find(({ id }) => id === which.value))),
    ),
    h("div.row", {}, button("Roll any dice", anyDice), h("label.check", {}, secretly, "In secret")),
  );
  game.on("also", () => {
    consulting.hidden = !game.offers("oracle") || game.state.phase === "prologue";
  });
  return { consulting, tables };
}
