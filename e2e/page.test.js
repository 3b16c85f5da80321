// The page's chat, settings, tools and plugins.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage } from "./browser.js";
import { everything, helloJar, machine, promptJar, scriptedModel, terminalJar } from "./support.js";

const here = machine();
const { home, cwd, drop } = here;
drop(terminalJar);
writeFileSync(join(home, "config.json"), '// My settings\n{\n  "host": {\n    "apiKey": "opensesame" // keep this\n  }\n}\n');
const model = await scriptedModel();
const { page, go, press, see, type, field, inspect, request, address, close } = await openPage(here);
const config = () => readFileSync(join(home, "config.json"), "utf8");
const section = (name) => page.getByRole("group", { name, exact: true });

after(() => close().finally(model.close));

test("every route needs the token, the right host and the right origin", async () => {
  const { origin, search } = address();
  const status = async (path, headers = {}) => (await once(get(origin + path, { headers, agent: false }), "response"))[0].resume().statusCode;
  for (const path of ["/", "/app.js", `/${"0".repeat(32)}/app.js`, "/api/settings", "/api/events", "/api/changes", "/?token=wrong"]) assert.equal(await status(path), 401, path);
  assert.equal(await status("/" + search, { Host: "example.com" }), 403);
  assert.equal(await status("/" + search, { Origin: "https://example.com" }), 403);
  assert.equal((await fetch(origin + "/api/send" + search, { method: "POST", body: " ".repeat(1024 * 1024 + 1) })).status, 413);
});

test("without a model, a message is not sent and tools work from forms", async () => {
  await see("Choose a model");
  await inspect("first-visit");
  await type("Message", "Anyone there?");
  await see("Not sent");
  await go("Tools");
  await page.getByText("memory_remember", { exact: true }).click();
  await type("Text", "We deploy on Fridays");
  await see("Remembered as a fact");
  await inspect("tools");
});

test("a first visit saves a model only once it has answered", async () => {
  await go("Chat");
  await field("Address").fill("http://127.0.0.1:1/v1");
  await type("Model", "scripted");
  await page.getByRole("region", { name: "Choose a model" }).getByRole("alert").waitFor();
  assert.doesNotMatch(config(), /scripted/);

  await type("Address", model.url);
  await page.getByText("Choose a model").waitFor({ state: "detached" });
  assert.match(config(), /^\/\/ My settings.*"opensesame", \/\/ keep this\n.*scripted/s);
  assert.doesNotMatch(JSON.stringify(await request("settings")), /opensesame/);
});

test("a setting's error stands at its field, and a model can be tested", async () => {
  await go("Settings");
  await page.getByText("Models and chat").click();
  await type("Maximum steps", "0");
  await see("Maximum steps must be 1 or more");
  assert.equal(await field("Maximum steps").getAttribute("aria-invalid"), "true");
  await inspect("settings");
  await field("Maximum steps").fill("30");
  await press("Test");
  await see("scripted answered.");
  await press("Save");
  await see("Saved and applied");
  assert.match(config(), /"maxSteps": 30/);
  await page.getByText("Models and chat").click();
});

test("lists and nested settings have real controls, and a typed secret stays out of the browser's storage", async () => {
  await page.getByText("MCP", { exact: true }).click();
  await press("Add to Servers");
  await field("Name").fill("all");
  await field("Command").fill("node");
  await press("Add to Arguments");
  await page.getByRole("textbox", { name: "Arguments 1" }).fill(everything);
  await press("Add to Environment");
  await field("Name", section("Environment 1")).fill("KEY");
  await field("Value").fill("Quokka42Quokka");
  await inspect("settings-nested");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])), /Quokka/);
  await press("Save", section("MCP"));
  await see("Saved and applied", section("MCP"));
  assert.ok(config().replace(/\s/g, "").includes(JSON.stringify({ all: { command: "node", args: [everything], env: { KEY: "Quokka42Quokka" } } })), config());
});

