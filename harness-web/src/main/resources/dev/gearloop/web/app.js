"use strict";
// Navigation, and the live connection.

let events = null;
let shown = null;

function places() {
  const panels = state.catalog.panels.map((panel) => ({ hash: "#panel/" + encodeURIComponent(panel.tool + "/" + panel.title), title: panel.title, view: () => panelView(panel) }));
  const own = (title, view) => ({ hash: "#" + title.toLowerCase(), title, view });
  return [own("Chat", chatView), ...panels, own("Tools", toolsView), own("Plugins", pluginsView), own("Settings", settingsView)];
}

function navigate(redraw) {
  const all = places();
  const current = all.find((place) => place.hash === location.hash) ?? all[0];
  const link = (place) => el("a", { href: place.hash, "aria-current": place === current && "page" }, place.title);
  document.getElementById("places").replaceChildren(...all.map(link));
  // A form that someone is filling in must outlive a change of the plugins.
  if (redraw || shown !== current.hash || current.hash === "#plugins") document.getElementById("view").replaceChildren(current.view());
  else document.getElementById("view").firstChild.followCatalog?.();
  shown = current.hash;
  document.title = current.title + " · Gearloop";
}

function showSessions(sessions) {
  state.sessions = sessions;
  const open = (id) => {
    location.hash = "#chat";
    switchSession(id);
  };
  const entry = (id) => button(id, () => open(id), { "aria-current": id === state.session && "true" });
  document.getElementById("sessions").replaceChildren(button("+ New session", async () => open(await api("new", {}))), ...sessions.map(entry));
}

function switchSession(id) {
  sessionStorage.setItem("session", (state.session = id));
  turns.clear();
  shown = null;
  events?.close();
  events = new EventSource(`/api/events?${new URLSearchParams({ token, session: id })}`);
  const on = (name, handle) => events.addEventListener(name, (event) => handle(JSON.parse(event.data)));
  on("catalog", (catalog) => {
    state.catalog = catalog;
    navigate(false);
  });
  on("sessions", showSessions);
  on("questions", showQuestions);
  on("upsert-turn", showPatches);
  events.onopen = () => alertUser("");
  events.onerror = () =>
    alertUser(events.readyState === EventSource.CLOSED ? "Gearloop has restarted, or this session cannot be opened. Open the address that gearloop serve printed." : "The connection is lost. Trying again…");
}

addEventListener("hashchange", () => {
  navigate(true);
  document.getElementById("view").focus();
});
switchSession(sessionStorage.getItem("session") ?? "main");
