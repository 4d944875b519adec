// Plays as real hosts do, through the TypeScript SDK: objects as strings, and empties for what is optional.

import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, key] = process.argv.slice(2);

async function connect(bearer) {
  const client = new Client({ name: "host", version: "1" });
  const requestInit = { headers: { Authorization: `Bearer ${bearer}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

await assert.rejects(connect("not-a-credential"), { code: 401 });
const client = await connect(key);

async function call(name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert(!result.isError, result.content[0].text);
  return { ...result.structuredContent, text: result.content[0].text };
}

const { tools } = await client.listTools();
assert(tools.every((each) => each.title && each.annotations.destructiveHint === false));

const { id, text } = await call("new_game", { game: "devils-dice", external_id: "", strict: null, title: "" });
const medic = text.match(/Her medic, ([^:]+):/)[1];
assert.match((await call("look", { id })).text, /Why she went to the Devil/);
assert.match((await call("search", { id, q: medic, card: 0 })).text, /Her medic/);

const inputs = JSON.stringify({ task: "Find the archivist", contact: "" });
await call("act", {
  id,
  action: "sign-a-contract",
  inputs,
  note: "",
  about: [],
  dice: { d6: [], d100: [] },
  version: 0,
});
assert.match((await call("act", { id, action: "dice", inputs: { expression: "d1+4" } })).summary, /: 5\.$/);

const { uri } = (await client.listResources()).resources.find((each) => each.uri.includes(id));
assert.match((await client.readResource({ uri })).contents[0].text, /Find the archivist/);
await assert.rejects(client.readResource({ uri: uri.replace(id, "abc") }), /not-found/);
await client.close();
