// A model on loopback that speaks the four protocols of the agents.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const typed = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const plain = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const newId = () => "id_" + crypto.randomUUID().replaceAll("-", "");

function anthropic({ text, tool, input }) {
  const blocks = [
    text && [{ type: "text", text: "" }, { type: "text_delta", text }],
    tool && [{ type: "tool_use", id: newId(), name: tool, input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }],
  ].filter(Boolean);
  const usage = { input_tokens: 1, output_tokens: 1 };
  return typed([
    { type: "message_start", message: { id: newId(), type: "message", role: "assistant", model: "m", content: [], usage } },
    ...blocks.flatMap(([block, delta], index) => [
      { type: "content_block_start", index, content_block: block },
      { type: "content_block_delta", index, delta },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ]);
}

function responses({ text, tool, namespace, input }) {
  const items = [
    text && { type: "message", id: newId(), role: "assistant", content: [{ type: "output_text", text }] },
    tool && { type: "function_call", call_id: newId(), name: tool, namespace, arguments: JSON.stringify(input) },
  ].filter(Boolean);
  const response = { id: newId(), usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } };
  return typed([{ type: "response.created", response }, ...items.map((item) => ({ type: "response.output_item.done", item })), { type: "response.completed", response }]);
}

function completions({ text, tool, input }) {
  const calls = tool && [{ index: 0, id: newId(), type: "function", function: { name: tool, arguments: JSON.stringify(input) } }];
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const last = { choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }], usage };
  return plain([{ choices: [{ index: 0, delta: { role: "assistant", content: text, tool_calls: calls } }] }, last]) + "data: [DONE]\n\n";
}

function gemini({ text, tool, input }) {
  const parts = [text && { text }, tool && { functionCall: { name: tool, args: input } }].filter(Boolean);
  return plain([{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }], usageMetadata: { totalTokenCount: 2 } }]);
}

const PROTOCOLS = [[/\/messages(\?|$)/, anthropic], [/\/responses$/, responses], [/\/chat\/completions$/, completions], [/streamGenerateContent/, gemini]];

/** Requests with tools get the script's answers. Others, such as one for a title, get what aside returns. */
export async function startModel() {
  const model = { script: [], requests: [], aside: () => undefined };
  const server = createServer(async (request, response) => {
    const protocol = PROTOCOLS.find(([path]) => request.method === "POST" && path.test(request.url))?.[1];
    if (!protocol) return response.writeHead(404).end();
    const body = await json(request);
    model.requests.push(body);
    const answer = model.aside(body) ?? (body.tools?.length ? model.script.shift() : undefined) ?? { text: "Fine" };
    response.writeHead(200, { "Content-Type": "text/event-stream" }).end(protocol(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() });
}
