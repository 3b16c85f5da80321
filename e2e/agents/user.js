// A user with a temporary home and a clean environment, who has some agents and Gearloop.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { AGENTS } from "./agents.js";
import { startModel } from "./model.js";

const launcher = fileURLToPath(new URL("../../gearloop", import.meta.url));
export const programOf = (name) => join(process.env.AGENT_COPIES, name, "node_modules/.bin", AGENTS[name].program);

export async function newUser(context, names) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "gearloop-")));
  const cwd = join(home, "shop");
  const model = await startModel();
  const env = { HOME: home, TMPDIR: join(home, "tmp"), LANG: "C.UTF-8", PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
  [cwd, env.TMPDIR, join(home, ".gearloop")].forEach((folder) => mkdirSync(folder));
  execFileSync("git", ["init", "-q"], { cwd, env });
  for (const name of names) {
    Object.assign(env, AGENTS[name].environment(model.url));
    for (const [path, content] of Object.entries(AGENTS[name].files(model.url, cwd))) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), typeof content === "string" ? content : JSON.stringify(content, null, 2));
    }
  }

  async function run(program, args, { input, variables } = {}) {
    const child = spawn(program, args, { cwd, env: { ...env, ...variables }, stdio: [input ? "pipe" : "ignore", "pipe", "pipe"], timeout: 180000 });
    child.stdin?.end(input);
    const [out, err, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    assert.equal(status, 0, `${program} ${args.join(" ")}\n${out}\n${err}`);
    return out;
  }

  // Only the terminal in which the user runs Gearloop has JAVA_HOME.
  const gearloop = (args, input) => run(launcher, args, { input, variables: process.env.JAVA_HOME && { JAVA_HOME: process.env.JAVA_HOME } });

  /** Does what the user does when Codex asks whether to trust new hooks. */
  async function trustCodexHooks() {
    const server = spawn(programOf("codex"), ["app-server"], { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
    const send = (message) => server.stdin.write(JSON.stringify(message) + "\n");
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
    send({ method: "initialized" });
    send({ id: 2, method: "hooks/list", params: { cwds: [cwd] } });
    for await (const line of createInterface(server.stdout)) {
      const { id, result } = JSON.parse(line);
      if (id !== 2) continue;
      for (const { key, currentHash } of result.data[0].hooks) appendFileSync(join(home, ".codex/config.toml"), `\n[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
      server.stdin.end();
    }
  }

  context.after(async () => {
    await gearloop(["stop"]);
    model.close();
    rmSync(home, { recursive: true, maxRetries: 5 });
  });

  return {
    home,
    cwd,
    model,
    gearloop,
    configure: (settings) => writeFileSync(join(home, ".gearloop/config.json"), JSON.stringify(settings)),
    value: async (tool, input = {}) => JSON.parse(await gearloop(["call", tool, JSON.stringify(input), "--json"])).value,

    /** Calls a tool over MCP, as an agent does whose user says yes. Returns the questions that were asked. */
    async callApproved(name, input) {
      const server = spawn(launcher, ["mcp"], { cwd, env: { ...env, JAVA_HOME: process.env.JAVA_HOME ?? "" }, stdio: ["pipe", "pipe", "ignore"] });
      const send = (message) => server.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
      const questions = [];
      send({ id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: { elicitation: {} }, clientInfo: { name: "test", version: "1" } } });
      for await (const line of createInterface(server.stdout)) {
        const { id, method, params, result } = JSON.parse(line);
        if (method === "elicitation/create") {
          questions.push(params.message);
          send({ id, result: { action: "accept" } });
        } else if (id === 1) {
          send({ id: 2, method: "tools/call", params: { name, arguments: input } });
        } else if (id === 2) {
          server.stdin.end();
          assert.equal(result.isError, false, line);
        }
      }
      return questions;
    },

    async connect(name) {
      const said = await gearloop(["connect", name, "--apply"]);
      if (name === "codex") await trustCodexHooks();
      return said;
    },

    /** Runs one session with one prompt, and returns all that its model was sent. */
    async session(name, prompt, script = []) {
      model.requests = [];
      model.script = script;
      await run(programOf(name), AGENTS[name].prompt(prompt));
      assert.notEqual(model.requests.length, 0);
      assert.deepEqual(model.script, []);
      return JSON.stringify(model.requests);
    },
  };
}
