// What the user has typed and not yet sent. The tab's own storage outlives a reload, and the browser's a new tab, which
// is what a restarted server opens.
import { useLayoutEffect, useState } from "preact/hooks";
import { digest, same } from "./digest.js";

const MAX_AGE_MILLIS = 30 * 24 * 60 * 60 * 1000;

/** @type {Map<string, Draft>} */
const drafts = new Map();
/** @type {Set<() => void>} */
const listeners = new Set();
/** The drafts that exist only in this page, because the browser's storage refused them. */
const unstored = new Set();
let prefix = "";

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

// Another tab has sent or discarded a draft. If it was this one, it is done with. If not, this one takes its place.
addEventListener("storage", ({ key: name, oldValue, newValue }) => {
  const own = prefix && name?.startsWith(prefix) && !newValue && oldValue && sessionStorage.getItem(name);
  if (!own || !name) return;
  if (same(JSON.parse(own).draft, JSON.parse(oldValue).draft)) dropDraft(name.slice(prefix.length));
  else localStorage.setItem(name, own);
});

/**
 * Loads the drafts of one home. Several homes can have been served at this address.
 * @param {string} home
 */
export function loadDrafts(home) {
  if (prefix) return;
  prefix = `draft:${digest(home)}:`;
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of Object.keys(storage).filter((key) => key.startsWith(prefix))) {
      const { at, draft } = JSON.parse(storage[name]);
      if (Date.now() - at > MAX_AGE_MILLIS) storage.removeItem(name);
      else drafts.set(name.slice(prefix.length), draft);
    }
  }
  for (const key of drafts.keys()) sessionStorage[prefix + key] ??= localStorage[prefix + key];
}

/** @param {string} key */
export const readDraft = (key) => drafts.get(key);

/** @type {(key: string, draft: Draft, withoutSecrets?: Draft) => void} */
export function writeDraft(key, draft, withoutSecrets = draft) {
  drafts.set(key, draft);
  try {
    for (const storage of [sessionStorage, localStorage])
      storage.setItem(prefix + key, JSON.stringify({ at: Date.now(), draft: withoutSecrets }));
    unstored.delete(key);
  } catch {
    unstored.add(key);
  }
  listeners.forEach((listener) => listener());
}

/** @param {string} key */
export function dropDraft(key) {
  drafts.delete(key);
  unstored.delete(key);
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(prefix + key);
  listeners.forEach((listener) => listener());
}

/** @type {<T>(read: () => T) => T} */
function useWatched(read) {
  const value = read();
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const listener = () => read() === value || redraw({});
    listeners.add(listener);
    return () => void listeners.delete(listener);
  });
  return value;
}

/** @param {string} key */
export const useDraft = (key) => useWatched(() => drafts.get(key));

/**
 * Returns the keys that begin with a text.
 * @type {(start: string) => string[]}
 */
export const useDraftKeys = (start) =>
  JSON.parse(useWatched(() => JSON.stringify([...drafts.keys()].filter((key) => key.startsWith(start)))));
