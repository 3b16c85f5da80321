// The parts of a card that ask its tool for another card.
import { Fragment, h } from "preact";
import { Input } from "../forms/controls.js";
import { fieldOfCard } from "../forms/fields.js";
import { useView } from "./actions.js";
import { list } from "./subjects.js";

/** @param {{ filter: CardField }} props */
function Tabs({ filter }) {
  const view = useView();
  const chosen = view.arguments[filter.argument] ?? filter.value;
  return h(
    "div",
    { class: "tabs", role: "group", "aria-label": filter.label },
    list(filter.choices).map((choice) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": choice.value === chosen,
          onClick: () => view.show({ [filter.argument]: choice.value }),
        },
        choice.label,
      ),
    ),
  );
}

/** @param {{ block: Block, card: Card }} props */
export function Filters({ block, card }) {
  const view = useView();
  const firstPage = Object.fromEntries(
    list(card.blocks)
      .filter((other) => other.type === "pages")
      .map((pages) => [pages.argument, undefined]),
  );
  /** @param {CardField} filter */
  function draw(filter) {
    if (filter.type === "tabs") return h(Tabs, { key: filter.argument, filter });
    const field = { ...fieldOfCard(filter), placeholder: filter.label };
    // The card lags behind the keys, so its value stands only until the user has given one.
    const value = view.arguments[filter.argument] ?? (!filter.choices && view.wasEmptied(filter.argument) ? "" : field.value);
    /** @param {Json} changed */
    const onChange = (changed) => view.show({ ...view.arguments, ...firstPage, [filter.argument]: changed });
    return h(Input, { key: filter.argument, field, value, onChange, naming: { "aria-label": filter.label } });
  }
  return h("div", { class: "filters" }, list(block.filters).map(draw));
}

/** @param {{ block: Block }} props */
export function Pages({ block }) {
  const view = useView();
  if (!block.offset && !block.more) return h(Fragment, null);
  /** @type {(label: string, offset: number, isThere: boolean) => Children} */
  const turn = (label, offset, isThere) =>
    h(
      "button",
      {
        type: "button",
        "aria-disabled": !isThere,
        onClick: (/** @type {MouseEvent} */ event) => {
          if (!isThere) return;
          view.show({ ...view.arguments, [block.argument]: offset });
          /** @type {HTMLElement} */ (event.currentTarget).closest(".card")?.scrollIntoView();
        },
      },
      label,
    );
  return h(
    "div",
    { class: "actions pages" },
    turn("Previous", Math.max(0, block.offset - block.size), block.offset > 0),
    h("span", { role: "status" }, `Page ${Math.ceil(block.offset / block.size) + 1}`),
    turn("Next", block.offset + block.size, block.more),
  );
}
