/** Keeps the keyboard's place: when the focused element is removed, the nearest thing around it that is left takes over. */
export function keepFocus() {
  /** @type {HTMLElement[]} */
  let around = [];
  addEventListener("focusin", (event) => (around = event.composedPath().filter((step) => step instanceof HTMLElement)));
  new MutationObserver(() => {
    if (document.activeElement !== document.body || around[0]?.isConnected) return;
    const left = around.find((element) => element.isConnected);
    if (left && !left.hasAttribute("tabindex")) left.tabIndex = -1;
    left?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
