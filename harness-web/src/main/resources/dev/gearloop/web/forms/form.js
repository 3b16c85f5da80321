// Every form of the page. It keeps what is typed, submits once, and does not overwrite what the user has not seen.
import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { same } from "../state/digest.js";
import { dropDraft, readDraft, useDraft, writeDraft } from "../state/drafts.js";
import { Refused } from "../state/server.js";
import { isSecondClick, useWork } from "./button.js";
import { FieldRow } from "./controls.js";
import { described, fieldNamedIn, finished, WITHHELD, withoutSecrets } from "./fields.js";

const CHANGED =
  "This was changed elsewhere after you began. Nothing of yours is saved yet: check the newer version, then save again.";

/**
 * @typedef {object} FormProps
 * @property {string} id the key of its draft
 * @property {Field[]} fields
 * @property {string} label of the button that submits it
 * @property {(entered: Entered[]) => Promise<string | void>} onSubmit may return a line to show
 * @property {(entered: Entered[]) => Promise<string>} [onTest]
 * @property {() => void} [onClose] for a form that was opened, and can be left
 * @property {(entered: Entered[]) => Children} [preview]
 * @property {boolean} [keeps] whether the text stays after it has been submitted
 * @property {string} [version] of the thing that it changes, as it is drawn
 * @property {() => Promise<string | undefined>} [latestVersion] reads and draws that thing again
 */

/** @type {(fields: Field[], values: Arguments) => { field: Field, held: Json, changed: boolean }[]} */
function visible(fields, values) {
  const all = fields.map((field) => {
    const held = Object.hasOwn(values, field.name) ? values[field.name] : field.value;
    return { field, held, changed: !same(held ?? "", field.value ?? "") };
  });
  return all.flatMap((each) => {
    const steering = all.find((other) => other.field.name === each.field.when?.argument);
    return steering && steering.held !== each.field.when?.value
      ? []
      : [{ ...each, changed: each.changed || Boolean(steering?.changed) }];
  });
}

/** @param {string} problem */
const withoutPath = (problem) =>
  problem.replace(/^(Bad settings: |Invalid \w+: )?(\$|[a-z-]+)(: |\.(?=\w))/, "").replace(/^Bad settings: /, "");

/** @param {FormProps} props */
export function Form({ id, fields, label, onSubmit, onTest, onClose, preview, keeps, version, latestVersion }) {
  const draft = useDraft(id);
  const { busy, problem, run, clear } = useWork();
  const [outcome, setOutcome] = useState("");
  const [wasWarned, setWarned] = useState(false);
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const shown = visible(fields, draft?.values ?? {});
  const isStale = wasWarned || Boolean(draft && draft.version !== version);
  const faulty = fieldNamedIn(
    problem,
    shown.map(({ field }) => field),
  );
  const entered = () => shown.map(({ field, held, changed }) => ({ field, value: finished(field, held), changed }));

  useLayoutEffect(() => {
    const control = /** @type {HTMLElement | null | undefined} */ (form.current?.querySelector('[aria-invalid="true"]'));
    control?.focus({ preventScroll: true });
    form.current?.querySelector(".problem")?.scrollIntoView({ block: "center" });
  }, [problem]);

  useLayoutEffect(() => void (wasWarned && form.current?.scrollIntoView({ block: "nearest" })), [wasWarned]);

  /** @param {Partial<Draft>} changes */
  function save(changes) {
    const next = { values: {}, version, ...readDraft(id), ...changes };
    writeDraft(id, next, { ...next, values: withoutSecrets({ name: "", label: "", type: "group", fields }, next.values) });
  }

  /** @type {(field: Field) => (value: Json) => void} */
  const change = (field) => (value) => {
    // The choice that shows this field is kept with it, so that a change elsewhere cannot hide what was typed.
    const steering = field.when && { [field.when.argument]: field.when.value };
    save({ values: { ...readDraft(id)?.values, ...steering, [field.name]: value } });
    setOutcome("");
    clear();
  };

  async function submit() {
    setOutcome("");
    const sent = readDraft(id);
    const missing = entered().find(({ field, value }) => field.required && value === undefined);
    if (missing) throw new Refused(`${missing.field.name.split(".")[0]}: fill in "${missing.field.label}"`);
    const withheld = entered().find(({ value }) => JSON.stringify(value)?.includes(WITHHELD));
    if (withheld) throw new Refused(`${withheld.field.name}: a secret in it was not kept over the reload. Type it again`);
    const latest = latestVersion ? await latestVersion() : version;
    if (sent && (latest !== sent.version || version !== sent.version)) {
      save({ version: latest });
      return setWarned(true);
    }
    setOutcome((await onSubmit(entered())) ?? "");
    setWarned(false);
    if (keeps) return;
    // What was typed while the request ran has not been sent.
    if (readDraft(id) !== sent) return void (readDraft(id) && save({ version: latestVersion ? await latestVersion() : version }));
    dropDraft(id);
    onClose?.();
  }

  function cancel() {
    dropDraft(id);
    onClose?.();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (isEnter && event.repeat) event.preventDefault();
    else if (isEnter && target.tagName === "TEXTAREA" && (event.ctrlKey || event.metaKey || fields[0].type === "lines")) {
      event.preventDefault();
      run(submit);
    } else if (event.key === "Escape" && onClose && !shown.some(({ changed }) => changed)) cancel();
  }

  /** @type {(field: Field, changed: boolean) => string | undefined} */
  const newer = (field, changed) => (isStale && changed ? "It is now: " + described(field, field.value) : undefined);

  return h(
    "form",
    { ref: form, noValidate: true, onKeyDown, onSubmit: (/** @type {Event} */ event) => (event.preventDefault(), run(submit)) },
    isStale && h("p", { class: "notice warning", role: "alert" }, CHANGED),
    shown.map(({ field, held, changed }) =>
      h(FieldRow, {
        key: field.name,
        field,
        value: held,
        onChange: change(field),
        remark: newer(field, changed),
        problem: field === faulty ? problemAt(field, problem) : undefined,
      }),
    ),
    preview?.(entered()),
    problem && !faulty && h("p", { class: "problem plain", role: "alert" }, withoutPath(problem)),
    h(
      "div",
      { class: "actions" },
      h(
        "button",
        {
          class: "primary",
          "aria-busy": busy,
          onClick: (/** @type {MouseEvent} */ event) => isSecondClick(event) && event.preventDefault(),
        },
        label,
      ),
      onTest &&
        h(
          "button",
          {
            type: "button",
            "aria-busy": busy,
            onClick: () =>
              run(async () => (setOutcome("Testing…"), setOutcome(await onTest(entered()).finally(() => setOutcome(""))))),
          },
          "Test",
        ),
      onClose
        ? h("button", { type: "button", class: "quiet", onClick: cancel }, "Cancel")
        : !keeps &&
            shown.some(({ changed }) => changed) &&
            h("button", { type: "button", class: "quiet", onClick: cancel }, "Discard"),
      h("span", { role: "status", class: "plain" }, outcome),
    ),
  );
}

/**
 * Words a problem for the field under which it stands.
 * @type {(field: Field, problem: string) => string}
 */
function problemAt(field, problem) {
  const name = field.name.split(".")[0];
  const text = problem.startsWith(name + ": ") ? problem : withoutPath(problem);
  const rest = text.startsWith(name + ": ")
    ? text.slice(name.length + 2)
    : text.startsWith(name)
      ? field.label + text.slice(name.length)
      : text;
  return rest.charAt(0).toUpperCase() + rest.slice(1);
}
