/** Every string in a request, as the model would read it. */
export function textOf(value) {
  return typeof value === "string" ? value : Object.values(value ?? {}).map(textOf).join("\n");
}

function streamOf(step) {
  const id = crypto.randomUUID().replaceAll("-", "");
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = typeof step === "string"
    ? [{ type: "text", text: "" }, { type: "text_delta", text: step }]
    : [
      { type: "tool_use", id: `toolu_${id}`, name: step.tool, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(step.input ?? {}) },
    ];
  return [
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: typeof step === "string" ? "end_turn" : "tool_use" }, usage },
    { type: "message_stop" },
  ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

/**
 * A Messages API that plays a script in the model's place. A step is the text that ends a turn, `{tool, input}`, or a
 * function from the request to one of those.
 */
export function mockApi() {
  const steps = [];
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (new URL(request.url).pathname !== "/v1/messages") return new Response(null, { status: 404 });
    const body = await request.json();
    // A request with no tools is one of Claude Code's own errands, such as naming the session.
    const isTurn = body.tools?.length > 0;
    if (isTurn) requests.push(body);
    const step = (isTurn ? steps.shift() : undefined) ?? "Nothing is scripted.";
    const stream = streamOf(typeof step === "function" ? await step(body) : step);
    return new Response(stream, { headers: { "content-type": "text/event-stream" } });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    requests,
    script: (...next) => steps.push(...next),
    remaining: () => steps.length,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
