// Leads a new user through choosing a model.
import { h } from "preact";
import { fieldsOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { HOST, useSections } from "./sections.js";

const PROVIDERS = new Map([
  ["", "Another OpenAI-compatible server"],
  ["anthropic", "Anthropic"],
  ["gemini", "Google Gemini"],
  ["openai", "OpenAI"],
  ["openai-chat", "OpenAI, through Chat Completions"],
  ["deepseek", "DeepSeek"],
  ["mistral", "Mistral"],
  ["openrouter", "OpenRouter"],
  ["ollama", "Ollama, on this machine"],
]);

/** @type {Record<string, Partial<Field>>} */
const STEPS = {
  provider: { label: "Who serves it", hint: undefined },
  model: { label: "Model", required: true, hint: "Its name, as the provider spells it." },
  apiKey: { label: "API key", hint: "Leave it empty if the provider's usual variable holds it, or if none is needed." },
  baseUrl: { label: "Address", hint: "Only for another server, such as http://localhost:1234/v1." },
};

export function ModelSetup() {
  const { sections, problem, formOf } = useSections();
  const section = sections.find(({ id }) => id === HOST);
  if (!section) return problem && h("p", { class: "notice bad", role: "alert" }, problem);
  const { onTest, onSubmit, ...form } = formOf(section);
  const all = fieldsOf(section.schema, section.values);
  const fields = Object.entries(STEPS).flatMap(([name, step]) =>
    all
      .filter((field) => field.name === name)
      .map((field) => ({
        ...field,
        ...step,
        choices: field.choices?.map(({ value, label }) => ({ value, label: PROVIDERS.get(value) ?? label })),
      })),
  );
  return h(
    "section",
    { class: "card setup", "aria-label": "Choose a model" },
    h("h2", null, "Choose a model"),
    h("p", null, "The chat needs one. It is asked one short question, and saved if it answers. The other views work without it."),
    h(Form, {
      ...form,
      id: "setup",
      fields,
      label: "Test and save",
      onSubmit: async (entered) => (await onTest(entered), onSubmit(entered)),
    }),
  );
}
