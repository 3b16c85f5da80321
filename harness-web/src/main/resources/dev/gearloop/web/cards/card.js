// Draws a tool's result.
import { Fragment, h } from "preact";
import { Actions, useView } from "./actions.js";
import { Bars, Chart, Figures, Progress } from "./figures.js";
import { Filters, Pages } from "./filters.js";
import { List, Table } from "./items.js";
import { cardOf, list, ofCard } from "./subjects.js";

/** @typedef {(props: { block: Block, card: Card }) => Children} Part */

/** @type {Part} */
const Text = ({ block }) => block.text !== undefined && h("p", { class: "plain" }, String(block.text));

/** @type {Part} */
const CardActions = ({ block, card }) => h(Actions, { subject: ofCard(card, block.actions, useView().isPanel) });

/** @type {Record<string, Part>} */
const PARTS = {
  text: Text,
  terminal: ({ block }) => h("pre", { class: "terminal", tabIndex: 0 }, String(block.output)),
  heading: ({ block }) => h("h2", { class: "heading" }, String(block.text)),
  notice: ({ block }) => h("p", { class: "notice " + (block.tone === "plain" ? "calm" : block.tone) }, String(block.text)),
  actions: CardActions,
  figures: Figures,
  bars: Bars,
  progress: Progress,
  chart: Chart,
  filters: Filters,
  list: List,
  pages: Pages,
  table: Table,
};

/** @param {{ card: Card }} props */
function CardParts({ card }) {
  const blocks = list(card.blocks);
  // A panel that is a screen of its own needs neither a frame nor its title again.
  const isScreen =
    useView().isPanel &&
    (blocks.some((block) => /^(filters|list|notice)$/.test(block.type)) || blocks.every((block) => block.type === "actions"));
  // Keyed by type, so that a notice that appears does not take the focus from what follows it.
  const draw = (/** @type {Block} */ block, /** @type {number} */ index) =>
    h(Object.hasOwn(PARTS, block.type) ? PARTS[block.type] : Text, {
      key: block.type + blocks.slice(0, index).filter((other) => other.type === block.type).length,
      block,
      card,
    });
  return h(
    "div",
    { class: isScreen ? "card screen" : "card" },
    !isScreen && h("h2", { class: "card-title" }, String(card.title)),
    blocks.map(draw),
  );
}

/**
 * A file is offered only for saving, so that a browser never runs what it holds.
 * @param {Attachment} attachment
 */
function drawAttachment({ name, mediaType, base64 }) {
  const isImage = /^image\/(png|jpeg|gif|webp)$/.test(mediaType);
  const size = Math.ceil((base64.length * 0.75) / 1000).toLocaleString();
  return h(
    "a",
    { href: "data:application/octet-stream;base64," + base64, download: name, class: isImage ? "" : "button" },
    isImage ? h("img", { src: `data:${mediaType};base64,${base64}`, alt: name }) : `Save ${name} (${size} kB)`,
  );
}

/** @param {{ result: Result }} props */
export function ResultParts({ result }) {
  if (!result.ok) return h("p", { class: "card problem plain" }, result.error?.message);
  const card = cardOf(result);
  return h(
    Fragment,
    null,
    card ? h(CardParts, { card }) : h("p", { class: "card plain" }, result.text),
    list(result.attachments).length > 0 && h("p", { class: "actions attachments" }, list(result.attachments).map(drawAttachment)),
  );
}
