// One turn of a conversation.
import { Fragment, h } from "preact";
import { View } from "../cards/view.js";
import { Button } from "../forms/button.js";
import { post, Refused } from "../state/server.js";

/** @type {Record<string, string>} */
const PHASES = {
  preparing: "Preparing…",
  working: "Working…",
  compacting: "Summarising earlier messages…",
  retrying: "The model is busy; trying again…",
  background: "Waiting in the background for",
};
/** @type {Record<string, string>} */
const DELIVERIES = {
  "not-sent": "Not sent",
  uncertain: "Uncertain whether it arrived; it is not sent again unless you ask",
  refused: "The model's provider refused it",
};
/** @type {Record<string, string>} */
const FOLDED = { system: "Context added", thinking: "Thinking", report: "Background work ended" };
/** @type {Record<string, number>} */
const RANKS = { system: 0, user: 1, scheduled: 1, notice: 4 };
const COPIED_MILLIS = 2000;

/** @param {Message[]} messages */
function ordered(messages) {
  const byTime = messages.toSorted((one, other) => Date.parse(one.at) - Date.parse(other.at) || one.position - other.position);
  const latestReply = byTime.findLast((message) => message.kind === "reply");
  /** @param {Message} message */
  const rank = (message) => RANKS[message.kind] ?? (message === latestReply ? 3 : 2);
  return byTime.sort((one, other) => rank(one) - rank(other));
}

/** @param {MouseEvent} event */
async function copyCode({ target }) {
  if (!(target instanceof HTMLButtonElement)) return;
  const copied = navigator.clipboard.writeText(target.nextElementSibling?.textContent ?? "");
  target.textContent = await copied.then(
    () => "Copied",
    () => "The browser refused; select the code instead",
  );
  setTimeout(() => (target.textContent = "Copy"), COPIED_MILLIS);
}

/**
 * The server escapes raw HTML, and allows no image and no script link. So each pre and table here is its own.
 * @param {{ message: Message }} props
 */
function Markdown({ message }) {
  const html = (message.html ?? "")
    .replaceAll("<pre>", '<div class="code"><button type="button" aria-live="polite">Copy</button><pre tabindex="0">')
    .replaceAll("</pre>", "</pre></div>")
    .replaceAll("<table>", '<table tabindex="0">');
  return h("div", { class: "markdown " + message.kind, dangerouslySetInnerHTML: { __html: html }, onClick: copyCode });
}

/** @param {string} text */
function parsedArguments(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {}; // A model can send anything, and the call has then failed.
  }
}

/** @param {{ message: Message }} props */
function ToolMessage({ message }) {
  const { tool = "", arguments: args = "" } = message.call ?? {};
  const result = {
    ok: !message.failed,
    text: message.text,
    meta: message.meta,
    attachments: message.attachments,
    error: { message: message.text },
  };
  return h(
    "div",
    { class: "tool" },
    h(
      "details",
      null,
      h("summary", null, h("code", null, tool), message.partial && " is running… " + message.text),
      h("pre", { tabIndex: 0 }, args),
    ),
    !message.partial &&
      h(View, { call: { tool, arguments: parsedArguments(args) }, first: result, scope: "message:" + message.id }),
  );
}

/** @param {{ message: Message, delivery: string | undefined }} props */
function AnyMessage({ message, delivery }) {
  if (message.html !== undefined) return h(Markdown, { message });
  if (message.kind === "tool") return h(ToolMessage, { message });
  if (FOLDED[message.kind])
    return h("details", null, h("summary", null, FOLDED[message.kind]), h("p", { class: "plain" }, message.text));
  if (message.kind === "notice") return h("p", { class: "plain turn-notice" }, message.text);
  return h(
    Fragment,
    null,
    h("p", { class: "plain " + message.kind }, message.kind === "scheduled" && h("small", null, "Scheduled"), message.text),
    delivery && h("p", { class: "delivery" }, delivery),
  );
}

/** @param {{ session: string, turn: Turn, isLast: boolean }} props */
export function TurnParts({ session, turn, isLast }) {
  const { phase, delivery = "", waitingFor = [] } = turn.status ?? {};
  const messages = ordered(turn.messages);
  const prompt = messages.find((message) => message.kind === "user");
  const lastReply = messages.findLast((message) => message.kind === "reply");
  const hasFailed = turn.status && !phase && (!lastReply || lastReply.failed);

  async function cancel() {
    if (!(await post("cancel", { session, turn: turn.id })))
      throw new Refused("It has ended already, or another program runs it.");
  }

  return h(
    "article",
    { class: "turn" },
    messages.map((message) => h(AnyMessage, { key: message.id, message, delivery: DELIVERIES[delivery] })),
    phase &&
      h(
        "div",
        { key: "phase", class: "phase actions" },
        h("span", null, PHASES[phase], phase === "background" && " " + waitingFor.join(", ")),
        h(Button, { label: "Cancel", work: cancel }),
      ),
    hasFailed &&
      prompt &&
      isLast &&
      h(
        "div",
        { key: "again", class: "actions" },
        h(Button, { label: "Try again", work: () => post("send", { session, text: prompt.text }) }),
      ),
  );
}
