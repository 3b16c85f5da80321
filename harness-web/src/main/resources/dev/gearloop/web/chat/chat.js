// The chat view.
import { h } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../forms/button.js";
import { Form } from "../forms/form.js";
import { useTools } from "../state/context.js";
import { useDraft, writeDraft } from "../state/drafts.js";
import { addressOf } from "../state/route.js";
import { post } from "../state/server.js";
import { ModelSetup } from "../views/setup.js";
import { Composer } from "./composer.js";
import { titleOf } from "./sessions.js";
import { TurnParts } from "./turn.js";

const FOLLOWING_PIXELS = 80;

/**
 * Only a turn that has changed is drawn again while a reply streams.
 * @param {{ session: string, turn: Turn, isLast: boolean }} props
 */
const KeptTurn = ({ session, turn, isLast }) => useMemo(() => h(TurnParts, { session, turn, isLast }), [session, turn, isLast]);

/** @param {{ live: Live }} props */
function Header({ live }) {
  const { session, catalog } = useTools();
  const key = "title-of:" + session;
  const isRenaming = Boolean(useDraft(key));
  const header = useRef(/** @type {HTMLElement | null} */ (null));
  const title = titleOf({ id: session, title: live.title });
  /** @param {string} selector */
  const focus = (selector) =>
    setTimeout(() => /** @type {HTMLElement | null | undefined} */ (header.current?.querySelector(selector))?.focus());

  async function stop() {
    await post("stop", { session });
    location.hash = addressOf("chat", live.sessions.find((other) => other.id !== session)?.id ?? "main");
  }

  return h(
    "header",
    { ref: header },
    h("h1", null, title),
    h("small", null, catalog.model),
    h(Button, {
      label: "Rename",
      kind: "quiet",
      work: () => (isRenaming || writeDraft(key, { values: {}, version: live.title }), focus("input")),
    }),
    h(Button, {
      label: "Delete",
      kind: "quiet",
      confirm: `Delete "${title}" for good, with its messages? Its scheduled tasks stop, until a backup restores them.`,
      work: stop,
    }),
    isRenaming &&
      h(Form, {
        id: key,
        label: "Save",
        version: live.title,
        onClose: () => focus("button"),
        fields: [
          { name: "title", label: "Title", type: "text", value: live.title, hint: "Leave it empty to use the first message." },
        ],
        onSubmit: async ([{ value }]) => void (await post("rename", { session, title: value ?? "" })),
      }),
  );
}

/** @param {{ live: Live }} props */
export function Chat({ live }) {
  const { session, catalog } = useTools();
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isFollowing = useRef(true);
  const turns = live.session === session ? live.turns : [];
  const last = turns.findLast((turn) => turn.status);

  useLayoutEffect(() => {
    if (isFollowing.current && last) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [turns]);

  function onScroll() {
    if (log.current)
      isFollowing.current = log.current.scrollHeight - log.current.scrollTop - log.current.clientHeight < FOLLOWING_PIXELS;
  }

  return h(
    "div",
    { class: "chat" },
    h(Header, { live }),
    h(
      "div",
      { ref: log, class: "conversation", role: "log", "aria-label": "Conversation", tabIndex: 0, onScroll },
      turns.map((turn) => h(KeptTurn, { key: turn.id, session, turn, isLast: turn === last })),
      !catalog.model && h(ModelSetup, { key: "setup" }),
      catalog.model &&
        !last &&
        live.session === session &&
        h(
          "p",
          { key: "empty", class: "empty" },
          "Say something. The plugins add what they know, and the model can use their tools.",
        ),
    ),
    h(Composer, { onSent: () => (isFollowing.current = true) }),
  );
}
