// gearloop serve in headless Chromium. With SCREENSHOTS set to a folder, pictures are saved there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { launcher } from "./support.js";

export const DESK = { width: 1200, height: 760 };
const PHONE = { width: 390, height: 760 };

/** Serves a machine's home, and opens the page. */
export async function openPage({ folder, cwd, env }, options = {}) {
  let server, address;
  async function start(port) {
    server = spawn(launcher, ["serve", "--port", port, "--no-open"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
    address = new URL(String((await once(server.stdout, "data"))[0]).trim());
  }
  const stop = () => Promise.all([once(server, "exit"), server.kill()]);
  await start("0");

  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  const context = await browser.newContext({ viewport: DESK, locale: "en-GB", permissions: ["clipboard-read", "clipboard-write"], ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MILLIS ?? 60000));
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => request.url().startsWith(address.origin) || faults.push(request.url()));

  async function newTab(hash = "") {
    const page = await context.newPage();
    await page.goto(address.href + hash);
    return helpersFor(page);
  }

  /** Makes a request as another client of the same server would. */
  async function request(route, body) {
    const response = await fetch(`${address.origin}/api/${route}${address.search}`, body && { method: "POST", body: JSON.stringify(body) });
    assert.equal(response.status, 200, route);
    return response.json();
  }

  return {
    ...(await newTab()),
    newTab,
    request,
    address: () => address,
    async value(tool, args = {}) {
      const result = await request("call", { session: "main", tool, arguments: args });
      assert.equal(result.ok, true, JSON.stringify(result));
      return result.value;
    },
    /** Runs a command in another process. */
    gearloop: (args, input) => execFileSync(launcher, args, { cwd, env, input, encoding: "utf8" }),
    async restart() {
      await stop();
      await start(address.port);
    },
    async close() {
      await browser.close();
      await stop();
      rmSync(folder, { recursive: true, maxRetries: 5 });
      assert.deepEqual(faults, []);
    },
  };
}

function helpersFor(page) {
  const field = (label, within = page) => within.getByLabel(label, { exact: true }).filter({ visible: true }).first();
  const shoot = (name) => process.env.SCREENSHOTS && page.screenshot({ path: join(process.env.SCREENSHOTS, name + ".png") });

  async function assertAccessible(name) {
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => /serious|critical/.test(impact));
    assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], name);
    await shoot(name);
  }

  return {
    page,
    field,
    go: (name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name, exact: true }).click(),
    press: (name, within = page) => within.getByRole("button", { name, exact: true }).first().click(),
    see: (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor(),
    item: (text) => page.locator("main .result:not(.outcome *) > .card .item, .unsaved .item").filter({ hasText: text }).first(),
    async type(label, text) {
      await field(label).fill(text);
      await page.keyboard.press("Enter");
    },
    /** Checks what is on the screen with axe-core, and again in the dark at phone width. */
    async inspect(name) {
      await assertAccessible(name);
      await page.setViewportSize(PHONE);
      await page.emulateMedia({ colorScheme: "dark" });
      await assertAccessible(name + "-phone");
      const overflows = await page.evaluate(() => [document.documentElement, document.querySelector("main")].some((box) => box.scrollWidth > box.clientWidth));
      await page.setViewportSize(DESK);
      await page.emulateMedia({ colorScheme: "light" });
      assert.equal(overflows, false, name + " is wider than a phone");
    },
  };
}
