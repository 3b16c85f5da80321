// Describes fields, from a JSON Schema or a card, and turns what was entered into JSON.
import { Refused } from "../state/server.js";

const ABBREVIATIONS = /\b(api|url|ssh|mcp|id|json|http)\b/g;
const WORDS = new Map([
  ["max", "maximum"],
  ["ms", "(milliseconds)"],
  ["chars", "characters"],
  ["env", "environment"],
  ["cwd", "working folder"],
  ["args", "arguments"],
]);

/**
 * Spells a key such as maxHistoryChars for people.
 * @param {string} key
 */
export function labelOf(key) {
  const words = key
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_-]+/);
  const label = words
    .map((word) => WORDS.get(word) ?? word)
    .join(" ")
    .replace(ABBREVIATIONS, (word) => word.toUpperCase());
  return label.charAt(0).toUpperCase() + label.slice(1);
}

/** @param {Json} value */
export const isEmpty = (value) => value === undefined || value === null || value === "";

/**
 * Merges the parts of an allOf, and takes "this or null" for "this".
 * @type {(schema: Schema | undefined) => Schema}
 */
function flat(schema) {
  const options = (schema?.anyOf ?? schema?.oneOf ?? []).filter((option) => option.type !== "null");
  return Object.assign({}, ...(schema?.allOf ?? []), options.length === 1 && options[0], schema);
}

/** @param {Schema | undefined} schema */
const typeOf = (schema) => [flat(schema).type].flat().find((type) => type !== "null");

/** @type {(schema: Schema, values?: Arguments) => Field[]} */
export const fieldsOf = (schema, values = {}) =>
  Object.entries(schema.properties ?? {}).map(([name, property]) => ({
    ...fieldOf(name, property, schema.required?.includes(name)),
    value: values[name],
  }));

/** @type {(name: string, schema: Schema, required?: boolean) => Field} */
function fieldOf(name, given, required) {
  const schema = flat(given);
  const fallback = schema.default;
  const placeholder = isEmpty(fallback) || typeof fallback === "object" ? undefined : String(fallback);
  const field = { name, label: schema.title ?? labelOf(name), hint: schema.description, required, fallback, placeholder };
  const unset = { value: "", label: required ? "Choose…" : placeholder ? `Default (${placeholder})` : "Not set" };
  const type = typeOf(schema);
  if (schema.enum)
    return { ...field, type: "choice", choices: [unset, ...schema.enum.map((value) => ({ value, label: String(value) }))] };
  if (schema.writeOnly) return { ...field, type: "secret" };
  if (type === "boolean" && (required || fallback !== undefined))
    return { ...field, type: "checkbox", fallback: fallback ?? false };
  if (type === "boolean")
    return { ...field, type: "choice", choices: [unset, { value: true, label: "Yes" }, { value: false, label: "No" }] };
  if (type === "integer" || type === "number") return { ...field, type: "number" };
  if (type === "string") return { ...field, type: required && /text|prompt|value|note|content/.test(name) ? "lines" : "text" };
  if (type === "array") return { ...field, type: "list", item: fieldOf(name, schema.items ?? {}, false) };
  if (schema.properties) return { ...field, type: "group", fields: fieldsOf(schema) };
  if (typeof schema.additionalProperties === "object")
    return { ...field, type: "map", item: fieldOf("value", schema.additionalProperties, false) };
  return { ...field, type: "any" };
}

/** @param {CardField} field */
export function fieldOfCard({ argument, optional, value, ...rest }) {
  const start = { zone: Intl.DateTimeFormat().resolvedOptions().timeZone, choice: rest.choices?.[0]?.value }[rest.type];
  return /** @type {Field} */ ({ ...rest, name: argument, required: !optional, value: value ?? start });
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text; // The server's validation then says what was expected.
  }
}

/**
 * Converts text to the type that a schema wants.
 * @type {(value: Json, schema: Schema | undefined) => Json}
 */
export function typed(value, schema) {
  if (Array.isArray(value)) return value.map((element) => typed(element, schema?.items));
  return typeof value === "string" && (typeOf(schema) ?? "string") !== "string" ? parsed(value) : value;
}

