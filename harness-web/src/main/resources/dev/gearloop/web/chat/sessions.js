// The list of chats, and the search in it.
import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../forms/button.js";
import { addressOf } from "../state/route.js";
import { explain, get, post } from "../state/server.js";

const SEARCH_PAUSE_MILLIS = 150;

/** @param {{ id: string, title: string }} session */
export const titleOf = ({ id, title }) => title || (/^(main|\d{4}-\d\d-\d\d-\w{6})$/.test(id) ? "Untitled" : id);

/** @param {{ sessions: SessionLine[], current: string | undefined }} props */
export function Sessions({ sessions, current }) {
  const [query, setQuery] = useState("");
  const [found, setFound] = useState(/** @type {{ lines: SessionLine[], problem?: string } | null} */ (null));
  // At phone width the list is folded away.
  const [isOpen, setOpen] = useState(false);

  useEffect(() => {
    if (!query.trim()) return setFound(null);
    let isCurrent = true;
    const search = () =>
      get("sessions", { query })
        .then(
          (lines) => ({ lines }),
          (failure) => ({ lines: [], problem: explain(failure) }),
        )
        .then((next) => isCurrent && setFound(next));
    const timer = setTimeout(search, SEARCH_PAUSE_MILLIS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query, sessions.map((session) => session.id + session.title).join()]);

  async function startChat() {
    location.hash = addressOf("chat", await post("new", {}));
    setOpen(false);
  }

  return h(
    "nav",
    { class: "sessions" + (isOpen ? " open" : "") + (current ? "" : " elsewhere"), "aria-label": "Chats" },
    h(
      "div",
      { class: "actions" },
      h(Button, { label: "New chat", work: startChat }),
      h("button", { type: "button", class: "unfold", "aria-expanded": isOpen, onClick: () => setOpen(!isOpen) }, "All chats"),
    ),
    h("input", {
      type: "search",
      "aria-label": "Search chats",
      placeholder: "Search chats",
      value: query,
      onInput: (/** @type {Event} */ event) => setQuery(/** @type {HTMLInputElement} */ (event.currentTarget).value),
    }),
    h(
      "ul",
      null,
      (found?.lines ?? sessions).map((session) =>
        h(
          "li",
          { key: session.id },
          h(
            "a",
            {
              href: addressOf("chat", session.id),
              title: titleOf(session),
              "aria-current": session.id === current ? "page" : undefined,
              onClick: () => setOpen(false),
            },
            titleOf(session),
            session.excerpt && h("small", null, session.excerpt),
          ),
        ),
      ),
    ),
    found && !found.lines.length && h("small", { role: "status" }, found.problem ?? "No chat has those words."),
  );
}
