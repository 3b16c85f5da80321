// The view of the panels that have one title.
import { h } from "preact";
import { View } from "../cards/view.js";
import { typed } from "../forms/fields.js";
import { useTools } from "../state/context.js";

/** @param {{ title: string, args: Record<string, string>, revisions: Record<string, number> }} props */
export function Panels({ title, args, revisions }) {
  const tools = useTools();
  /** @param {Panel} panel */
  function draw(panel) {
    const tool = tools.tool(panel.tool);
    const own = Object.entries(tool?.inputSchema.properties ?? {})
      .filter(([name]) => name in args)
      .map(([name, schema]) => [name, typed(args[name], schema)]);
    return h(View, {
      key: panel.tool + JSON.stringify(panel.arguments),
      call: { tool: panel.tool, arguments: { ...panel.arguments, ...Object.fromEntries(own) } },
      scope: "panel:" + panel.tool,
      revision: revisions[tool?.plugin ?? ""] ?? 0,
      isPanel: true,
    });
  }
  return h(
    "div",
    { class: "page" },
    h("h1", null, title),
    tools.catalog.panels.filter((panel) => panel.title === title).map(draw),
  );
}
