// gearloop serve in headless Chromium. With SCREENSHOTS set to a folder, it saves pictures there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { everything, helloJar, launcher, machine, promptJar, scriptedModel, terminalJar } from "./support.js";

const { folder, home, cwd, env, drop } = machine();
drop(terminalJar);
writeFileSync(join(home, "config.json"), '// My settings\n{\n  "host": {\n    "apiKey": "opensesame" // keep this\n  }\n}\n');
const model = await scriptedModel();
const server = spawn(launcher, ["serve", "--port", "0", "--no-open"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
const address = new URL(String((await once(server.stdout, "data"))[0]).trim());
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("request", (request) => request.url().startsWith(address.origin) || faults.push(request.url()));
await page.goto(address.href);

const go = (name) => page.getByRole("link", { name, exact: true }).first().click();
const press = (name, within = page) => within.getByRole("button", { name, exact: true }).first().click();
const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const shoot = (name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, name + ".png") });

async function type(label, text) {
  await page.getByLabel(label, { exact: true }).filter({ visible: true }).first().fill(text);
  await page.keyboard.press("Enter");
}

after(async () => {
  await browser.close();
  server.kill();
  await once(server, "exit");
  model.close();
  rmSync(folder, { recursive: true });
  assert.deepEqual(faults, []);
});

test("every route needs the token, the right host and the right origin", async () => {
  const status = async (path, headers = {}) => (await once(get(address.origin + path, { headers, agent: false }), "response"))[0].resume().statusCode;
  for (const path of ["/", "/app.js", "/api/settings", "/api/events", "/?token=wrong"]) assert.equal(await status(path), 401, path);
  assert.equal(await status("/" + address.search, { Host: "example.com" }), 403);
  assert.equal(await status("/" + address.search, { Origin: "https://example.com" }), 403);
  assert.equal((await fetch(address.origin + "/api/send" + address.search, { method: "POST", body: " ".repeat(1024 * 1024 + 1) })).status, 413);
});

test("without a model, a message is not sent and tools work from forms", async () => {
  await type("Message", "Anyone there?");
  await see("Not sent");
  await go("Tools");
  await page.getByText("memory_remember", { exact: true }).click();
  await type("text", "We deploy on Fridays");
  await see("Remembered as");
  await shoot("tools");
});

test("settings are validated and applied, comments stay, and no secret comes back", async () => {
  await go("Settings");
  await type("maxSteps", "0");
  await see("maxSteps must be 1 or more");
  await page.getByLabel("maxSteps").fill("");
  await page.getByLabel("baseUrl").first().fill(model.url);
  await type("model", "scripted");
  await see("Saved and applied");
  await shoot("settings");
  assert.match(readFileSync(join(home, "config.json"), "utf8"), /^\/\/ My settings.*"opensesame", \/\/ keep this\n.*scripted/s);
  assert.doesNotMatch(await (await fetch(address.origin + "/api/settings" + address.search)).text(), /opensesame/);
});

test("a turn shows approval, its phase and both replies, and a reload loses nothing", async () => {
  await press("+ New session");
  await see("Say something");
  model.script.push(
    { tool: "memory_search", arguments: { query: "deploy" } },
    { tool: "terminal_create", arguments: { name: "build", command: "until [ -e go ]; do sleep 0.1; done; echo built" } },
    "Deploys are on **Fridays**. The build is running.",
    "The build passed.",
  );
  await type("Message", "When do we deploy? And build the site.");
  await press("Allow");
  await see("Waiting in the background for terminal build");
  await page.reload();
  await page.locator(".reply strong").waitFor();
  await shoot("chat");
  writeFileSync(join(cwd, "go"), "");
  await see("The build passed.");
  assert.equal(await page.locator(".turn:has(.user) .reply").count(), 2);
  assert.equal(await page.locator(".tool .card table").count(), 1);
});

