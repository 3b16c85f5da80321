// Keeps the result of a read-only call current.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTools } from "../state/context.js";
import { same } from "../state/digest.js";
import { explain } from "../state/server.js";

// Other processes cannot say that a panel has changed, so it is also read again: the slower it is, the more rarely.
const SHORTEST_PAUSE_MILLIS = 2000;
const PAUSE_PER_MILLI_OF_WORK = 10;

/**
 * @param {Call} call
 * @param {Result | undefined} first its result, if that is at hand
 * @param {number | undefined} revision set if the result is to follow changes; a new one has it read at once
 */
export function useReading(call, first, revision) {
  const tools = useTools();
  const [state, setState] = useState({ result: first, problem: "" });
  const latest = useRef({ call, tools });
  latest.current = { call, tools };
  const progress = useRef({ started: 0, shown: 0, running: false, again: false, millis: 0, isFirst: true });

  async function read() {
    const number = ++progress.current.started;
    const result = await latest.current.tools.call(latest.current.call);
    if (number > progress.current.shown) {
      progress.current.shown = number;
      setState((old) => (!old.problem && same(old.result, result) ? old : { result, problem: "" }));
    }
    return result;
  }

  /** Reads once more after any reading that is under way, so that quick typing queues no requests. */
  async function follow() {
    const now = progress.current;
    now.again = true;
    if (now.running) return;
    now.running = true;
    while (now.again) {
      now.again = false;
      const start = performance.now();
      await read().catch((failure) => setState((old) => ({ ...old, problem: explain(failure) })));
      now.millis = performance.now() - start;
    }
    now.running = false;
  }

  useLayoutEffect(() => {
    if (!progress.current.isFirst || !first) follow();
    progress.current.isFirst = false;
  }, [JSON.stringify(call), revision]);

  useEffect(() => {
    if (revision === undefined) return;
    let timer = 0;
    const wait = () =>
      (timer = setTimeout(
        () => (document.hidden || progress.current.running || follow(), wait()),
        Math.max(SHORTEST_PAUSE_MILLIS, PAUSE_PER_MILLI_OF_WORK * progress.current.millis),
      ));
    wait();
    return () => clearTimeout(timer);
  }, [revision === undefined]);

  return { ...state, read };
}
