// The frame of the page, and the view that the address names.
import { Fragment, h, render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Chat } from "./chat/chat.js";
import { Questions } from "./chat/questions.js";
import { Sessions } from "./chat/sessions.js";
import { Tools, toolsOf } from "./state/context.js";
import { keepFocus } from "./state/focus.js";
import { useLive } from "./state/live.js";
import { addressOf, useRoute } from "./state/route.js";
import { Panels } from "./views/panels.js";
import { Plugins } from "./views/plugins.js";
import { Settings } from "./views/settings.js";
import { ToolForms } from "./views/tools.js";

const MAIN = "main";

/** @type {(live: Live, args: Record<string, string>) => { title: string, address: string, view: Children }[]} */
function placesOf(live, args) {
  const panels = [...new Set(live.catalog?.panels.map((panel) => panel.title))];
  return [
    { title: "Chat", address: addressOf("chat"), view: h(Chat, { live }) },
    ...panels.map((title) => ({
      title,
      address: addressOf("panel", title),
      view: h(Panels, { title, args, revisions: live.panels }),
    })),
    { title: "Tools", address: addressOf("tools"), view: h(ToolForms, null) },
    { title: "Plugins", address: addressOf("plugins"), view: h(Plugins, null) },
    { title: "Settings", address: addressOf("settings"), view: h(Settings, null) },
  ];
}

/**
 * Returns the chat that the address names, or else the last one: of this tab, or of any.
 * @param {{ place: string, name: string }} route
 */
function useSession(route) {
  const [last, setLast] = useState(sessionStorage.getItem("session") ?? localStorage.getItem("session") ?? MAIN);
  const session = (route.place === "chat" && route.name) || last;
  useLayoutEffect(() => {
    setLast(session);
    for (const storage of [sessionStorage, localStorage]) storage.setItem("session", session);
  }, [session]);
  return { session, leave: () => setLast(MAIN) };
}

function App() {
  const route = useRoute();
  const { session, leave } = useSession(route);
  const live = useLive(session);
  const tools = useMemo(() => live.catalog && toolsOf(session, live.catalog), [session, live.catalog]);
  const places = placesOf(live, route.args);
  const current =
    places.find((place) => place.address === addressOf(route.place, route.place === "chat" ? "" : route.name)) ?? places[0];
  const isChat = current === places[0];
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  // A view that is left and entered again still has its search.
  const lastAddresses = useRef(new Map());
  if (route.place === "panel") lastAddresses.current.set(current.address, route.hash);

  useLayoutEffect(() => {
    document.title = current.title + " · Gearloop";
    main.current?.focus({ preventScroll: true });
    main.current?.scrollTo(0, 0);
  }, [current.address]);

  const isGone = live.gone && live.session === session;
  const isNamed = isChat && Boolean(route.name);
  useEffect(() => void (isGone && !isNamed && leave()), [isGone, isNamed]);

  const gone = h(
    "div",
    { class: "page" },
    h("h1", null, "This chat has been deleted"),
    h("p", null, h("a", { href: addressOf("chat", MAIN) }, "Go to the first chat")),
  );
  const view =
    isGone && isNamed
      ? gone
      : tools && h(Tools.Provider, { value: tools }, h(Fragment, { key: isChat ? session : current.address }, current.view));

  return h(
    Fragment,
    null,
    h(
      "aside",
      null,
      h("strong", { class: "brand" }, "Gearloop"),
      h(
        "nav",
        { class: "places", "aria-label": "Views" },
        places.map((place) =>
          h(
            "a",
            {
              key: place.address,
              href: place === current ? place.address : (lastAddresses.current.get(place.address) ?? place.address),
              "aria-current": place === current ? "page" : undefined,
            },
            place.title,
          ),
        ),
      ),
      h(Sessions, { sessions: live.sessions, current: isChat ? session : undefined }),
    ),
    h(
      "div",
      { class: "column" },
      live.problem && h("p", { class: "offline", role: "alert" }, live.problem),
      h(Questions, { live }),
      h("main", { ref: main, tabIndex: 0 }, view),
    ),
  );
}

keepFocus();
render(h(App, null), document.body);
