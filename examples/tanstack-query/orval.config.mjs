const paged = { query: { useInfinite: true, useInfiniteQueryParam: "cursor" } };

export default {
  dice: {
    input: "./openapi.json",
    output: {
      target: "generated/orval.ts",
      client: "react-query",
      httpClient: "fetch",
      // This takes the server's address from the document.
      baseUrl: { getBaseUrlFromSpecification: true },
      // List here the operations for which you want an infinite query.
      override: { operations: { getSessionLog: paged } },
    },
  },
};
