import { copyFileSync, mkdirSync, mkdtempSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const launcher = join(root, "gearloop");
export const helloJar = join(root, "examples/hello-plugin/target/hello-plugin.jar");
export const terminalJar = join(root, "plugin-terminal/target/plugin-terminal.jar");
export const promptJar = join(root, "examples/prompt-tool/target/prompt-tool.jar");
export const everything = join(root, "e2e/node_modules/@modelcontextprotocol/server-everything/dist/index.js");

/** Starts gearloop mcp under the official client. */
export async function connect(process) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  await client.connect(new StdioClientTransport({ args: ["mcp"], ...process }));
  return client;
}

/** A clean home and a project folder. */
export function machine() {
  const folder = mkdtempSync(join(tmpdir(), "gearloop-"));
  const [home, cwd] = [join(folder, "home"), join(folder, "shop")];
  [join(home, "plugins"), cwd].forEach((path) => mkdirSync(path, { recursive: true }));
  return { folder, home, cwd, env: { ...process.env, GEARLOOP_HOME: home }, drop: (jar) => copyFileSync(jar, join(home, "plugins", basename(jar))) };
}

/** An OpenAI-compatible endpoint that streams what its script holds: texts, {text, finish}, {text, until: a promise},
 * {text, hangUp}, tool calls, or null to hang up at once. */
export async function scriptedModel() {
  const script = [];
  const server = createServer(async (request, response) => {
    const { tools, messages } = await json(request);
    const next = messages[0].content === "This is a connection test." ? "OK" : tools?.length ? script.shift() : '{"operations":[]}';
    if (next === null) return request.socket.destroy();
    const text = typeof next === "string" ? next : next.text;
    const deltas =
      text !== undefined
        ? text.match(/.{1,20}/gs).map((content) => ({ content }))
        : [{ tool_calls: [{ index: 0, id: crypto.randomUUID(), function: { name: next.tool, arguments: JSON.stringify(next.arguments) } }] }];
    deltas.forEach((delta) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`));
    await next.until;
    if (next.hangUp) return setTimeout(() => request.socket.destroy(), 100);
    response.end(`data: ${JSON.stringify({ choices: [{ index: 0, delta: {}, finish_reason: next.finish ?? "stop" }] })}\n\ndata: [DONE]\n\n`);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { script, url: `http://127.0.0.1:${server.address().port}/v1`, close: () => server.close().closeAllConnections() };
}
