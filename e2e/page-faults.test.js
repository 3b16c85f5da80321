// What the page promises when things go wrong: an action hits what it was pressed on, happens once, and never acts on a
// version that the user has not seen; typed text is not lost; success is reported only when it is true.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage } from "./browser.js";
import { machine, scriptedModel, terminalJar } from "./support.js";

const here = machine();
here.drop(terminalJar);
const model = await scriptedModel();
writeFileSync(join(here.home, "config.json"), JSON.stringify({ host: { model: "scripted", baseUrl: model.url, apiKey: "x" }, embeddings: { enabled: false } }));
here.env.GEARLOOP_MEMORY_ARCHIVE_AFTER_DAYS = "99";
const { page, go, press, see, type, field, item, request, value, gearloop, newTab, restart, close } = await openPage(here);
const facts = async (query) => (await value("memory_search", { query, layer: "semantic" })).hits.map((hit) => hit.text);
const config = () => readFileSync(join(here.home, "config.json"), "utf8");

after(() => close().finally(model.close));

test("Cancel ends the turn whose button was pressed", async () => {
  let finish;
  const until = new Promise((resolve) => (finish = resolve));
  model.script.push({ tool: "terminal_create", arguments: { name: "slow", command: "sleep 600" } }, "Started.", { text: "Second answer", until });
  await type("Message", "First");
  await press("Allow");
  await see("Waiting in the background");
  await type("Message", "Second");
  await see("Second answer");
  const [first, second] = ["First", "Second answer"].map((text) => page.locator(".turn").filter({ hasText: text }).last());

  await press("Cancel", first);
  await first.getByText("Waiting in the background").waitFor({ state: "detached" });
  finish();
  await see("Cancelled", first);
  await second.locator(".phase").waitFor({ state: "detached" });
  assert.doesNotMatch(await second.textContent(), /Cancelled|cut off/);
});

test("a dropped stream is a plain sentence, with a way to try again", async () => {
  model.script.push({ text: "Next week", hangUp: true }, "Next week it is");
  await type("Message", "When?");
  await see("the connection was lost");
  assert.doesNotMatch(await page.locator(".turn").last().textContent(), /\*\*\*|EOF|Exception/);
  await press("Try again");
  await see("Next week it is");
});

test("a message whose answer was lost keeps its text, and is sent once", async () => {
  model.script.push("Heard once");
  await page.route("**/api/send", async (route) => (await route.fetch(), route.abort()), { times: 1 });
  await type("Message", "Only once");
  await see("may or may not have been done");
  assert.equal(await field("Message").inputValue(), "Only once");
  await press("Send");
  await page.waitForFunction(() => !document.querySelector(".composer textarea").value);
  await see("Heard once");
  assert.equal(await page.locator(".user", { hasText: "Only once" }).count(), 1);
});

test("a tool's form keeps its text across views and a reload, and a double click calls once", async () => {
  await go("Tools");
  await page.getByText("schedule_create", { exact: true }).click();
  await field("Title").fill("Water the plants");
  await field("Prompt").fill("Remind me");
  await field("After seconds").fill("9999");
  await go("Memory");
  await go("Tools");
  await page.reload();
  assert.equal(await field("Title").inputValue(), "Water the plants");
  await page.getByRole("button", { name: "Call" }).dblclick({ delay: 60 });
  await see('Scheduled "Water the plants"');
  assert.equal((await value("schedule_list")).tasks.length, 1);
});

test("a double click on Forget does not take the entry that moves under the pointer", async () => {
  for (const text of ["Bikes go in the shed", "Paint the fence green"]) await value("memory_remember", { text });
  await go("Memory");
  await item("fence").getByRole("button", { name: "Forget" }).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await item("fence").waitFor({ state: "detached" });
  }
  await press("Close");
  assert.deepEqual(await facts(""), ["Bikes go in the shed"]);
});

test("a list follows another process, and a correction of the old text first shows the new", async () => {
  const { id } = await value("memory_remember", { text: "We deploy on Fridays" });
  await field("Search memory").fill("Fridays");
  await press("Correct", item("Fridays"));
  await field("Corrected text").fill("We deploy on Tuesdays");
  gearloop(["call", "memory_remember", JSON.stringify({ text: "We deploy on Mondays", supersedes: id })]);
  await see("We deploy on Mondays", page.locator(".item > .text"));

  await press("Save");
  await see("It is now: We deploy on Mondays");
  await page.locator('.editor [aria-busy="true"]').waitFor({ state: "detached" });
  assert.deepEqual(await facts("deploy"), ["We deploy on Mondays"]);
  assert.equal(await field("Corrected text").inputValue(), "We deploy on Tuesdays");
  await press("Save");
  await see("Corrected.");
  assert.deepEqual(await facts("deploy"), ["We deploy on Tuesdays"]);
});

test("a button in an old result does not act on what has changed since", async () => {
  await go("Tools");
  await page.getByText("memory_search", { exact: true }).click();
  await type("Query", "bikes");
  await see("Bikes go in the shed");
  const [{ id }] = (await value("memory_search", { query: "bikes" })).hits;
  await value("memory_remember", { text: "Bikes go in the cellar", supersedes: id });
  await press("Correct");
  await type("Text", "Bikes go in the hall");
  await see("Bikes go in the cellar");
  await see("Bikes go in the hall");
  assert.deepEqual(await facts("bikes"), ["Bikes go in the cellar"]);
});

