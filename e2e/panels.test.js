// The Memory and Tasks views.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage } from "./browser.js";
import { machine, scriptedModel } from "./support.js";

const here = machine();
const model = await scriptedModel();
writeFileSync(join(here.home, "config.json"), JSON.stringify({ host: { model: "scripted", baseUrl: model.url } }));
Object.assign(here.env, { TZ: "UTC", GEARLOOP_HARNESS: "claude-code" });
const { page, go, press, see, type, field, item, inspect, request, value, gearloop, close } = await openPage(here, { timezoneId: "Asia/Tokyo" });
const texts = () => page.locator(".screen .item .text").allTextContents();
const task = async () => (await value("schedule_list")).tasks[0];
const hook = (hook_event_name, fields) => gearloop(["hook"], JSON.stringify({ hook_event_name, session_id: "agent", cwd: here.cwd, ...fields }));

after(async () => {
  gearloop(["stop"]);
  await close().finally(model.close);
});

test("empty views say how to begin", async () => {
  await go("Tasks");
  await see("No tasks yet");
  await inspect("tasks-empty");
  await go("Memory");
  await see("Nothing is remembered yet");
  await inspect("memory-empty");
});

test("notes are imported from the view, and an entry names its note", async () => {
  mkdirSync(join(here.folder, "notes"));
  writeFileSync(join(here.folder, "notes/Orion.md"), "- The migration must be finished by 14 May\n- The old cluster stays up until the audit");
  await press("Import");
  await type("File or folder", join(here.folder, "notes"));
  await see("Orion.md", item("14 May"));
});

