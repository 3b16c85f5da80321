"use strict";
// The chat view.

const PHASES = {
  preparing: "Preparing…",
  working: "Working…",
  compacting: "Summarising earlier messages…",
  retrying: "The model is busy; trying again…",
  background: "Waiting in the background for",
};
const DELIVERIES = {
  "not-sent": "Not sent",
  uncertain: "Uncertain whether it arrived; it is not sent again",
  refused: "The model's provider refused it",
};
const drawnMessages = new WeakMap();
const conversation = el("div", { class: "conversation", role: "log" });

function runInDialog(tool, args) {
  const bench = workbench();
  openDialog(tool, bench.element);
  return bench.run(tool, args);
}

function drawMessage(message) {
  const folded = (summary) => el("details", {}, el("summary", {}, summary), el("p", { class: "plain" }, message.text));
  switch (message.kind) {
    case "reply":
    case "commentary":
      // The server escapes raw HTML, and allows no image and no script link.
      return Object.assign(el("div", { class: "markdown " + message.kind }), { innerHTML: message.html });
    case "tool": {
      const call = el("details", {}, el("summary", {}, el("code", {}, message.call.tool), message.partial && " is running… " + message.text), el("pre", {}, message.call.arguments));
      const result = { ok: !message.failed, text: message.text, meta: message.meta, attachments: message.attachments, error: { message: message.text } };
      return el("div", { class: "tool" }, call, !message.partial && drawResult(result, runInDialog));
    }
    case "system":
      return folded("Context added");
    case "thinking":
      return folded("Thinking");
    case "report":
      return folded("Background work ended");
    default:
      return el("p", { class: "plain " + message.kind }, message.kind === "scheduled" && el("small", {}, "Scheduled"), message.text);
  }
}

function drawTurn(turn) {
  const parts = orderedMessages(turn).flatMap((message) => {
    if (!drawnMessages.has(message)) drawnMessages.set(message, drawMessage(message));
    const delivery = (message.kind === "user" || message.kind === "scheduled") && DELIVERIES[turn.status?.delivery];
    return delivery ? [drawnMessages.get(message), el("p", { class: "delivery" }, delivery)] : [drawnMessages.get(message)];
  });
  if (turn.status?.phase) {
    turn.cancel ??= button("Cancel", () => api("cancel", { session: state.session }));
    turn.phase ??= el("p", { class: "phase" }, el("span"), turn.cancel);
    turn.phase.firstChild.textContent = PHASES[turn.status.phase] + (turn.status.phase === "background" ? " " + turn.status.waitingFor.join(", ") : "");
    parts.push(turn.phase);
  }
  turn.element ??= el("article", { class: "turn" });
  arrange(turn.element, parts);
}

/** Gives an element its children while moving none that stay, so that focus and selection survive a streamed reply. */
function arrange(parent, children) {
  const wanted = new Set(children);
  [...parent.children].filter((child) => !wanted.has(child)).forEach((child) => child.remove());
  children.forEach((child, index) => parent.children[index] === child || parent.insertBefore(child, parent.children[index] ?? null));
}

function showPatches(patches) {
  const following = conversation.scrollHeight - conversation.scrollTop - conversation.clientHeight < 80;
  patches.map(mergePatch).forEach(drawTurn);
  const ordered = [...turns.values()].sort((one, other) => one.position - other.position);
  const hint = state.catalog.model
    ? ["Say something. The plugins add what they know, and the model can use their tools."]
    : ["No model is set. Choose one in ", el("a", { href: "#settings" }, "Settings"), ", or call ", el("a", { href: "#tools" }, "Tools"), " yourself."];
  const empty = ordered.some((turn) => turn.status) ? [] : [el("p", { class: "empty" }, hint)];
  arrange(conversation, [...ordered.map((turn) => turn.element), ...empty]);
  if (following) conversation.scrollTop = conversation.scrollHeight;
}

function chatView() {
  const draftKey = "draft:" + state.session;
  const input = el("textarea", { rows: 2, "aria-label": "Message", placeholder: "Message", oninput: () => sessionStorage.setItem(draftKey, input.value) });
  const problem = el("p", { class: "delivery", role: "alert" });
  const write = (text) => sessionStorage.setItem(draftKey, (input.value = text));
  input.value = sessionStorage.getItem(draftKey) ?? "";
  const onsubmit = async (event) => {
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    write("");
    problem.textContent = "";
    try {
      await api("send", { session: state.session, text });
      conversation.scrollTop = conversation.scrollHeight;
    } catch (failure) {
      write(text + input.value);
      problem.textContent = failure instanceof Refused ? "Not sent: " + failure.message : DELIVERIES.uncertain;
    }
  };
  const stop = async () => {
    if (!confirm(`Stop the session ${state.session} for good? Its messages and its scheduled tasks are deleted.`)) return;
    await api("stop", { session: state.session });
    switchSession(state.sessions.find((id) => id !== state.session) ?? "main");
  };
  showPatches([]);
  requestAnimationFrame(() => (conversation.scrollTop = conversation.scrollHeight));
  return el(
    "div",
    { class: "chat" },
    el("header", {}, el("h1", {}, state.session), el("small", {}, state.catalog.model), button("Stop session", stop, { class: "quiet" })),
    conversation,
    problem,
    el("form", { class: "composer", onsubmit, onkeydown: submitOnEnter }, input, el("button", { class: "primary" }, "Send")),
  );
}

function showQuestions(questions) {
  const draw = (question) => {
    const answer = (allow) => () => api("answer", { id: question.id, allow });
    const choices = el("div", { class: "actions" }, button("Allow", answer(true), { class: "primary" }), button("Deny", answer(false)));
    const title = el("h2", {}, `Allow ${question.tool} in session ${question.sessionId}?`);
    return el("section", { class: "card question" }, title, question.reason && el("p", { class: "plain" }, question.reason), el("pre", {}, JSON.stringify(question.arguments, null, 2)), choices);
  };
  document.getElementById("questions").replaceChildren(...questions.map(draw));
}
