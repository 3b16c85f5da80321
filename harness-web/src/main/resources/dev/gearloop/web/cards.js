"use strict";
// Draws presentation metadata, and runs the actions on it.

const list = (value) => (Array.isArray(value) ? value : []);

function drawCard(card, run) {
  const actions = (all, style) => el("div", { class: style }, list(all).map((action) => button(String(action.label), () => perform(action, run))));
  const blocks = {
    text: (block) => el("p", { class: "plain" }, String(block.text)),
    terminal: (block) => el("pre", { class: "terminal", tabindex: 0 }, String(block.output)),
    actions: (block) => actions(block.actions, "actions"),
    figures: (block) => el("dl", { class: "figures" }, list(block.figures).map((one) => el("div", {}, el("dt", {}, one.label), el("dd", {}, one.value)))),
    bars: (block) => {
      const max = Math.max(1, ...list(block.bars).map((bar) => bar.value));
      const row = (bar) => [el("span", {}, bar.label), el("progress", { max, value: bar.value, "aria-label": bar.label }), el("span", {}, Number(bar.value).toLocaleString())];
      return el("div", { class: "bars" }, list(block.bars).map(row));
    },
    table: (block) => {
      const columns = list(block.columns);
      const hasActions = list(block.rows).some((row) => list(row.actions).length);
      const cell = (text, index) => el("td", { "data-label": columns[index], class: String(text).length > 24 ? "plain" : "short" }, text);
      const row = (one) => el("tr", {}, list(one.cells).map(cell), hasActions && el("td", {}, actions(one.actions, "actions small")));
      const head = el("tr", {}, columns.map((name) => el("th", {}, name)), hasActions && el("td"));
      return el("table", {}, el("thead", {}, head), el("tbody", {}, list(block.rows).map(row)));
    },
  };
  const drawn = list(card.blocks).map((block) => (Object.hasOwn(blocks, block?.type) ? blocks[block.type](block) : null));
  return el("section", { class: "card" }, el("h2", {}, String(card.title)), drawn);
}

function drawResult(result, run) {
  if (!result.ok) return el("p", { class: "card error plain", role: "alert" }, result.error.message);
  const drawn = result.meta?.type === "card" ? drawCard(result.meta, run) : el("p", { class: "card plain" }, result.text);
  return list(result.attachments).length ? el("div", {}, drawn, el("p", { class: "actions attachments" }, result.attachments.map(drawAttachment))) : drawn;
}

// A file is offered only for saving, so that a browser never runs what it holds.
function drawAttachment({ name, mediaType, base64 }) {
  const isImage = /^image\/(png|jpeg|gif|webp)$/.test(mediaType);
  const link = { href: "data:application/octet-stream;base64," + base64, download: name };
  return el("a", link, isImage ? el("img", { src: `data:${mediaType};base64,${base64}`, alt: name }) : "Save " + name);
}

async function perform(action, run) {
  const tool = toolNamed(action.tool);
  if (!list(action.ask).length || !tool) return void (await run(action.tool, action.arguments ?? {}));
  const submit = async (values) => {
    const result = await run(action.tool, { ...action.arguments, ...values });
    if (!result.ok) throw new Refused(result.error.message);
    dialog.close();
  };
  const dialog = openDialog(action.label, schemaForm(tool.inputSchema, { only: action.ask, label: action.label, submit }));
}

/** Shows the latest change above the latest listing, above a panel if there is one, and keeps them current. */
function workbench(panel) {
  const [change, listing, base] = [el("div", { "aria-live": "polite" }), el("div", { "aria-live": "polite" }), el("div")];
  const element = el("div", { tabindex: -1 }, change, listing, base);
  let listed = null;
  const show = async (place, call) => place.replaceChildren(drawResult(await callTool(call.tool, call.arguments), run));

  async function run(tool, args) {
    const result = await callTool(tool, args);
    const title = base.querySelector("h2")?.textContent;
    if (result.ok && toolNamed(tool)?.readOnly) {
      listed = { tool, arguments: args };
      change.replaceChildren();
      listing.replaceChildren(drawResult(result, run));
    } else if (result.ok && result.meta?.title === title && list(result.meta.blocks).some((block) => block.type === "figures")) {
      base.replaceChildren(drawResult(result, run));
    } else {
      change.replaceChildren(drawResult(result, run));
      await Promise.all([listed && show(listing, listed), panel && show(base, panel)]);
    }
    if (!document.activeElement.closest("form")) element.focus({ preventScroll: true });
    element.firstChild.scrollIntoView({ block: "nearest" });
    return result;
  }

  if (panel) show(base, panel);
  return { element, run };
}