test("a turn can be cancelled, and a dropped request is uncertain", async () => {
  model.script.push({ tool: "terminal_create", arguments: { name: "slow", command: "sleep 600" } }, "Started.", null);
  await type("Message", "Sleep");
  await press("Allow");
  await see("terminal slow");
  await press("Cancel");
  await see("Cancelled");
  await type("Message", "Hello?");
  await see("Uncertain whether it arrived");
});

test("a reply that was cut off says so", async () => {
  model.script.push({ text: "Half of", finish: "length" });
  await type("Message", "Tell me all");
  await see("Half of [cut off]");
  await see("was cut off at its length limit");
});

test("hostile text stays text", async () => {
  const hostile = '<img src=x onerror="document.title=1"> [link](javascript:alert(1)) ![picture](https://example.invalid/x.png)';
  model.script.push({ tool: "memory_search", arguments: { query: hostile } }, hostile + " The end.");
  await type("Message", hostile);
  await see("The end.");
  assert.equal(await page.locator('main img, main a[href^="javascript"]').count(), 0);
  await page.evaluate(() => [...turns.values()].forEach((turn) => showPatches([{ id: turn.id, messages: [...turn.messages.values()].map((old) => ({ ...old, revision: 0, html: "stale" })) }])));
  assert.equal(await page.getByText("stale").count(), 0);
});

test("the Memory panel searches, pins, corrects, forgets and undoes", async () => {
  await go("Memory");
  await press("Search");
  await type("query", "deploy fridays");
  const row = (text) => page.getByRole("row").filter({ hasText: text }).filter({ hasText: "semantic" });
  await press("Pin", row("Fridays"));
  await see("semantic, pinned");
  await press("Correct", row("Fridays"));
  await type("text", "We deploy on Mondays");
  await press("Forget", row("Mondays"));
  await press("Undo");
  await row("Mondays").first().waitFor();
  assert.equal(await row("Fridays").count(), 0);
  await page.reload();
  await see("New this week");
  await shoot("memory");
});

test("the Tasks panel pauses and resumes, also in the dark at phone width", async () => {
  execFileSync(launcher, ["call", "schedule_create", "title=Stand-up notes", "prompt=Sum up", 'weekly={"time":"9:30","weekdays":"mon,thu"}'], { cwd, env });
  await go("Tasks");
  await see("Mondays and Thursdays at 09:30");
  await shoot("tasks");
  await page.setViewportSize({ width: 390, height: 760 });
  await page.emulateMedia({ colorScheme: "dark" });
  await press("Pause");
  await see("It does not run. Resume lifts that.");
  await shoot("phone");
  await press("Resume");
  await see("Resumed.");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("the Plugins page follows the folder", async () => {
  await go("Plugins");
  drop(helloJar);
  writeFileSync(join(home, "plugins/broken.jar"), "no zip");
  await see("greet");
  await see("copy or build it again");
});

test("the open Tools view gains a prompt tool, whose text becomes the user's turn", async () => {
  await page.setViewportSize({ width: 1200, height: 760 });
  await go("Tools");
  drop(promptJar);
  await page.getByText("standup", { exact: true }).click();
  model.script.push("Here is your report");
  await type("topic", "deploy");
  await see("Draft my stand-up report on deploy");
  await see("Here is your report");
});

test("a guard's question shows its reason, and a server's image is drawn", async () => {
  const settings = (id, changes) => page.evaluate((body) => api("settings", body), { id, changes });
  await settings("mcp", { servers: { all: { command: "node", args: [everything] } } });
  await settings("guard", { rules: [{ tool: "all_*", action: "ask", reason: "It is a stranger's server" }] });
  model.script.push({ tool: "all_get-tiny-image", arguments: {} }, "That is the logo");
  await type("Message", "Show the logo");
  await see("It is a stranger's server");
  await press("Allow");
  await see("That is the logo");
  await page.reload();
  await page.waitForFunction(() => document.querySelector(".attachments img")?.naturalWidth > 0);
});
