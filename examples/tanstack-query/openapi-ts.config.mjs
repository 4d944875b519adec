export default {
  input: "./openapi.json",
  output: "generated/hey-api",
  plugins: ["@hey-api/client-fetch", "@tanstack/react-query"],
  // Without this, the generator takes the `after` of an event stream for paging, and writes code that does not compile.
  parser: { pagination: { keywords: ["cursor"] } },
};
