// Buttons whose work happens once, and whose failure is shown.
import { Fragment, h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { explain } from "../state/server.js";

/**
 * The second click of a double click would repeat the work, or hit whatever has moved under the pointer.
 * @param {MouseEvent} event
 */
export const isSecondClick = (event) => event.detail > 1;

/** Runs one piece of work at a time, and keeps why the last one failed. */
export function useWork() {
  const running = useRef(false);
  const [state, setState] = useState({ busy: false, problem: "" });

  /** @param {() => unknown} work */
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, problem: "" });
    let problem = "";
    try {
      await work();
    } catch (failure) {
      problem = explain(failure);
    }
    running.current = false;
    setState({ busy: false, problem });
  }

  return { ...state, run, clear: () => state.problem && setState({ ...state, problem: "" }) };
}

/** @param {{ question: string, label: string, onAnswer: (yes: boolean) => void }} props */
function Confirmation({ question, label, onAnswer }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  /** @type {(answer: string) => (event: MouseEvent) => unknown} */
  const close = (answer) => (event) => isSecondClick(event) || dialog.current?.close(answer);
  return h(
    "dialog",
    { ref: dialog, role: "alertdialog", "aria-label": question, onClose: () => onAnswer(dialog.current?.returnValue === "yes") },
    h("p", { class: "plain" }, question),
    h(
      "div",
      { class: "actions" },
      h("button", { type: "button", onClick: close("no") }, "Cancel"),
      h("button", { type: "button", class: "primary danger", onClick: close("yes") }, label),
    ),
  );
}

/** @param {{ label: string, work: () => unknown, confirm?: string, kind?: string }} props */
export function Button({ label, work, confirm, kind }) {
  const { busy, problem, run } = useWork();
  // The question and its work are those of the press, whatever has been drawn since.
  const [asked, setAsked] = useState(/** @type {{ question: string, work: () => unknown } | null} */ (null));
  /** @param {MouseEvent} event */
  const onClick = (event) => isSecondClick(event) || busy || (confirm ? setAsked({ question: confirm, work }) : run(work));
  /** @param {boolean} yes */
  const onAnswer = (yes) => {
    setAsked(null);
    if (yes && asked) run(asked.work);
  };
  return h(
    Fragment,
    null,
    h(
      "button",
      {
        type: "button",
        class: kind ?? (confirm && "danger"),
        "aria-busy": busy,
        onClick,
        onKeyDown: (/** @type {KeyboardEvent} */ event) => event.repeat && event.key === "Enter" && event.preventDefault(),
      },
      label,
    ),
    problem && h("span", { class: "problem plain", role: "alert" }, problem),
    asked && h(Confirmation, { question: asked.question, label, onAnswer }),
  );
}