test("a fact is added, found while it is typed, and pinned, all by keyboard", async () => {
  await page.getByRole("button", { name: "Add a fact" }).focus();
  await page.keyboard.press("Enter");
  await page.keyboard.type("We deploy on Fridays\n");
  await item("Fridays").waitFor();
  await field("Search memory").focus();
  await page.keyboard.type("depl");
  await page.locator("mark", { hasText: "deploy" }).waitFor();
  assert.deepEqual(await texts(), ["We deploy on Fridays"]);
  for (let presses = 0; presses < 12 && (await page.evaluate(() => document.activeElement.textContent)) !== "Pin"; presses++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await see("Pinned", item("Fridays"));
});

test("an entry is corrected in place, forgotten and brought back", async () => {
  await press("Correct", item("Fridays"));
  await inspect("memory-correcting");
  await type("Corrected text", "We deploy on Mondays");
  await see("Corrected.");
  await press("Forget", item("Mondays"));
  await item("Mondays").waitFor({ state: "detached" });
  await inspect("memory-undo");
  await press("Undo");
  await item("Mondays").waitFor();
  await field("Search memory").fill("");
  await item("14 May").waitFor();
});

test("a connected agent's turn appears by itself, and can be filtered for", async () => {
  await value("memory_remember", { text: "Integration tests need the staging database to be running" });
  await value("memory_remember", { text: "Prefers short commit messages in the imperative", scope: "global" });
  await value("memory_remember", { text: "To release: tag the commit, wait for CI, then run make publish", layer: "procedural" });
  hook("UserPromptSubmit", { prompt: "Why do the integration tests fail on my machine?" });
  hook("Stop", { last_assistant_message: "The staging database was not running. I started it, and they pass now." });
  await see("Claude Code", item("they pass now"));
  await page.reload();
  await item("they pass now").waitFor();
  await inspect("memory");
  await field("Source").selectOption("Claude Code");
  await item("Mondays").waitFor({ state: "detached" });
  assert.equal((await texts()).length, 2);
  await field("Kind").selectOption("Facts");
  await see("Nothing matches");
  await go("Memory");
});

test("an entry's page has its earlier versions, and says whether it leaves the machine", async () => {
  await page.getByRole("link", { name: "We deploy on Mondays" }).click();
  await see("Earlier versions");
  await see("We deploy on Fridays");
  await see("Not now: no remote is set");
  await inspect("memory-entry");
});

test("erasing shows what would go, and asks", async () => {
  await page.getByRole("link", { name: "Erase…" }).click();
  await see("This takes 2 entries");
  await inspect("memory-erasing");
  await press("Erase for good");
  await press("Erase for good", page.getByRole("alertdialog"));
  await see("This entry is no longer in memory");
  assert.doesNotMatch(JSON.stringify(await value("memory_search", { query: "" })), /We deploy/);
  await press("Close");
  await page.getByRole("link", { name: "Back" }).click();
});

test("Recall tries a prompt with reasons, and shows what an agent's prompt was given", async () => {
  await press("Recall");
  await field("What would be recalled for this prompt?").fill("When must the Orion migration be finished?");
  await see("Recalled because it", item("14 May").filter({ has: page.getByRole("button") }));
  await see("staging database", item("Why do the integration tests fail"));
  await see("Claude Code", item("Why do the integration tests fail"));
  await inspect("memory-recall");
});

test("a failing sync is shown with its remedy", async () => {
  await request("settings", { id: "memory", changes: { remote: join(here.folder, "absent.git") } });
  await press("Status");
  await press("Sync now");
  await see("Failing");
  await see("Create it, or fix memory.remote");
  await inspect("memory-status");
  await press("Entries");
  await see("background work is failing");
  await request("settings", { id: "memory", changes: { remote: null } });
});

test("a long list has pages", async () => {
  writeFileSync(join(here.folder, "many.jsonl"), Array.from({ length: 30 }, (_, n) => JSON.stringify({ id: `${n}`, text: `Old line ${n}`, at: `2020-01-01T00:00:${n + 10}Z` })).join("\n"));
  await value("memory_import", { path: join(here.folder, "many.jsonl") });
  await item("Old line 29").waitFor();
  await press("Next");
  await item("Old line 0").waitFor();
  await field("Time").selectOption("Today");
  await item("they pass now").waitFor();
});

test("a task is made in a form that shows its rule and its next runs in the viewer's time", async () => {
  await go("Tasks");
  await press("Add a task");
  await field("Title").fill("Stand-up notes");
  await field("Prompt").fill("Sum up yesterday's work");
  await field("Runs").selectOption("On days of the week");
  for (const day of ["Tue", "Wed", "Fri"]) await field(day).uncheck();
  await field("Time").fill("09:30");
  await field("Most runs").fill("20");
  await see("Mondays and Thursdays at 09:30 Asia/Tokyo", page.locator(".preview"));
  assert.match(await page.locator(".preview time").first().textContent(), /09:30$/);
  await inspect("task-form");
  await press("Add a task", page.locator(".editor"));
  await see("0 of 20 runs done", item("Stand-up notes"));
});

test("an edit changes only what was changed, and can remove a limit", async () => {
  const before = await task();
  await press("Edit", item("Stand-up notes"));
  await field("Most runs").fill("");
  await type("Title", "Stand-up");
  await see('Updated "Stand-up"');
  const { maxRuns, ...rest } = before;
  assert.equal(maxRuns, 20);
  assert.deepEqual(await task(), { ...rest, title: "Stand-up" });
});

test("a task is paused and resumed, shows its runs, and links to its chat", async () => {
  await press("Pause");
  await see("Paused", item("Stand-up"));
  await press("Resume");
  model.script.push("Yesterday the tests were mended");
  await press("Run now");
  await see("Last run: answered");
  await inspect("tasks");
  await page.getByRole("link", { name: "Stand-up", exact: true }).click();
  await see("Yesterday the tests were mended");
  await inspect("task");
  await page.getByRole("link", { name: "Open its chat" }).click();
  await see("Sum up yesterday's work", page.getByRole("log"));
});

test("the backup comes forward only when a task is lost, and restores it", async () => {
  await go("Tasks");
  await page.getByRole("link", { name: "Back", exact: true }).click();
  await see("Show the backup");
  assert.equal(await page.getByRole("button", { name: "Restore" }).count(), 0);
  rmSync(join(here.home, "storages/schedule.json"));
  await see("In the backup, but not running here");
  await inspect("tasks-restore");
  await press("Restore");
  await see("Restored from its backup");
});

test("a task is deleted only after a confirmation", async () => {
  await press("Delete");
  await press("Cancel", page.getByRole("alertdialog"));
  assert.ok(await task());
  await press("Delete");
  await press("Delete", page.getByRole("alertdialog"));
  await see("No tasks yet");
});
