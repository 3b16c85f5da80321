// gearloop mcp, as the official TypeScript client sees it. That client checks results against their output schemas.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, test } from "node:test";
import { ElicitRequestSchema, ToolListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { connect, helloJar, launcher, machine, promptJar, terminalJar } from "./support.js";

const { folder, cwd, env, drop } = machine();
drop(terminalJar);
drop(promptJar);
const client = await connect({ command: launcher, cwd, env });
const call = (name, args = {}) => client.callTool({ name, arguments: args });

after(async () => {
  await client.close();
  rmSync(folder, { recursive: true });
});

test("tools have schemas and hints, and results have text, structure and presentation", async () => {
  const { tools } = await client.listTools();
  assert.equal(tools.find((tool) => tool.name === "memory_search").annotations.readOnlyHint, true);
  await call("memory_remember", { text: "Tea at four" });
  const found = await call("memory_search", { query: "tea" });
  assert.match(found.content[0].text, /Tea at four/);
  assert.equal(found.structuredContent.hits[0].text, "Tea at four");
  assert.equal(found._meta["dev.gearloop/presentation"].type, "card");
  for (const tool of tools.filter((each) => !each.inputSchema.required && each.name !== "schedule_preview")) {
    assert.equal((await call(tool.name)).isError, false, tool.name);
  }
});

test("a prompt tool is a prompt, and gathers what other plugins know", async () => {
  assert.deepEqual((await client.listPrompts()).prompts.map((prompt) => prompt.name), ["standup"]);
  assert.match((await client.getPrompt({ name: "standup", arguments: { topic: "tea" } })).messages[0].content.text, /Tea at four/);
});

test("a failed call is a result", async () => {
  const failed = await call("memory_search", { qurey: "tea" });
  assert.equal(failed.isError, true);
  assert.match(failed.content[0].text, /did you mean 'query'/);
});

test("the client's user is asked for approval", async () => {
  for (const action of ["decline", "accept"]) {
    client.setRequestHandler(ElicitRequestSchema, () => ({ action, content: {} }));
    assert.equal((await call("terminal_create", { name: "one", command: "echo hi" })).isError, action === "decline");
  }
  assert.equal((await call("terminal_read", { name: "one", wait: true })).structuredContent.output, "hi\n");
});

test("the example plugin is dropped into the running server", async () => {
  const announced = new Promise((resolve) => client.setNotificationHandler(ToolListChangedNotificationSchema, resolve));
  drop(helloJar);
  await announced;
  assert.equal((await call("greet", { name: "world" })).content[0].text, "Hello, World");
});
