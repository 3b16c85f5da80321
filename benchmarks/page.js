// The browser's part of benchmarks/run page. It reads {address, queries}, and prints each time in milliseconds.
import { execFileSync } from "node:child_process";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";

const { address, queries } = await json(process.stdin);
const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(address + "#plugins");

/** Runs in the page: opens the view or types a query, and waits until the frame with its entries has been painted. */
async function timeOf(query) {
  const start = performance.now();
  if (query) {
    const field = document.querySelector('main input[type="search"]');
    field.value = query;
    field.dispatchEvent(new Event("input"));
  } else {
    location.hash = "#panel/Memory";
  }
  while (!document.querySelector(query ? ".screen mark" : ".screen .item")) await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return Math.round(performance.now() - start);
}

const times = { view: [], search: [] };
for (const query of queries) {
  await page.getByRole("link", { name: "Plugins" }).click();
  await page.getByRole("heading", { name: "Plugins" }).waitFor();
  times.view.push(await page.evaluate(timeOf));
  times.search.push(await page.evaluate(timeOf, query));
}
await browser.close();
console.log(JSON.stringify(times));
