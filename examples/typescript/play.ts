// Plays a whole game of Devil's Dice, with every path, body and answer checked against the OpenAPI document.
//
//   npm install
//   npx openapi-typescript http://127.0.0.1:8000/openapi.json -o api.d.ts
//   npm run build
//   npm start -- http://127.0.0.1:8000

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

/** Waits for a command and prints what happened. A refusal is thrown. */
async function tell<Answer extends Schemas["SessionAnswer"]>(
  call: Promise<{ data?: Answer; error?: Schemas["Problem"] }>,
): Promise<Answer> {
  const { data, error } = await call;
  if (!data) throw new Error(`${error?.code}: ${error?.detail}`);
  console.log(data.entry.summary);
  return data;
}

const created = await tell(api.POST("/sessions", { body: { title: "The Missing Archivist", prologue: "guided" } }));
const game = { params: { path: { id: created.session.id } }, headers: { Authorization: `Bearer ${created.token}` } };

// The story we mean to tell. The dice may interrupt it, or cut it short.
const scenes = [
  () => api.POST("/sessions/{id}/moves/sign-a-contract", { ...game, body: { task: "Find the missing archivist" } }),
  () => api.POST("/sessions/{id}/moves/gather-information", game),
  () => api.POST("/sessions/{id}/moves/stake-out", game),
  () => api.POST("/sessions/{id}/moves/compel", game),
  () => api.POST("/sessions/{id}/moves/get-bloody", { ...game, body: { foe: "the cultists", rank: "extraordinary" } }),
  () => api.POST("/sessions/{id}/moves/face-danger", game),
];

/** Does whatever the dice have made due. */
function settle(pending: Schemas["Pending"]) {
  const [option] = pending.options;
  if (option) return api.POST("/sessions/{id}/choice", { ...game, body: { option: option.id } });
  switch (pending.move) {
    case "pay-the-price":
      return api.POST("/sessions/{id}/moves/pay-the-price", game);
    case "change-the-scene":
      return api.POST("/sessions/{id}/moves/change-the-scene", game);
    case "heart-to-heart":
      return api.POST("/sessions/{id}/moves/heart-to-heart", game);
    case "face-to-face":
      return api.POST("/sessions/{id}/moves/face-to-face", game);
    case "sign-a-contract":
      return api.POST("/sessions/{id}/moves/sign-a-contract", { ...game, body: { task: "Repay a friend" } });
    default:
      throw new Error(`Cannot settle: ${pending.prompt}`);
  }
}

function play({ phase, pending }: Schemas["Session"]) {
  if (phase === "prologue") return api.POST("/sessions/{id}/prologue", game);
  if (phase === "escape") return api.POST("/sessions/{id}/moves/face-danger", game);
  if (pending) return settle(pending);
  const scene = phase === "reckoning" ? undefined : scenes.shift();
  if (scene) return scene();
  return api.POST("/sessions/{id}/ending", { ...game, body: { reason: "The archivist was my sister." } });
}

let { session } = created;
while (session.phase !== "ended") ({ session } = await tell(play(session)));
console.log(`Session ${session.id}: ${session.ending?.outcome}`);
