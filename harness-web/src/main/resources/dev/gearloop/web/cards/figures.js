// The parts of a card that show numbers.
import { Fragment, h } from "preact";
import { list } from "./subjects.js";
import { dayLabel, Time } from "./time.js";

const CHART_HEIGHT = 40;

/** @param {{ block: Block }} props */
export const Figures = ({ block }) =>
  h(
    "dl",
    { class: "figures" },
    list(block.figures).map((figure) =>
      h(
        "div",
        null,
        h("dt", null, String(figure.label)),
        h("dd", null, figure.at ? h(Time, { at: figure.at }) : String(figure.value)),
      ),
    ),
  );

/** @param {{ block: Block }} props */
export function Bars({ block }) {
  const max = Math.max(1, ...list(block.bars).map((bar) => bar.value));
  return h(
    "div",
    { class: "bars" },
    list(block.bars).map((bar) =>
      h(
        Fragment,
        null,
        h("span", null, String(bar.label)),
        h("progress", { max, value: bar.value, "aria-label": bar.label }),
        h("span", null, Number(bar.value).toLocaleString()),
      ),
    ),
  );
}

/** @param {{ block: Block }} props */
export const Progress = ({ block }) =>
  h(
    "label",
    { class: "progress plain" },
    block.text,
    h("progress", block.total > 0 ? { key: "known", max: block.total, value: block.done } : { key: "unknown" }),
  );

/** @param {{ block: Block }} props */
export function Chart({ block }) {
  const points = list(block.points);
  const max = Math.max(0, ...points.map((point) => point.value));
  /** @type {(point: Json, index: number) => Children} */
  const column = (point, index) => {
    const height = Math.max(0.5, (point.value / Math.max(1, max)) * CHART_HEIGHT);
    return h(
      "rect",
      { x: index + 0.12, width: 0.76, y: CHART_HEIGHT - height, height, class: point.value ? "" : "none" },
      h("title", null, `${dayLabel(point.day)}: ${Number(point.value).toLocaleString()}`),
    );
  };
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", null, h("span", null, String(block.label)), h("span", null, `At most ${max.toLocaleString()} a day`)),
    h(
      "svg",
      { viewBox: `0 0 ${points.length} ${CHART_HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": block.text },
      points.map(column),
    ),
    points.length > 0 &&
      h(
        "div",
        { class: "axis" },
        h("span", null, dayLabel(points[0].day)),
        h("span", null, dayLabel(points[points.length - 1].day)),
      ),
  );
}
