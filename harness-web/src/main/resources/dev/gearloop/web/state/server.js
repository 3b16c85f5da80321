// Requests to Gearloop.
import { digest } from "./digest.js";

const token = new URLSearchParams(location.search).get("token");
const UNANSWERED = "unanswered:";

/** Gets an event after each request that may have changed something. */
export const acted = new EventTarget();

/** The request was turned down, so nothing was done. */
export class Refused extends Error {}

/** No answer came, so it is open whether anything was done. */
export class Unanswered extends Error {}

/** @param {unknown} failure */
export const explain = (failure) => (failure instanceof Error ? failure.message : String(failure));

/** @type {(path: string, options: { method?: string, body?: string, headers?: Record<string, string> }, silence: string) => Promise<Json>} */
async function request(path, options, silence) {
  let response, answer;
  try {
    response = await fetch("/api/" + path, { ...options, headers: { ...options.headers, Authorization: "Bearer " + token } });
    answer = await response.json();
  } catch (cause) {
    throw new Unanswered(silence, { cause });
  }
  if (response.status === 401)
    throw new Refused("Gearloop has restarted. Open the address that it printed; what you typed is kept.");
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}

const UNREACHABLE = "Gearloop cannot be reached. Is gearloop serve running?";

/** @type {(route: string, query?: Record<string, string>) => Promise<Json>} */
export const get = (route, query = {}) => request(`${route}?${new URLSearchParams(query)}`, {}, UNREACHABLE);

/**
 * Sends a request that only reads.
 * @type {(route: string, body: Json) => Promise<Json>}
 */
export const ask = (route, body) => request(route, { method: "POST", body: JSON.stringify(body) }, UNREACHABLE);

/**
 * Sends a request that changes something. One that got no answer keeps its key, so that the server does it once.
 * @type {(route: string, body: Json) => Promise<Json>}
 */
export async function post(route, body) {
  // A later request about the same thing ends the wait: pausing again after a resume is no repeat.
  const slot = UNANSWERED + digest([route, body.session, body.id, body.tool, body.arguments?.id]);
  const content = digest(body);
  const last = JSON.parse(sessionStorage.getItem(slot) ?? "{}");
  const key = last.content === content ? last.key : crypto.randomUUID();
  sessionStorage.removeItem(slot);
  try {
    const options = { method: "POST", body: JSON.stringify(body), headers: { "Idempotency-Key": key } };
    return await request(
      route,
      options,
      "Gearloop did not answer, so this may or may not have been done. Try again once it is back.",
    );
  } catch (failure) {
    if (failure instanceof Unanswered) sessionStorage.setItem(slot, JSON.stringify({ content, key }));
    throw failure;
  } finally {
    acted.dispatchEvent(new Event("acted"));
  }
}
