"use strict";
// Forms built from JSON Schemas, for tools, card actions and settings alike.

let fieldCount = 0;

function control(schema, required) {
  const choices = schema.enum ?? (schema.type === "boolean" ? [true, false] : null);
  const fallback = schema.default === undefined ? "" : String(typeof schema.default === "object" ? JSON.stringify(schema.default) : schema.default);
  if (choices) {
    const unset = el("option", { value: "" }, required ? "" : fallback ? `default (${fallback})` : "default");
    return el("select", {}, unset, choices.map((choice) => el("option", {}, String(choice))));
  }
  if (schema.writeOnly) return el("input", { type: "password", autocomplete: "off" });
  if (schema.type === "integer" || schema.type === "number") return el("input", { type: "number", step: "any", placeholder: fallback });
  if (schema.type === "string" && !required) return el("input", { placeholder: fallback });
  const shape = schema.properties && `JSON with ${Object.keys(schema.properties).join(", ")}`;
  return el("textarea", { rows: 2, placeholder: fallback || shape });
}

function parsed(text, schema) {
  if (schema.type === "string") return text;
  try {
    return JSON.parse(text);
  } catch {
    return text; // The server's validation then says what was expected.
  }
}

/** `submit` gets the filled fields, and the changed ones with null for those emptied. It may return a line to show. */
function schemaForm(schema, { only, values = {}, notes = {}, label, submit }) {
  const fields = Object.entries(schema.properties ?? {})
    .filter(([name]) => !only || only.includes(name))
    .map(([name, property]) => {
      const required = (schema.required ?? []).includes(name);
      const input = control(property, required);
      const value = values[name] ?? "";
      input.id = "field" + ++fieldCount;
      input.value = typeof value === "string" ? value : JSON.stringify(value);
      const hint = [property.description, notes[name]].filter(Boolean).join(" ");
      if (hint) input.setAttribute("aria-describedby", input.id + "hint");
      const row = el("div", { class: "field" }, el("label", { for: input.id }, name), input, hint ? el("small", { id: input.id + "hint" }, hint) : null);
      return { name, property, required, input, saved: input.value, row };
    });
  const outcome = el("span", { role: "status" });
  const collect = (chosen, empty) =>
    Object.fromEntries(chosen.map(({ name, property, input }) => [name, input.value === "" ? empty : parsed(input.value, property)]));
  const onsubmit = async (event) => {
    event.preventDefault();
    Object.assign(outcome, { textContent: "Working…", className: "" });
    try {
      const filled = collect(fields.filter((field) => field.input.value !== "" || field.required), "");
      outcome.textContent = (await submit(filled, collect(fields.filter((field) => field.input.value !== field.saved), null))) ?? "";
      fields.forEach((field) => (field.saved = field.input.value));
    } catch (failure) {
      Object.assign(outcome, { textContent: explain(failure), className: "error" });
    }
  };
  const form = el("form", { onsubmit }, fields.map((field) => field.row), el("div", { class: "actions" }, el("button", { class: "primary" }, label), outcome));
  form.addEventListener("keydown", submitOnEnter);
  return form;
}

function submitOnEnter(event) {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.tagName === "TEXTAREA") {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
}
