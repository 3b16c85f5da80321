// Calls that wait for the user's approval.
import { h } from "preact";
import { Button } from "../forms/button.js";
import { post, Refused } from "../state/server.js";
import { titleOf } from "./sessions.js";

/** @param {{ live: Live }} props */
export function Questions({ live }) {
  /** @param {Question} question */
  function draw({ id, tool, sessionId, reason, arguments: args }) {
    /** @type {(allow: boolean) => () => Promise<void>} */
    const answer = (allow) => async () => {
      if (!(await post("answer", { id, allow }))) throw new Refused("It has been answered or cancelled already.");
    };
    const chat = titleOf(live.sessions.find((session) => session.id === sessionId) ?? { id: sessionId, title: "" });
    return h(
      "div",
      { key: id, class: "card question" },
      h("h2", null, `Allow ${tool} in "${chat}"?`),
      reason && h("p", { class: "plain" }, reason),
      h("pre", { tabIndex: 0 }, JSON.stringify(args, null, 2)),
      h(
        "div",
        { class: "actions" },
        h(Button, { label: "Allow", kind: "primary", work: answer(true) }),
        h(Button, { label: "Deny", work: answer(false) }),
      ),
    );
  }
  return h("section", { class: "questions", "aria-label": "Approvals", "aria-live": "assertive" }, live.questions.map(draw));
}
