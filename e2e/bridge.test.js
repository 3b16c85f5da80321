// plugin-mcp with the protocol's reference servers, seen through gearloop mcp by the official client.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect as dial, createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { connect, everything, launcher, machine, root } from "./support.js";

const { folder, home, cwd, env } = machine();
const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const { port } = probe.address();
probe.close();

async function startOverHttp() {
  const server = spawn("node", [everything, "streamableHttp"], { env: { ...env, PORT: port }, stdio: "ignore" });
  for (;;) {
    const socket = dial(port, "127.0.0.1");
    if (await once(socket, "connect").catch(() => false)) return socket.destroy(), server;
    await setTimeout(100);
  }
}

async function kill(server) {
  server.kill("SIGKILL");
  await once(server, "exit");
}

let remote = await startOverHttp();
// As it is pasted from another client, which also runs Gearloop.
const mcpServers = {
  all: { type: "stdio", command: "node", args: [everything, "stdio", folder], env: { SHOP_TOKEN: "Eiche0815x" }, autoApprove: [] },
  files: { command: "node", args: [join(root, "e2e/node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"), cwd] },
  web: { type: "http", url: `http://127.0.0.1:${port}/mcp` },
  gone: { command: "no-such-program" },
  gearloop: { command: launcher, args: ["mcp"] },
};
writeFileSync(join(home, "config.json"), JSON.stringify({ mcpServers }));
const client = await connect({ command: launcher, cwd, env, stderr: "ignore" });
const call = (name, args = {}, options) => client.callTool({ name, arguments: args }, undefined, options);
const running = () => spawnSync("pgrep", ["-f", `stdio ${folder}`], { encoding: "utf8" }).stdout.split("\n").filter(Boolean);

after(async () => {
  await client.close();
  await kill(remote);
  rmSync(folder, { recursive: true });
});

test("servers start when their tools are listed, with schemas and hints", async () => {
  assert.deepEqual(running(), []);
  const { tools } = await client.listTools();
  const read = tools.find((tool) => tool.name === "files_read_text_file");
  assert.equal(read.annotations.readOnlyHint, true);
  assert.deepEqual(read.inputSchema.required, ["path"]);
  assert.equal(tools.find((tool) => tool.name === "files_write_file").annotations.destructiveHint, true);
  assert.deepEqual(tools.filter((tool) => /^gearloop_(gearloop|files)_/.test(tool.name)), []);
});

for (const server of ["all", "web"]) {
  test(`${server}: text, structure, images and progress arrive`, async () => {
    assert.equal((await call(server + "_echo", { message: "Grüezi" })).content[0].text, "Echo: Grüezi");
    assert.equal(typeof (await call(server + "_get-structured-content", { location: "Chicago" })).structuredContent.temperature, "number");
    assert.equal((await call(server + "_get-tiny-image")).content.find((part) => part.type === "image").mimeType, "image/png");
    const steps = [];
    await call(server + "_trigger-long-running-operation", { duration: 0.6, steps: 3 }, { onprogress: ({ progress }) => steps.push(progress) });
    assert.deepEqual(steps.slice(0, 2), [1, 2]);
  });
}

test("a server gets its secret, and its result does not show it", async () => {
  assert.match((await call("all_get-env")).content[0].text, /"SHOP_TOKEN": "\*\*\*"/);
});

test("a tool that writes needs approval", async () => {
  for (const action of ["decline", "accept"]) {
    client.setRequestHandler(ElicitRequestSchema, () => ({ action, content: {} }));
    assert.equal((await call("files_write_file", { path: join(cwd, "note.txt"), content: action })).isError, action === "decline");
  }
  assert.equal(readFileSync(join(cwd, "note.txt"), "utf8"), "accept");
});

test("a killed process fails its call, and is started again", async () => {
  const onprogress = () => running().forEach((pid) => process.kill(pid, "SIGKILL"));
  assert.match((await call("all_trigger-long-running-operation", { duration: 60, steps: 60 }, { onprogress })).content[0].text, /broke off/);
  assert.equal((await call("all_echo", { message: "back" })).isError, false);
});

test("an HTTP server that was restarted is connected again", async () => {
  await kill(remote);
  remote = await startOverHttp();
  assert.equal((await call("web_echo", { message: "back" })).content[0].text, "Echo: back");
});

test("an HTTP server that dies fails its call at once", async () => {
  let killed;
  const result = await call("web_trigger-long-running-operation", { duration: 60, steps: 60 }, { onprogress: () => (killed ??= kill(remote)), timeout: 20000 });
  assert.match(result.content[0].text, /broke off/);
  await killed;
  remote = await startOverHttp();
});

test("doctor names the server that is missing", () => {
  const doctor = spawnSync(launcher, ["doctor"], { cwd, env, encoding: "utf8" });
  assert.match(doctor.stdout, /^FAIL .*'gone' cannot start: the program 'no-such-program' was not found/m);
  assert.match(doctor.stdout, /^ok .*'files' has \d+ tools/m);
});

test("a guard's rule covers a server's tools", () => {
  const rules = 'guard.rules=[{"tool":"files_*","arguments":"note","reason":"Not the notes"}]';
  assert.throws(() => execFileSync(launcher, ["call", "files_read_text_file", "note.txt", "--set", rules], { cwd, env, stdio: "pipe" }), /Not the notes/);
});

test("servers end with the host", async () => {
  assert.equal(running().length, 1);
  await client.close();
  while (running().length) await setTimeout(100);
});
