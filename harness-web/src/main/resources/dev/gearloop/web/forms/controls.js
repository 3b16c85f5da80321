// A control for each type of field.
import { Fragment, h } from "preact";
import { useId } from "preact/hooks";

/** @typedef {{ field: Field, value: Json, onChange: (value: Json) => void }} ControlProps */
/** @typedef {{ id?: string, "aria-label"?: string, "aria-describedby"?: string, "aria-invalid"?: boolean, "aria-required"?: boolean }} Naming */

const INPUT_TYPES = new Map([
  ["secret", "password"],
  ["date", "date"],
  ["time", "time"],
  ["search", "search"],
]);
const GROUPS = ["choices", "list", "group", "map"];

/** @param {Json} value */
const textOf = (value) => (typeof value === "object" && value ? JSON.stringify(value) : String(value ?? ""));

/** @param {ControlProps & { naming: Naming }} props */
export function Input({ field, value, onChange, naming }) {
  const zones = useId();
  /** @param {Event} event */
  const onInput = (event) => onChange(/** @type {HTMLInputElement} */ (event.currentTarget).value);
  const choices = field.choices ?? [];
  switch (field.type) {
    case "checkbox":
      return h("input", {
        ...naming,
        type: "checkbox",
        checked: String(value ?? field.fallback) === "true",
        onChange: (/** @type {Event} */ event) => onChange(/** @type {HTMLInputElement} */ (event.currentTarget).checked),
      });
    case "choice": {
      // A value from a file or an address may be none of the choices, and must not be shown as one.
      const all = choices.some((choice) => String(choice.value) === textOf(value))
        ? choices
        : [...choices, { value, label: textOf(value) }];
      return h(
        "select",
        {
          ...naming,
          value: textOf(value),
          onChange: (/** @type {Event} */ event) =>
            onChange(all[/** @type {HTMLSelectElement} */ (event.currentTarget).selectedIndex].value),
        },
        all.map((choice) => h("option", { value: textOf(choice.value) }, choice.label)),
      );
    }
    case "lines":
      return h("textarea", { ...naming, rows: 2, value: textOf(value), placeholder: field.placeholder, onInput });
    case "zone":
      return h(
        Fragment,
        null,
        h("input", { ...naming, list: zones, value: textOf(value), onInput }),
        h(
          "datalist",
          { id: zones },
          Intl.supportedValuesOf("timeZone").map((zone) => h("option", { value: zone })),
        ),
      );
    default:
      return h("input", {
        ...naming,
        type: INPUT_TYPES.get(field.type) ?? "text",
        inputMode: field.type === "number" ? "decimal" : undefined,
        autocomplete: field.type === "secret" ? "new-password" : "off",
        value: textOf(value),
        placeholder: field.placeholder,
        onInput,
      });
  }
}

/** @param {ControlProps} props */
function Choices({ field, value, onChange }) {
  const chosen = new Set(value ?? []);
  const all = field.choices ?? [];
  /** @param {Json} toggled */
  const toggle = (toggled) =>
    onChange(all.map((choice) => choice.value).filter((each) => chosen.has(each) !== (each === toggled)));
  return h(
    "div",
    { class: "choices" },
    all.map((choice) =>
      h(
        "label",
        null,
        h("input", { type: "checkbox", checked: chosen.has(choice.value), onChange: () => toggle(choice.value) }),
        choice.label,
      ),
    ),
  );
}

/** @param {ControlProps} props */
function Group({ field, value, onChange }) {
  return h(
    "div",
    { class: "group" },
    field.fields?.map((inner) =>
      h(FieldRow, {
        field: inner,
        value: value?.[inner.name],
        onChange: (changed) => onChange({ ...value, [inner.name]: changed }),
      }),
    ),
  );
}

/**
 * The rows of a list, or of a map, where each also has a name.
 * @param {ControlProps} props
 */
function Rows({ field, value, onChange }) {
  const isMap = field.type === "map";
  const item = /** @type {Field} */ (field.item);
  const given = value ?? field.fallback ?? [];
  /** @type {Json[]} */
  const rows = Array.isArray(given)
    ? given
    : isMap && typeof given === "object"
      ? Object.entries(given)
      : [isMap ? ["", given] : given];
  /** @type {(row: Json, index: number) => Children} */
  const draw = (row, index) => {
    const label = `${field.label} ${index + 1}`;
    /** @param {Json} changed */
    const replace = (changed) => onChange(rows.with(index, changed));
    const inner = {
      field: item,
      value: isMap ? row[1] : row,
      onChange: (/** @type {Json} */ changed) => replace(isMap ? [row[0], changed] : changed),
    };
    return h(
      "div",
      { class: "row", role: "group", "aria-label": label },
      isMap &&
        h(Input, {
          field: { name: "", label, type: "text", placeholder: "Name" },
          value: row[0],
          onChange: (key) => replace([key, row[1]]),
          naming: { "aria-label": "Name" },
        }),
      GROUPS.includes(item.type) ? h(Compound, inner) : h(Input, { ...inner, naming: { "aria-label": isMap ? "Value" : label } }),
      h(
        "button",
        {
          type: "button",
          class: "quiet",
          "aria-label": "Remove " + label,
          onClick: (/** @type {MouseEvent} */ event) => event.detail > 1 || onChange(rows.toSpliced(index, 1)),
        },
        "Remove",
      ),
    );
  };
  return h(
    "div",
    { class: "rows" },
    rows.map(draw),
    h(
      "button",
      { type: "button", "aria-label": "Add to " + field.label, onClick: () => onChange([...rows, isMap ? ["", null] : null]) },
      "Add",
    ),
  );
}

/** @type {(props: ControlProps) => Children} */
const Compound = (props) => h(props.field.type === "choices" ? Choices : props.field.type === "group" ? Group : Rows, props);

/**
 * A field with its label, its hint, and what is wrong with it.
 * @type {(props: ControlProps & { problem?: string, remark?: string }) => Children}
 */
export function FieldRow({ problem, remark, ...control }) {
  const id = useId();
  const { field } = control;
  const notes = h(
    "div",
    { id: id + "-notes", class: "notes" },
    problem && h("p", { class: "problem plain", role: "alert" }, problem),
    remark && h("p", { class: "remark plain" }, remark),
    field.hint && h("small", null, field.hint),
  );
  if (GROUPS.includes(field.type)) {
    return h(
      "div",
      { class: "field", role: "group", "aria-labelledby": id, "aria-describedby": id + "-notes" },
      h("span", { id, class: "label" }, field.label),
      h(Compound, control),
      notes,
    );
  }
  const naming = { id, "aria-describedby": id + "-notes", "aria-invalid": Boolean(problem), "aria-required": field.required };
  return h(
    "div",
    { class: "field " + field.type },
    h("label", { for: id, class: "label" }, field.label),
    h(Input, { ...control, naming }),
    notes,
  );
}
