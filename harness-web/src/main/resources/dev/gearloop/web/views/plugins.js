// The plugins, and how each fares.
import { h } from "preact";
import { useTools } from "../state/context.js";

export function Plugins() {
  const { catalog } = useTools();
  /** @param {PluginStatus} plugin */
  const draw = (plugin) => {
    const isActive = plugin.state === "active";
    return h(
      "li",
      { class: "item" },
      h(
        "h2",
        { class: "title" },
        plugin.id,
        " ",
        h("span", { class: "badge " + (isActive ? "good" : "bad") }, isActive ? "Running" : "Failed"),
        " ",
        h("small", null, plugin.version),
      ),
      plugin.error && h("p", { class: "problem plain" }, plugin.error),
      h(
        "p",
        { class: "actions" },
        catalog.tools.filter((tool) => isActive && tool.plugin === plugin.id).map((tool) => h("code", null, tool.name)),
      ),
      h("small", { class: "plain" }, plugin.jar),
    );
  };
  return h(
    "div",
    { class: "page" },
    h("h1", null, "Plugins"),
    h("p", { class: "lead" }, "Drop a jar into ", h("code", null, catalog.pluginsFolder), " and it appears here."),
    h("ul", { class: "items" }, catalog.plugins.map(draw)),
  );
}
