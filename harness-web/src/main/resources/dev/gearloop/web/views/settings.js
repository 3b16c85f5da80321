// A form for each section of the settings.
import { h } from "preact";
import { useState } from "preact/hooks";
import { fieldsOf, labelOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { readDraft } from "../state/drafts.js";
import { HOST, useSections } from "./sections.js";

const OUTRANKED = "A flag or a variable outranks this for now.";

/** @param {{ section: SettingsSection, form: ReturnType<ReturnType<typeof useSections>["formOf"]> }} props */
function Section({ section, form }) {
  const id = "settings:" + section.id;
  const [isOpen, setOpen] = useState(Boolean(readDraft(id) || section.error));
  const title = section.id === HOST ? "Models and chat" : labelOf(section.id);
  const fields = fieldsOf(section.schema, section.values).map((field) =>
    section.overridden.includes(field.name) ? { ...field, required: false, hint: `${OUTRANKED} ${field.hint ?? ""}` } : field,
  );
  return h(
    "details",
    {
      class: "card",
      "aria-label": title,
      open: isOpen,
      onToggle: (/** @type {Event} */ event) => setOpen(/** @type {HTMLDetailsElement} */ (event.currentTarget).open),
    },
    h(
      "summary",
      null,
      h("strong", null, title),
      h("small", { class: "one-line" }, fields.map((field) => field.label).join(" · ")),
    ),
    section.error && h("p", { class: "notice bad", role: "alert" }, section.error),
    isOpen && h(Form, { ...form, id, fields, label: "Save", onTest: section.testable ? form.onTest : undefined }),
  );
}

export function Settings() {
  const { sections, problem, formOf } = useSections();
  return h(
    "div",
    { class: "page" },
    h("h1", null, "Settings"),
    h("p", { class: "lead" }, "Changes go to config.json and apply at once. An empty field means the default."),
    problem && h("p", { class: "notice bad", role: "alert" }, problem),
    sections.map((section) => h(Section, { key: section.id, section, form: formOf(section) })),
  );
}
