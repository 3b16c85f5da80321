"use strict";
// The views beside the chat: panels, tools, plugins and settings.

const page = (title, ...content) => el("div", { class: "page" }, el("h1", {}, title), ...content);

function panelView(panel) {
  return el("div", { class: "page" }, el("h1", { class: "unseen" }, panel.title), workbench(panel).element);
}

function toolsView() {
  const draw = (tool) => {
    const bench = workbench();
    const call = async (values) => void (await bench.run(tool.name, values));
    const send = async (values) => {
      await api("send", { session: state.session, text: `/${tool.name} ${JSON.stringify(values)}` });
      location.hash = "#chat";
    };
    const form = schemaForm(tool.inputSchema, tool.prompt ? { label: "Send", submit: send } : { label: "Call", submit: call });
    return el("details", { class: "card" }, el("summary", {}, el("code", {}, tool.name), el("small", {}, tool.description)), form, bench.element);
  };
  const [tools, drawn] = [el("div"), new Map()];
  // A tool that stays the same keeps its element, and with it whatever was typed there.
  const keep = (tool) => drawn.get(JSON.stringify(tool)) ?? drawn.set(JSON.stringify(tool), draw(tool)).get(JSON.stringify(tool));
  const view = page("Tools", el("p", {}, `Call any tool yourself, as the session ${state.session}. No model is needed.`), tools);
  view.followCatalog = () => arrange(tools, state.catalog.tools.map(keep));
  view.followCatalog();
  return view;
}

function pluginsView() {
  const draw = (plugin) => {
    const tools = state.catalog.tools.filter((tool) => plugin.state === "active" && tool.plugin === plugin.id);
    return el(
      "section",
      { class: "card" },
      el("h2", {}, plugin.id, " ", el("span", { class: "badge " + plugin.state }, plugin.state), " ", el("small", {}, plugin.version)),
      plugin.error && el("p", { class: "error plain" }, plugin.error),
      el("p", { class: "actions" }, tools.map((tool) => el("code", {}, tool.name))),
      el("small", { class: "plain" }, plugin.jar),
    );
  };
  return page("Plugins", el("p", {}, "Drop a jar into ", el("code", {}, state.catalog.pluginsFolder), " and it appears here."), state.catalog.plugins.map(draw));
}

function settingsView() {
  const draw = ({ id, schema, values, overridden }) => {
    const notes = Object.fromEntries(overridden.map((key) => [key, "A flag or a variable outranks this for now."]));
    const submit = async (filled, changes) => (await api("settings", { id, changes })) && "Saved and applied.";
    return el("section", { class: "card", "aria-label": id }, el("h2", {}, id), schemaForm(schema, { values, notes, label: "Save", submit }));
  };
  const view = page("Settings", el("p", {}, "Changes go to config.json and apply at once. An empty field means the default."));
  api("settings").then(
    (forms) => view.append(...forms.map(draw)),
    (failure) => view.append(el("p", { class: "card error" }, explain(failure))),
  );
  return view;
}