test("a turn shows approval, its phase and both replies, and a reload loses nothing", async () => {
  await press("New chat");
  await see("Say something");
  await inspect("chat-empty");
  model.script.push(
    { tool: "memory_search", arguments: { query: "deploy" } },
    { tool: "terminal_create", arguments: { name: "build", command: "until [ -e go ]; do sleep 0.1; done; echo built" } },
    "Deploys are on **Fridays**. The build is running.",
    "The build passed. Ship it with:\n\n```sh\nmake release <now>\n```",
  );
  await type("Message", "When do we deploy? And build the site.");
  await see("Allow terminal_create");
  await inspect("approval");
  await press("Allow");
  await see("Waiting in the background for terminal build");
  await page.reload();
  await page.locator(".reply strong").waitFor();
  await inspect("chat");
  writeFileSync(join(cwd, "go"), "");
  await see("The build passed.");
  assert.equal(await page.locator(".turn:has(.user) .reply").count(), 2);
  assert.equal(await page.locator(".tool .card table").count(), 1);
});

test("code can be copied", async () => {
  await page.locator(".phase").waitFor({ state: "detached" });
  await press("Copy");
  await see("Copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "make release <now>\n");
});

test("a chat has a title, and can be renamed and found by what was said", async () => {
  const chats = page.getByRole("navigation", { name: "Chats" });
  await see("When do we deploy?", chats);
  await press("Rename");
  await type("Title", "Release day");
  await see("Release day", chats);
  await field("Search chats").fill("SHIP passed");
  await chats.getByText("Anyone there?").waitFor({ state: "detached" });
  await see("Release day", chats);
  await field("Search chats").fill("");
});

test("a reply that was cut off says so, and can be tried again", async () => {
  model.script.push({ text: "Half of", finish: "length" }, "All of it");
  await type("Message", "Tell me all");
  await see("Half of [cut off]");
  await see("was cut off at its length limit");
  await press("Try again");
  await see("All of it");
});

test("hostile text stays text", async () => {
  const hostile = '<img src=x onerror="document.title=1"> [link](javascript:alert(1)) ![picture](https://example.invalid/x.png)';
  model.script.push({ tool: "memory_search", arguments: { query: hostile } }, hostile + " The end.");
  await type("Message", hostile);
  await see("The end.");
  assert.equal(await page.locator('main img, main a[href^="javascript"]').count(), 0);
});

test("the Plugins page follows the folder", async () => {
  await go("Plugins");
  drop(helloJar);
  drop(promptJar);
  writeFileSync(join(home, "plugins/broken.jar"), "no zip");
  await see("greet");
  await see("standup");
  await see("copy or build it again");
  await inspect("plugins");
});

test("a prompt tool completes after a slash, and its text becomes the user's turn", async () => {
  await go("Chat");
  model.script.push("Here is your report");
  await field("Message").fill("/sta");
  await page.getByRole("option", { name: "/standup" }).waitFor();
  await inspect("commands");
  await page.keyboard.press("Tab");
  await page.keyboard.type("topic=deploy\n");
  await see("Draft my stand-up report on deploy");
  await see("Here is your report");
});

test("a guard's question shows its reason, and a server's image is drawn", async () => {
  await request("settings", { id: "guard", changes: { rules: [{ tool: "all_*", action: "ask", reason: "It is a stranger's server" }] } });
  model.script.push({ tool: "all_get-tiny-image", arguments: {} }, "That is the logo");
  await type("Message", "Show the logo");
  await see("It is a stranger's server");
  await press("Allow");
  await see("That is the logo");
  await page.reload();
  await page.waitForFunction(() => document.querySelector(".attachments img")?.naturalWidth > 0);
});

test("a part of a card that the page does not know is shown as its text", async () => {
  const meta = { type: "card", title: "Later", blocks: [{ type: "hologram", text: "A tide table" }] };
  await page.route("**/api/call", (route) => route.fulfill({ json: { ok: true, text: "", meta } }));
  await go("Memory");
  await see("A tide table");
  await page.unroute("**/api/call");
});

test("a chat is deleted only after a confirmation", async () => {
  await go("Chat");
  await press("Delete");
  await inspect("confirmation");
  await press("Delete", page.getByRole("alertdialog"));
  await page.getByRole("link", { name: "Release day" }).waitFor({ state: "detached" });
  assert.deepEqual((await request("sessions")).map(({ id }) => id), ["main"]);
});