/** @type {(pairs: [string, Json][], field: Field) => Arguments} */
function mapOf(pairs, field) {
  const filled = pairs
    .map(([key, value]) => [key.trim(), field.item && finished(field.item, value)])
    .filter(([key, value]) => key || value !== undefined);
  const keys = filled.map(([key]) => key);
  if (keys.includes("") || new Set(keys).size < keys.length) throw new Refused(`${field.name}: each row needs a name of its own`);
  return Object.fromEntries(filled.map(([key, value]) => [key, value ?? ""]));
}

/**
 * Returns the JSON for what a control holds, or undefined if that is nothing. A map that is being edited is a list of pairs.
 * @type {(field: Field, value: Json) => Json}
 */
export function finished(field, value) {
  if (isEmpty(value)) return field.type === "checkbox" && field.required ? false : undefined;
  const { item, fields } = field;
  if (field.type === "number" && typeof value === "string")
    return value.trim() && !Number.isNaN(Number(value)) ? Number(value) : value;
  if (field.type === "any" && typeof value === "string") return /^\s*[[{]/.test(value) ? parsed(value) : value;
  if (field.type === "choices") return value.length ? value : undefined;
  if (field.type === "map") return Array.isArray(value) ? mapOf(value, field) : value;
  if (item && Array.isArray(value))
    return value.map((element) => finished(item, element)).filter((element) => element !== undefined);
  if (!fields || typeof value !== "object") return value;
  const group = { ...value, ...Object.fromEntries(fields.map((each) => [each.name, finished(each, value[each.name])])) };
  return Object.values(group).some((each) => each !== undefined) ? group : undefined;
}

/**
 * Puts a field's value into words.
 * @type {(field: Field | undefined, value: Json) => string}
 */
export function described(field, value) {
  if (isEmpty(value) || value.length === 0) return "(empty)";
  if (typeof value !== "object") return field?.choices?.find((choice) => choice.value === value)?.label ?? String(value);
  if (Array.isArray(value)) return value.map((each) => described(field?.item ?? field, each)).join("; ");
  return Object.entries(value)
    .map(([name, each]) => `${field?.type === "map" ? name : labelOf(name)} = ${described(field?.item, each)}`)
    .join(", ");
}

/** Stands in a stored draft for a secret, which must then be typed again. */
export const WITHHELD = "(type it again)";

/**
 * Returns what a control holds, fit for the browser's storage.
 * @type {(field: Field | undefined, value: Json) => Json}
 */
export function withoutSecrets(field, value) {
  if (field?.type === "secret") return isEmpty(value) || value === "********" ? value : WITHHELD;
  if (field?.type === "text" && typeof value === "string")
    return value.replace(/^(https?:\/\/)(?!\*+@)[^/]*@/i, `$1${WITHHELD}@`);
  if (!field || typeof value !== "object" || !value) return value;
  if (field.type === "map")
    return (Array.isArray(value) ? value : Object.entries(value)).map(([key, each]) => [key, withoutSecrets(field.item, each)]);
  if (Array.isArray(value)) return value.map((each) => withoutSecrets(field.item, each));
  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [
      name,
      withoutSecrets(
        field.fields?.find((inner) => inner.name === name),
        each,
      ),
    ]),
  );
}

/**
 * Returns a tool's arguments. A field for which it has none only steers the form.
 * @type {(entered: Entered[], schema: Schema) => Arguments}
 */
export function argumentsOf(entered, schema) {
  /** @type {Arguments} */
  const args = {};
  for (const { field, value = field.whenEmpty } of entered) {
    const path = schema.properties?.[field.name] ? [field.name] : field.name.split(".");
    if (value === undefined || !schema.properties?.[path[0]]) continue;
    const owner = path.slice(0, -1).reduce((object, step) => (object[step] ??= {}), args);
    owner[path[path.length - 1]] = typed(
      value,
      path.reduce((/** @type {Schema | undefined} */ outer, step) => outer?.properties?.[step], schema),
    );
  }
  return args;
}

/**
 * Returns the field that an error names first.
 * @type {(problem: string, fields: Field[]) => Field | undefined}
 */
export function fieldNamedIn(problem, fields) {
  const words = problem.split(/[^\w]+/);
  return words.map((word) => fields.find((field) => field.name.split(".")[0] === word)).find(Boolean);
}
