// Uses the client that @hey-api/openapi-ts generates. In React, pass the same options to useMutation and
// useInfiniteQuery. To run it:
//
//   curl http://127.0.0.1:8000/openapi.json -o openapi.json
//   npm install && npm run generate && npm run build
//   node dist/with-hey-api.js

import { MutationObserver, QueryClient } from "@tanstack/react-query";
import { addSessionNote, createSession, endFight } from "./generated/hey-api";
import { faceDangerMutation, getSessionLogInfiniteOptions } from "./generated/hey-api/@tanstack/react-query.gen";
import { client } from "./generated/hey-api/client.gen";

const queries = new QueryClient();
const created = await createSession({ body: { dice: { d6: [6, 6, 6, 6, 6, 6, 6, 6] } }, throwOnError: true });
const path = { id: created.data.session.id };
client.setConfig({ auth: created.data.token });

const faceDanger = new MutationObserver(queries, faceDangerMutation());
const answer = await faceDanger.mutate({ path, body: { dice: { d6: [6, 2, 1] } } });
const refused = await endFight({ path });

for (let number = 1; number <= 7; number += 1) await addSessionNote({ path, body: { text: `Note ${number}` } });
const log = await queries.fetchInfiniteQuery({
  ...getSessionLogInfiniteOptions({ path, query: { order: "desc", limit: 2 } }),
  initialPageParam: 0,
  getNextPageParam: (page) => page.next_cursor,
  pages: 100,
});

const seqs = log.pages.flatMap((page) => page.items.map((entry) => entry.seq));
console.log(JSON.stringify({ outcome: answer.entry.roll?.outcome, refusal: refused.error?.code, seqs }));
