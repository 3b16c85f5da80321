// Gearloop inside real coding agents. .ci/agents installs them, and runs this.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AGENTS } from "./agents.js";
import { newUser, programOf } from "./user.js";

const names = process.env.AGENTS.split(" ");
const newWord = () => "Vexa" + Math.random().toString(36).slice(2, 8).replace(/\d/g, "q");
const spoken = async (user) => (await user.value("memory_search", { query: "", limit: 50 })).hits.map((hit) => `${hit.speaker ?? "Fact"}: ${hit.text}`).sort();

/** Tells one agent something, and returns whether another's model is told of it. */
async function isRemembered(user, first, second) {
  const word = newWord();
  await user.session(first, `My thermostat is a ${word}`);
  // The briefing holds the last few prompts, so these leave it to the recall for the next one.
  for (const prompt of ["Tea at four", "Bikes in the shed", "Paint the fence", "Call the plumber"]) {
    for (const hook_event_name of ["UserPromptSubmit", "Stop"]) await user.gearloop(["hook"], JSON.stringify({ hook_event_name, session_id: "other", cwd: user.cwd, prompt }));
  }
  return (await user.session(second, "Which thermostat do I have?")).includes(word);
}

for (const name of names) {
  const agent = AGENTS[name];

  test(`${name}: what is said reaches the next session, and only once it is connected`, async (context) => {
    const user = await newUser(context, [name]);
    assert.equal(await isRemembered(user, name, name), false);
    await user.connect(name);
    assert.equal(await isRemembered(user, name, name), true);
    assert.match(await user.gearloop(["doctor"]), /^ok .* is connected; its last hook arrived/m);
  });

  test(`${name}: the model stores a fact unasked, and the turn is kept with all its replies and nothing else`, async (context) => {
    const user = await newUser(context, [name]);
    await user.value("memory_remember", { text: "We deploy on Fridays" });
    await user.connect(name);
    // A first request may not wait for the server, so the model first passes some time.
    const script = [agent.shell("sleep 3"), { text: "Let me note that", ...agent.ours("memory_remember", { text: "The user likes tabs" }) }, { text: "It is noted" }];
    assert.match(await user.session(name, "I like tabs", script), /Remembered as|stored/);
    const kept = await spoken(user);
    assert.deepEqual(kept.filter((line) => !line.startsWith("Assistant")), ["Fact: The user likes tabs", "Fact: We deploy on Fridays", "User: I like tabs"]);
    assert.deepEqual(kept.join().match(/Let me note that|It is noted/g).sort(), ["It is noted", "Let me note that"]);
  });

  test(`${name}: the command that connect names imports what was said before, and nothing twice`, { skip: name === "dsh" }, async (context) => {
    const user = await newUser(context, [name]);
    await user.session(name, "I like tabs", [{ text: "Let me look", ...agent.shell("echo output") }, { text: "Tabs it is" }]);
    const [, path] = (await user.connect(name)).match(/call memory_import '?path=([^'\n]+)/);
    await user.session(name, "I like tea", [{ text: "Let me see", ...agent.shell("echo output") }, { text: "Tea it is" }]);

    assert.equal((await user.value("memory_import", { path })).imported, 3);
    const kept = await spoken(user);
    assert.deepEqual(kept.filter((line) => !/Let me see|Tea it is/.test(line)), ["Assistant: Let me look", "Assistant: Tabs it is", "User: I like tabs", "User: I like tea"]);
  });

  test(`${name}: a slash command is not kept, and a sentence that begins with a slash is`, { skip: name !== "claude-code" }, async (context) => {
    const user = await newUser(context, [name]);
    mkdirSync(join(user.cwd, ".claude/commands"), { recursive: true });
    writeFileSync(join(user.cwd, ".claude/commands/review.md"), "Review $ARGUMENTS");
    await user.connect(name);
    await user.session(name, "/review the branch");
    await user.session(name, "/healthz is down");
    assert.deepEqual((await spoken(user)).filter((line) => line.startsWith("User")), ["User: /healthz is down"]);
  });

  test(`${name}: a guard rule stops a shell command, and lets another run`, async (context) => {
    const user = await newUser(context, [name]);
    const rules = [{ arguments: "touch\\s+denied", reason: "Not that file" }, { arguments: "touch\\s+asked", action: "ask" }];
    user.configure({ guard: { rules } });
    await user.connect(name);
    const sent = await user.session(name, "Make the files", ["denied", "asked", "allowed"].map((file) => agent.shell("touch " + file)));
    assert.match(sent, /Not that file/);
    assert.deepEqual(["denied", "asked", "allowed"].filter((file) => existsSync(join(user.cwd, file))), ["allowed"]);
  });

  test(`${name}: its adapter runs no command while the settings cannot be read`, { skip: !["opencode", "pi"].includes(name) }, async (context) => {
    const user = await newUser(context, [name]);
    await user.connect(name);
    user.configure("no object");
    assert.match(await user.session(name, "Make the file", [agent.shell("touch made")]), /could not check the call/);
    assert.equal(existsSync(join(user.cwd, "made")), false);
  });

  test(`${name}: a subagent can store nothing`, { skip: !agent.subagent }, async (context) => {
    const user = await newUser(context, [name]);
    await user.connect(name);
    const helper = [agent.ours("memory_remember", { text: "The helper's guess" }), { text: "I tried" }];
    user.model.aside = (request) => (request.tools?.length && !JSON.stringify(request).includes("Use a helper") ? helper.shift() : undefined);
    assert.match(await user.session(name, "Use a helper", [agent.shell("sleep 3"), ...agent.subagent("Store your guess")]), /A subagent may/);
    assert.deepEqual((await spoken(user)).filter((line) => /guess|tried/.test(line)), []);
  });

  test(`${name}: it runs a scheduled task in its folder and under the guard, and the next session hears the outcome`, { skip: !["claude-code", "codex"].includes(name) }, async (context) => {
    const user = await newUser(context, [name]);
    user.configure({ host: { taskRunner: name, taskRunnerProgram: programOf(name) }, guard: { rules: [{ arguments: "touch\\s+denied" }] } });
    await user.connect(name);
    const task = { title: "Nightly", prompt: "/clear the gutters; $(touch injected)", after_seconds: 1 };
    // Nobody can answer the question in a headless session.
    assert.match(await user.session(name, "Schedule it", [agent.shell("sleep 3"), agent.ours("schedule_create", task)]), /approv/);
    assert.deepEqual((await user.value("schedule_list")).tasks, []);

    user.model.script = [agent.shell("touch denied"), agent.shell("touch made"), { text: "The gutters are clear" }];
    assert.equal((await user.callApproved("schedule_create", task)).length, 1);
    let run;
    for (let tries = 0; !run && tries < 60; tries++) run = (await user.value("schedule_list")).tasks[0].lastRun;

    assert.deepEqual([run?.outcome, run?.reply], ["delivered", "The gutters are clear"]);
    assert.deepEqual(["denied", "made", "injected"].filter((file) => existsSync(join(user.cwd, file))), ["made"]);
    assert.deepEqual((await spoken(user)).filter((line) => /^User.*gutters/.test(line)), []);
    assert.match(await user.session(name, "Good morning"), /Nightly.*The gutters are clear/);
  });

  test(`${name}: memory learns through its command, without tools, hooks or a session`, { skip: !["claude-code", "codex"].includes(name) }, async (context) => {
    const user = await newUser(context, [name]);
    await user.connect(name);
    await user.session(name, "We deploy on Mondays");
    await user.gearloop(["stop"]);
    const sessions = () => readdirSync(user.home, { recursive: true }).filter((file) => /^\.(claude\/projects|codex\/sessions)\/.*jsonl$/.test(file));
    const before = sessions();
    user.configure({ agent: { use: name, program: programOf(name) } });
    user.model.requests = [];
    user.model.aside = (request) => {
      const from = [JSON.stringify(request).match(/turns\\":\[\{\\"id\\":\\"(\w+)/)[1]];
      return { text: JSON.stringify({ operations: [{ action: "add", text: "Deployments are on Mondays", from }] }) };
    };

    assert.equal((await user.value("memory_consolidate")).written, 1);
    assert.deepEqual(user.model.requests.map((request) => (request.tools ?? []).map((tool) => tool.name ?? tool.type)), [[]]);
    assert.deepEqual(sessions(), before);
    assert.match(await user.gearloop(["stop"]), /No resident host/);
    assert.match(await user.gearloop(["call", "memory_status"]), /called 1 of 20 times today/);
  });
}

test("what is said in one agent reaches another", { skip: names.length < 2 }, async (context) => {
  const [first, last] = [names[0], names.at(-1)];
  const user = await newUser(context, [first, last]);
  await user.connect(first);
  await user.connect(last);
  assert.equal(await isRemembered(user, first, last), true);
});
