// Shows a call's result, and carries out what the user does on it.
import { h } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { useTools } from "../state/context.js";
import { dropDraft, readDraft, useDraftKeys } from "../state/drafts.js";
import { panelAddress, replaceAddress } from "../state/route.js";
import { InView } from "./actions.js";
import { ResultParts } from "./card.js";
import { ListItem } from "./items.js";
import { useReading } from "./reading.js";
import { CARD, cardOf, draftKey, list, ofItem, subjectsOf } from "./subjects.js";

const BRIEF_MILLIS = 6000;
const LONGEST_BRIEF_TEXT = 120;

/** @typedef {{ call: Call, result: Result, number: number }} Outcome */

/**
 * @typedef {object} ViewProps
 * @property {Call} call
 * @property {string} scope begins the keys of its drafts
 * @property {Result} [first] the call's result, if that is at hand
 * @property {number} [revision] set if it is to follow changes
 * @property {boolean} [isPanel] whether its arguments are in the address
 * @property {string} [only] the key of a draft, whose item alone is shown
 * @property {(outcome: Outcome) => unknown} [onOutcome] for a view inside another
 */

/**
 * What was typed for something that is gone.
 * @param {{ id: string }} props
 */
function LeftOver({ id }) {
  return h(
    "div",
    { class: "card" },
    h("p", { class: "notice warning" }, "What you were editing has changed or gone, so this is not saved:"),
    Object.values(readDraft(id)?.values ?? {}).map((value) => h("p", { class: "plain" }, String(value))),
    h("button", { type: "button", onClick: () => dropDraft(id) }, "Discard"),
  );
}

/** @param {{ outcome: Outcome, floats: boolean, onClose: () => void, children?: Children }} props */
function OutcomeFrame({ outcome, floats, onClose, children }) {
  const tools = useTools();
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    // The button that was pressed may have gone with its item.
    if (/** @type {HTMLElement} */ (document.activeElement).tabIndex < 0) frame.current?.focus({ preventScroll: true });
    const blocks = list(cardOf(outcome.result)?.blocks);
    /** @param {Block} block */
    const needsNothing = (block) =>
      block.type === "figures" ||
      (block.type === "text" && String(block.text).length < LONGEST_BRIEF_TEXT) ||
      (block.type === "actions" && list(block.actions).every((action) => tools.tool(action.tool)?.readOnly));
    const isBrief = floats && blocks.length > 0 && blocks.every(needsNothing);
    const timer = isBrief ? setTimeout(onClose, BRIEF_MILLIS) : 0;
    return () => clearTimeout(timer);
  }, [outcome]);
  return h(
    "div",
    { ref: frame, class: "outcome" + (floats ? " floats" : ""), tabIndex: -1 },
    children,
    h("button", { type: "button", class: "quiet", "aria-label": "Close", onClick: onClose }, "✕"),
  );
}

/** @type {(props: ViewProps) => Children} */
export function View({ call: given, scope, first, revision, isPanel = false, only, onOutcome }) {
  const tools = useTools();
  const [chosen, setChosen] = useState(/** @type {Arguments | null} */ (null));
  const call = chosen ? { tool: given.tool, arguments: chosen } : given;
  const { result, problem, read } = useReading(call, first, revision);
  const [outcome, setOutcome] = useState(/** @type {Outcome | null} */ (null));
  const [warning, setWarning] = useState("");
  const emptied = useRef(new Set());
  const drafts = useDraftKeys(scope + "|");
  const [fault] = useErrorBoundary();

  const card = cardOf(result);
  /** @param {Call} other */
  const onlyReads = (other) => Boolean(tools.tool(other.tool)?.readOnly);
  // The action has succeeded, whatever becomes of this, and the next reading shows what is wrong.
  const readAgain = async () => onlyReads(call) && read().catch(() => null);

  /** @param {Outcome} next */
  async function finish(next) {
    const staysHere = !onOutcome || (onlyReads(call) && !only);
    if (!onlyReads(next.call)) await readAgain();
    if (staysHere) setOutcome(next);
    else await onOutcome(next);
  }

  /** @type {ViewHandle} */
  const handle = {
    scope,
    isPanel,
    arguments: call.arguments,
    wasEmptied: (argument) => emptied.current.has(argument),
    refresh: async () => (onlyReads(call) ? cardOf(await read()) : card),
    warn: setWarning,
    async run(next) {
      setWarning("");
      const address = panelAddress(tools.catalog, next);
      if (address) location.hash = address;
      else
        await finish({
          call: { tool: next.tool, arguments: next.arguments },
          result: await tools.call(next),
          number: performance.now(),
        });
    },
    show(args) {
      setWarning("");
      Object.keys(args)
        .filter((name) => args[name] === "")
        .forEach((name) => emptied.current.add(name));
      const address = isPanel && panelAddress(tools.catalog, { tool: call.tool, arguments: args });
      if (address) replaceAddress(address);
      else if (onlyReads(call)) setChosen(Object.fromEntries(Object.entries(args).filter(([, value]) => value !== "")));
    },
    addressOf: (other) => panelAddress(tools.catalog, other),
  };

  if (fault) return h("p", { class: "card plain" }, result?.text);
  if (only) {
    const item = list(card?.blocks)
      .flatMap((block) => list(block.items))
      .find((each) => list(each.actions).some((action) => draftKey(scope, ofItem(each), action) === only));
    return item
      ? h(
          InView.Provider,
          { value: handle },
          h("ul", { class: "items unsaved", "aria-label": "Not saved yet" }, h(ListItem, { item })),
        )
      : (result || problem) && h(LeftOver, { id: only });
  }

  // A form whose item has left the card is shown above it, with that item as it is now.
  const placed = subjectsOf(card, isPanel).flatMap((subject) =>
    subject.actions.map((action) => draftKey(scope, subject, action)),
  );
  const homeless = drafts.filter(
    (key) =>
      result &&
      !placed.includes(key) &&
      !(isPanel && key.startsWith(`${scope}|${CARD}|`)) &&
      Object.keys(readDraft(key)?.values ?? {}).length,
  );
  /** @param {string} key */
  function drawHomeless(key) {
    const opens = readDraft(key)?.opens;
    return opens
      ? h(View, {
          key,
          call: { tool: opens.tool, arguments: opens.arguments },
          scope,
          revision,
          isPanel,
          only: key,
          onOutcome: finish,
        })
      : h(LeftOver, { key, id: key });
  }

  return h(
    "div",
    { class: "result" },
    (problem || warning) &&
      h("p", { class: "notice sticky " + (problem ? "bad" : "warning"), role: "alert" }, problem || warning),
    h("div", null, homeless.map(drawHomeless)),
    h(
      "div",
      { "aria-live": "polite" },
      outcome &&
        h(
          OutcomeFrame,
          { outcome, floats: isPanel && !onlyReads(outcome.call), onClose: () => setOutcome(null) },
          h(View, {
            key: outcome.number,
            call: outcome.call,
            first: outcome.result,
            scope: `${scope}>${outcome.call.tool}`,
            revision: onlyReads(outcome.call) ? revision : undefined,
            onOutcome: finish,
          }),
        ),
    ),
    result
      ? h(InView.Provider, { value: handle }, h(ResultParts, { result }))
      : !problem && h("p", { class: "loading", role: "status" }, "Loading…"),
  );
}
