// Keeps the page in step with the server, by asking what is new. An open stream would use up one of the six connections
// that a browser has for all its tabs.
import { useEffect, useState } from "preact/hooks";
import { same } from "./digest.js";
import { loadDrafts } from "./drafts.js";
import { acted, explain, get } from "./server.js";

const PAUSE_MILLIS = { working: 100, idle: 600, hidden: 3000 };

/** @type {(turn: Turn | undefined, patch: Turn) => Turn} */
function merge(turn, patch) {
  const messages = new Map([...(turn?.messages ?? []), ...patch.messages].map((message) => [message.id, message]));
  return { ...patch, messages: [...messages.values()] };
}

/** @type {(turns: Turn[], patches: Turn[]) => Turn[]} */
function patched(turns, patches) {
  const byId = new Map(turns.map((turn) => [turn.id, turn]));
  for (const patch of patches) byId.set(patch.id, merge(byId.get(patch.id), patch));
  return patches.length ? [...byId.values()].sort((one, other) => one.position - other.position) : turns;
}

/** @type {(old: Live, session: string, changes: Json, isFirst: boolean) => Live} */
function updated(old, session, changes, isFirst) {
  const { title, sessions, questions, panels } = changes;
  const isQuiet = !isFirst && !old.problem && !changes.catalog && !changes.turns.length;
  if (isQuiet && same([title, sessions, questions, panels], [old.title, old.sessions, old.questions, old.panels])) return old;
  return {
    session,
    title,
    sessions,
    questions,
    panels,
    catalog: changes.catalog ?? old.catalog,
    turns: patched(isFirst ? [] : old.turns, changes.turns),
  };
}

/** @param {string} session */
export function useLive(session) {
  const [live, setLive] = useState(/** @type {Live} */ ({ turns: [], title: "", sessions: [], questions: [], panels: {} }));

  useEffect(() => {
    let known = { transcript: "", revision: "-1", after: "-1" };
    let [isStopped, isWanted, lastNews] = [false, false, 0];
    let wake = () => {};

    async function poll() {
      const changes = await get("changes", { session, ...known });
      if (isStopped) return;
      if (changes.gone) return setLive((old) => ({ ...old, session, turns: [], gone: true, problem: undefined }));
      if (changes.catalog) loadDrafts(changes.catalog.pluginsFolder);
      if (changes.turns.length) lastNews = Date.now();
      const isFirst = changes.transcript !== known.transcript;
      known = { transcript: changes.transcript, revision: String(changes.revision), after: String(changes.after) };
      setLive((old) => updated(old, session, changes, isFirst));
    }

    async function loop() {
      while (!isStopped) {
        isWanted = false;
        await poll().catch((failure) => isStopped || setLive((old) => ({ ...old, problem: explain(failure) })));
        const pause = document.hidden
          ? PAUSE_MILLIS.hidden
          : Date.now() - lastNews < 2000
            ? PAUSE_MILLIS.working
            : PAUSE_MILLIS.idle;
        if (!isWanted) await new Promise((resolve) => setTimeout((wake = () => resolve(null)), pause));
      }
    }

    const hurry = () => {
      isWanted = true;
      wake();
    };
    acted.addEventListener("acted", hurry);
    document.addEventListener("visibilitychange", hurry);
    loop();
    return () => {
      isStopped = true;
      acted.removeEventListener("acted", hurry);
      document.removeEventListener("visibilitychange", hurry);
    };
  }, [session]);

  return live;
}
