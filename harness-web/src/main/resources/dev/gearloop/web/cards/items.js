// A card's lists and tables.
import { h } from "preact";
import { addressOf } from "../state/route.js";
import { Button } from "../forms/button.js";
import { Actions, useView } from "./actions.js";
import { list, ofItem, ofRow } from "./subjects.js";
import { Time } from "./time.js";

const LONGEST_SHORT_CELL = 24;

/** @type {(text: string, words: string[]) => Children} */
function highlighted(text, words) {
  if (!words.length) return text;
  const any = words
    .toSorted((one, other) => other.length - one.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"))
    .join("|");
  // Only in scripts that part their words.
  const letter = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]";
  return text
    .split(new RegExp(`((?:(?<!${letter})|(?!${letter}))(?:${any})(?:(?!${letter})|(?<!${letter})))`, "u"))
    .map((part, index) => (index % 2 ? h("mark", null, part) : part));
}

/** @param {{ item: Item }} props */
export function ListItem({ item }) {
  const view = useView();
  const { opens } = item;
  const href = opens && view.addressOf(opens);
  const isLink = href && !(view.isPanel && href === view.addressOf({ tool: opens.tool, arguments: view.arguments }));
  /** @param {Children} content */
  const linked = (content) => (isLink ? h("a", { href, class: "opens" }, content) : content);
  const text = highlighted(String(item.text ?? ""), list(item.highlights));
  return h(
    "li",
    { class: "item" },
    item.title && h("p", { class: "title plain" }, linked(item.title)),
    item.text && h("p", { class: "text plain" }, item.title ? text : linked(text)),
    h(
      "div",
      { class: "details" },
      list(item.badges).map((badge) => h("span", { class: "badge " + badge.tone }, badge.text)),
      list(item.details).map((detail) =>
        h("span", null, detail.text, detail.text && detail.at && ": ", detail.at && h(Time, { at: detail.at })),
      ),
      item.session && h("a", { href: addressOf("chat", item.session) }, "Open its chat"),
      opens && !href && h(Button, { label: opens.label, kind: "link", work: () => view.run(opens) }),
    ),
    h(Actions, { subject: ofItem(item), small: true }),
  );
}

/** @param {{ block: Block }} props */
export const List = ({ block }) =>
  list(block.items).length > 0 &&
  h(
    "ul",
    { class: "items" },
    list(block.items).map((item) => h(ListItem, { key: item.key, item })),
  );

/** @param {{ block: Block }} props */
export function Table({ block }) {
  const columns = list(block.columns).map(String);
  /** @type {Row[]} */
  const rows = list(block.rows);
  const hasActions = rows.some((row) => list(row.actions).length);
  const keys = rows.map((row) => ofRow(row).key);
  /** @type {(text: string, index: number) => Children} */
  const cell = (text, index) =>
    h("td", { "data-label": columns[index], class: String(text).length > LONGEST_SHORT_CELL ? "plain" : "short" }, String(text));
  return h(
    "table",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        columns.map((name) => h("th", null, name)),
        hasActions && h("th", null, h("span", { class: "unseen" }, "Actions")),
      ),
    ),
    h(
      "tbody",
      null,
      rows.map((row, index) =>
        h(
          "tr",
          { key: keys.indexOf(keys[index]) === index ? keys[index] : index },
          list(row.cells).map(cell),
          hasActions && h("td", null, h(Actions, { subject: ofRow(row), small: true })),
        ),
      ),
    ),
  );
}