test("a confirmation does not delete a task that has changed since it was asked for", async () => {
  await go("Tasks");
  await press("Delete");
  await value("schedule_update", { id: (await value("schedule_list")).tasks[0].id, title: "Pay the rent" });
  await press("Delete", page.getByRole("alertdialog"));
  await see("changed elsewhere, so nothing was done");
  assert.equal((await value("schedule_list")).tasks.length, 1);
});

test("what is no remote is refused at its field, and a remote can be tested before it is saved", async () => {
  await go("Settings");
  await page.getByRole("group", { name: "Memory" }).getByText("Memory", { exact: true }).click();
  await type("Remote", "not a remote");
  await see("Remote must be a git URL or a full path");
  assert.equal(await field("Remote").getAttribute("aria-invalid"), "true");
  await field("Remote").fill(join(here.folder, "remote.git"));
  await press("Test");
  await see("There is no repository at");
  execFileSync("git", ["init", "-q", "--bare", join(here.folder, "remote.git")]);
  await press("Test");
  await see("There is a repository at");
  assert.doesNotMatch(config(), /remote/);
  await press("Discard");
});

test("a setting that was changed elsewhere is shown before it is overwritten", async () => {
  await field("Sync minutes").fill("7");
  await request("settings", { id: "memory", changes: { syncMinutes: 11 } });
  await press("Save");
  await see("It is now: 11");
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
  assert.match(config(), /"syncMinutes": ?11/);
  await press("Save");
  await see("Saved and applied");
});

test("a setting that a variable outranks is not reported as applied", async () => {
  await type("Archive after days", "30");
  await see("Saved, but a flag or a variable outranks: Archive after days");
});

test("a list that was changed elsewhere is shown too", async () => {
  await press("Add to Workspace rules");
  await field("Folder").fill("diary");
  await request("settings", { id: "memory", changes: { workspaceRules: [{ folder: "client", mode: "local" }] } });
  await see("It is now: Folder = client, Mode = local");
  await press("Discard");
  assert.equal(await page.evaluate(() => Boolean(document.activeElement.closest("form"))), true);
});

test("a secret that a reload did not keep is asked for again", async () => {
  await field("Token").fill("Quokka42Quokka");
  await page.reload();
  await press("Save");
  await see("was not kept over the reload");
  assert.doesNotMatch(config(), /token/);
  await press("Discard");
});

test("a task whose answer was lost is made once, also after another action", async () => {
  await go("Tasks");
  await press("Add a task");
  await field("Title").fill("Feed the cat");
  await field("Prompt").fill("Remind me");
  const loseTheAnswer = async (route) => (route.request().postData().includes('"schedule_create"') ? (await route.fetch(), route.abort()) : route.continue());
  await page.route("**/api/call", loseTheAnswer);
  await press("Add a task", page.locator(".editor"));
  await see("may or may not have been done");
  await page.unroute("**/api/call");
  await press("Pause", item("Feed the cat"));
  await see("Paused", item("Feed the cat"));
  await press("Add a task", page.locator(".editor"));
  await see('Scheduled "Feed the cat"');
  assert.equal((await value("schedule_list")).tasks.length, 2);
});

test("an edit stays in its form when the task gets another kind of rule elsewhere", async () => {
  await press("Edit", item("Feed the cat"));
  await field("Time").fill("18:15");
  await value("schedule_update", { id: (await value("schedule_list")).tasks[1].id, every_seconds: 3600 });
  await see("It is now: At an interval");
  assert.equal(await field("Time").inputValue(), "18:15");
  await press("Cancel");
});

test("a message that is sent from one tab leaves another tab's text for a new one", async () => {
  const other = await newTab("#chat");
  await other.field("Message").waitFor();
  await go("Chat");
  await field("Message").fill("Still thinking");
  model.script.push("Hello to you");
  await other.type("Message", "Hello from here");
  await see("Hello to you");
  await other.page.close();
  const third = await newTab("#chat");
  assert.equal(await third.field("Message").inputValue(), "Still thinking");
  await third.page.close();
});

test("twenty tabs work", async () => {
  const tabs = [];
  for (let tab = 0; tab < 20; tab++) {
    tabs.push(await newTab("#panel/Tasks"));
    await tabs.at(-1).see("Pay the rent");
  }
  await tabs[0].press("Pause");
  await tabs.at(-1).see("Paused", tabs.at(-1).item("Pay the rent"));
  for (const tab of tabs) await tab.page.close();
});

test("typed text outlives a restart of the server", async () => {
  await go("Chat");
  await field("Message").fill("Half a thought");
  await go("Tasks");
  await press("Add a task");
  await field("Title").fill("Half a task");
  await restart();
  await see("Gearloop has restarted");

  const tab = await newTab();
  assert.equal(await tab.field("Message").inputValue(), "Half a thought");
  await tab.go("Tasks");
  assert.equal(await tab.field("Title").inputValue(), "Half a task");
});
