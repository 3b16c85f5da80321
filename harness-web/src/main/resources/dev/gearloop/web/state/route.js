// Where on the page the user is. It is in the address, so that a reload and the browser's Back keep it.
import { useLayoutEffect, useState } from "preact/hooks";
import { same } from "./digest.js";

/** @type {(place: string, name?: string, args?: Arguments) => string} */
export function addressOf(place, name, args = {}) {
  const pairs = Object.entries(args).filter(([, value]) => (value ?? "") !== "");
  const query = String(
    new URLSearchParams(pairs.map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)])),
  );
  return `#${place}${name ? "/" + encodeURIComponent(name) : ""}${query ? "?" + query : ""}`;
}

/**
 * Returns the address of a call, if its tool is a panel's. Of several panels, the one whose own arguments it has is meant.
 * @type {(catalog: Catalog, call: Call) => string | undefined}
 */
export function panelAddress(catalog, call) {
  const args = call.arguments ?? {};
  const panels = catalog.panels.filter((panel) => panel.tool === call.tool);
  const panel =
    panels.find((each) => Object.entries(each.arguments).every(([name, value]) => same(args[name], value))) ?? panels[0];
  return panel && addressOf("panel", panel.title, Object.fromEntries(Object.entries(args).sort()));
}

/**
 * Goes somewhere without a new step in the browser's history.
 * @param {string} address
 */
export function replaceAddress(address) {
  history.replaceState(null, "", address);
  dispatchEvent(new Event("hashchange"));
}

export function useRoute() {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [, place, name = "", query] = hash.match(/^#?([^/?]*)(?:\/([^?]*))?\??(.*)$/s) ?? [];
  // Unlike decodeURIComponent, this does not throw at an address that was cut short.
  return {
    hash,
    place: place || "chat",
    name: new URLSearchParams("name=" + name).get("name") ?? "",
    args: Object.fromEntries(new URLSearchParams(query)),
  };
}
