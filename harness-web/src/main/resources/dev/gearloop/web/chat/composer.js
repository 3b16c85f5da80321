// Where a message is written. After a slash it offers the prompt tools.
import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { isSecondClick, useWork } from "../forms/button.js";
import { useTools } from "../state/context.js";
import { dropDraft, readDraft, useDraft, writeDraft } from "../state/drafts.js";
import { post } from "../state/server.js";

/** @param {{ onSent: () => void }} props */
export function Composer({ onSent }) {
  const { session, catalog } = useTools();
  const key = "message-to:" + session;
  /** @type {string} */
  const text = useDraft(key)?.values.text ?? "";
  const { busy, problem, run } = useWork();
  const [active, setActive] = useState(0);
  const [dismissedAt, setDismissedAt] = useState("");
  const input = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const offered =
    /^\/\S*$/.test(text) && text !== dismissedAt
      ? catalog.tools.filter((tool) => tool.prompt && tool.name.toLowerCase().includes(text.slice(1).toLowerCase()))
      : [];
  const chosen = offered[Math.min(active, offered.length - 1)];

  /** @param {string} next */
  const write = (next) => (next ? writeDraft(key, { values: { text: next } }) : dropDraft(key));

  /** @param {Tool} tool */
  function complete(tool) {
    write(`/${tool.name} `);
    input.current?.focus();
  }

  // The text leaves the field only once the server has it.
  async function send() {
    const sent = readDraft(key)?.values.text ?? "";
    if (!sent.trim()) return;
    await post("send", { session, text: sent });
    const now = readDraft(key)?.values.text ?? "";
    write(now.startsWith(sent) ? now.slice(sent.length) : now);
    onSent();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (chosen && (isEnter || (event.key === "Tab" && !event.shiftKey))) complete(chosen);
    else if (chosen && /^Arrow(Up|Down)$/.test(event.key))
      setActive((offered.indexOf(chosen) + (event.key === "ArrowUp" ? offered.length - 1 : 1)) % offered.length);
    else if (chosen && event.key === "Escape") setDismissedAt(text);
    else if (isEnter) run(send);
    else return;
    event.preventDefault();
  }

  return h(
    "form",
    { class: "composer", onSubmit: (/** @type {Event} */ event) => (event.preventDefault(), run(send)) },
    chosen &&
      h(
        "ul",
        { id: "commands", role: "listbox", "aria-label": "Commands" },
        offered.map((tool) =>
          h(
            "li",
            { id: "command-" + tool.name, role: "option", "aria-selected": tool === chosen, onClick: () => complete(tool) },
            h("code", null, "/" + tool.name),
            h("small", null, tool.description),
          ),
        ),
      ),
    problem && h("p", { class: "problem plain", role: "alert" }, problem),
    h("textarea", {
      key: "input",
      ref: input,
      rows: 2,
      value: text,
      "aria-label": "Message",
      placeholder: catalog.tools.some((tool) => tool.prompt) ? "Message, or / for a command" : "Message",
      "aria-autocomplete": "list",
      "aria-controls": chosen && "commands",
      "aria-activedescendant": chosen && "command-" + chosen.name,
      onInput: (/** @type {Event} */ event) => write(/** @type {HTMLTextAreaElement} */ (event.currentTarget).value),
      onKeyDown,
    }),
    h(
      "button",
      {
        key: "send",
        class: "primary",
        "aria-busy": busy,
        onClick: (/** @type {MouseEvent} */ event) => isSecondClick(event) && event.preventDefault(),
      },
      "Send",
    ),
  );
}
