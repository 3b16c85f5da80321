// A form for every tool.
import { h } from "preact";
import { useState } from "preact/hooks";
import { View } from "../cards/view.js";
import { argumentsOf, fieldsOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { useTools } from "../state/context.js";
import { readDraft } from "../state/drafts.js";
import { addressOf } from "../state/route.js";
import { post } from "../state/server.js";

/** @param {{ tool: Tool }} props */
function ToolForm({ tool }) {
  const tools = useTools();
  const id = "tool:" + tool.name;
  const [isOpen, setOpen] = useState(Boolean(readDraft(id)));
  const [last, setLast] = useState(/** @type {{ call: Call, result: Result, number: number } | null} */ (null));
  // An empty text is a fair question, and seldom a change that anyone wants.
  const fields = fieldsOf(tool.inputSchema).map((field) =>
    tool.readOnly && field.required && /text|lines/.test(field.type) ? { ...field, required: false, whenEmpty: "" } : field,
  );

  /** @param {Entered[]} entered */
  async function onSubmit(entered) {
    const call = { tool: tool.name, arguments: argumentsOf(entered, tool.inputSchema) };
    setLast(null);
    if (!tool.prompt) return setLast({ call, result: await tools.call(call), number: performance.now() });
    await post("send", { session: tools.session, text: `/${tool.name} ${JSON.stringify(call.arguments)}` });
    location.hash = addressOf("chat", tools.session);
  }

  return h(
    "details",
    {
      class: "card",
      open: isOpen,
      onToggle: (/** @type {Event} */ event) => setOpen(/** @type {HTMLDetailsElement} */ (event.currentTarget).open),
    },
    h("summary", null, h("code", null, tool.name), h("small", null, tool.description)),
    isOpen && h(Form, { id, fields, label: tool.prompt ? "Send" : "Call", keeps: tool.readOnly && !tool.prompt, onSubmit }),
    h(
      "div",
      { "aria-live": "polite" },
      last && h(View, { key: last.number, call: last.call, first: last.result, scope: "result:" + tool.name }),
    ),
  );
}

export function ToolForms() {
  const { catalog } = useTools();
  const plugins = [...new Set(catalog.tools.map((tool) => tool.plugin))];
  return h(
    "div",
    { class: "page" },
    h("h1", null, "Tools"),
    h("p", { class: "lead" }, "Call any tool yourself. No model is needed."),
    plugins.map((plugin) =>
      h(
        "section",
        { key: plugin, class: "tools" },
        h("h2", { class: "heading" }, plugin),
        catalog.tools.filter((tool) => tool.plugin === plugin).map((tool) => h(ToolForm, { key: tool.name, tool })),
      ),
    ),
  );
}
