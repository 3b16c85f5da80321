// Times, in the viewer's own zone and spelling.
import { h } from "preact";

const NEAR_DAYS = ["Yesterday", "Today", "Tomorrow"];
const DAY_MILLIS = 24 * 60 * 60 * 1000;
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const thisYear = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short" });
const otherYear = new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
const whole = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });

/** @param {Date} time */
const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);

/** @param {{ at: string }} props */
export function Time({ at }) {
  const [time, now] = [new Date(at), new Date()];
  if (Number.isNaN(time.getTime())) return h("span", null, at);
  const days = Math.round((midnight(time) - midnight(now)) / DAY_MILLIS);
  const day = NEAR_DAYS[days + 1] ?? (time.getFullYear() === now.getFullYear() ? thisYear : otherYear).format(time);
  return h("time", { dateTime: at, title: whole.format(time) }, `${day}, ${clock.format(time)}`);
}

/**
 * Spells a day such as 2027-01-15.
 * @param {string} day
 */
export const dayLabel = (day) => new Date(day + "T00:00").toLocaleDateString(undefined, { day: "numeric", month: "short" });
