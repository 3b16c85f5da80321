"use strict";
// What every part of the page shares: its state, the server, and a way to build elements that keeps text as text.

const token = new URLSearchParams(location.search).get("token");
const state = { session: null, catalog: { tools: [], plugins: [], panels: [] }, sessions: [] };

function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(2).filter((child) => child != null && child !== false));
  return element;
}

/** The server answered with an error, so nothing was done. Any other failure leaves that open. */
class Refused extends Error {}

async function api(route, body) {
  const request = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch("/api/" + route, { ...request, headers: { Authorization: "Bearer " + token } });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}

async function callTool(tool, args) {
  try {
    return await api("call", { session: state.session, tool, arguments: args });
  } catch (failure) {
    return { ok: false, error: { message: explain(failure) } };
  }
}

const explain = (failure) => (failure instanceof Refused ? failure.message : "Gearloop cannot be reached.");
const toolNamed = (name) => state.catalog.tools.find((tool) => tool.name === name);

function alertUser(text) {
  Object.assign(document.getElementById("alert"), { textContent: text, hidden: !text });
}

/** A button that is busy while its work runs, and shows why that failed. */
function button(label, work, attributes = {}) {
  const onclick = async ({ currentTarget }) => {
    if (currentTarget.ariaBusy === "true") return;
    currentTarget.ariaBusy = "true";
    try {
      await work();
    } catch (failure) {
      alertUser(explain(failure));
    }
    currentTarget.ariaBusy = "false";
  };
  return el("button", { type: "button", onclick, ...attributes }, label);
}

function openDialog(title, ...content) {
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(...content, el("header", {}, el("h2", {}, title), button("Close", () => dialog.close())));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
