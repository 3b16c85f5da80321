// A card's buttons, and the forms that they open.
import { createContext, Fragment, h } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, isSecondClick } from "../forms/button.js";
import { argumentsOf, fieldOfCard, fieldsOf } from "../forms/fields.js";
import { Form } from "../forms/form.js";
import { useTools } from "../state/context.js";
import { useDraftKeys, writeDraft } from "../state/drafts.js";
import { explain } from "../state/server.js";
import { Figures } from "./figures.js";
import { cardOf, draftKey, list, subjectsOf, versionIn, versionOf } from "./subjects.js";

const CHANGED = "That was changed elsewhere, so nothing was done. This is how it is now.";
const PREVIEW_PAUSE_MILLIS = 150;

export const InView = createContext(/** @type {ViewHandle | null} */ (null));

export const useView = () => /** @type {ViewHandle} */ (useContext(InView));

/** @param {Action} action */
const hasForm = (action) => list(action.ask).length + list(action.fields).length > 0;

/** @type {(view: ViewHandle, subject: Subject, action: Action) => Promise<string | undefined>} */
const latestVersion = async (view, subject, action) => versionIn(subjectsOf(await view.refresh(), view.isPanel), subject, action);

/** @param {{ call: Call }} props */
function Preview({ call }) {
  const tools = useTools();
  const [shown, setShown] = useState(/** @type {{ result?: Result, problem?: string }} */ ({}));
  useEffect(() => {
    let isCurrent = true;
    const load = () =>
      tools
        .call(call)
        .then(
          (result) => ({ result }),
          (failure) => ({ problem: explain(failure) }),
        )
        .then((next) => isCurrent && setShown(next));
    const timer = setTimeout(load, PREVIEW_PAUSE_MILLIS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(call)]);
  const blocks = cardOf(shown.result)?.blocks ?? [{ type: "text", text: shown.problem ?? shown.result?.text }];
  return h(
    "div",
    { class: "preview" + (shown.problem ? " warning" : ""), role: "status" },
    list(blocks).map((block) => (block.figures ? h(Figures, { block }) : h("p", { class: "plain" }, block.text))),
  );
}

/** @param {{ subject: Subject, action: Action, onClose: () => void }} props */
function ActionForm({ subject, action, onClose }) {
  const [view, tools] = [useView(), useTools()];
  const schema = tools.tool(action.tool)?.inputSchema ?? {};
  const previewTool = tools.tool(action.preview ?? "");
  const fields = [
    ...fieldsOf(schema).filter((field) => list(action.ask).includes(field.name)),
    ...list(action.fields).map(fieldOfCard),
  ];
  const [agreed, setAgreed] = useState(!action.confirm);

  /** @param {Entered[]} entered */
  async function onSubmit(entered) {
    /** @param {Entered} each */
    const argument = (each) => each.field.name.split(".")[0];
    const sent = action.editing
      ? entered.filter((each) => entered.some((other) => other.changed && argument(other) === argument(each)))
      : entered;
    if (!agreed) throw new Error("Tick the box to confirm.");
    if (sent.length) await view.run({ tool: action.tool, arguments: { ...action.arguments, ...argumentsOf(sent, schema) } });
  }

  /** @param {Entered[]} entered */
  function preview(entered) {
    const properties = previewTool?.inputSchema.properties ?? {};
    const isFilled = entered.every(
      ({ field, value }) => value !== undefined || !field.required || !(field.name.split(".")[0] in properties),
    );
    return (
      previewTool?.readOnly &&
      isFilled &&
      h(Preview, { call: { tool: previewTool.name, arguments: argumentsOf(entered, previewTool.inputSchema) } })
    );
  }

  return h(
    "div",
    { class: "editor", role: "group", "aria-label": action.label },
    action.confirm &&
      h(
        "label",
        null,
        h("input", { type: "checkbox", checked: agreed, onChange: () => setAgreed(!agreed) }),
        " ",
        action.confirm,
      ),
    h(Form, {
      id: draftKey(view.scope, subject, action),
      fields: tools.tool(action.tool)?.readOnly
        ? fields.map((field) => ({ ...field, required: false, whenEmpty: field.required ? "" : field.whenEmpty }))
        : fields,
      label: action.editing ? "Save" : action.label,
      version: versionOf(subject, action),
      latestVersion: () => latestVersion(view, subject, action),
      preview,
      onSubmit,
      onClose,
    }),
  );
}

/** @param {{ subject: Subject, small?: boolean }} props */
export function Actions({ subject, small }) {
  const [view, tools] = [useView(), useTools()];
  const open = useDraftKeys(`${view.scope}|${subject.key}|`);
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [focus, setFocus] = useState(/** @type {{ selector: string } | null} */ (null));
  /** @param {Action} action */
  const isOpen = (action) => hasForm(action) && open.includes(draftKey(view.scope, subject, action));

  useLayoutEffect(() => {
    const target = /** @type {HTMLElement | null | undefined} */ (focus && element.current?.querySelector(focus.selector));
    target?.focus();
    if (target instanceof HTMLTextAreaElement) target.setSelectionRange(target.value.length, target.value.length);
  }, [focus]);

  /** @param {Action} action */
  async function perform(action) {
    const needsCheck = !tools.tool(action.tool)?.readOnly;
    if (needsCheck && (await latestVersion(view, subject, action)) !== versionOf(subject, action)) view.warn(CHANGED);
    else await view.run(action);
  }

  /** @type {(action: Action, index: number) => Children} */
  function draw(action, index) {
    const label = String(action.label);
    const href = hasForm(action) ? undefined : view.addressOf(action);
    if (href) return h("a", { key: index, href, class: "button" }, label);
    if (!hasForm(action)) return h(Button, { key: index, label, confirm: action.confirm, work: () => perform(action) });
    /** @param {MouseEvent} event */
    const onClick = (event) => {
      if (isSecondClick(event)) return;
      if (!isOpen(action))
        writeDraft(draftKey(view.scope, subject, action), {
          values: {},
          version: versionOf(subject, action),
          opens: subject.opens,
        });
      setFocus({ selector: `.editor[aria-label="${CSS.escape(label)}"] :is(input, textarea, select)` });
    };
    return h("button", { key: index, type: "button", "data-index": index, "aria-expanded": isOpen(action), onClick }, label);
  }

  if (!subject.actions.length) return h(Fragment, null);
  return h(
    "div",
    { ref: element, class: "with-forms" },
    h("div", { class: "actions" + (small ? " small" : "") }, subject.actions.map(draw)),
    subject.actions.map(
      (action, index) =>
        isOpen(action) &&
        h(ActionForm, { key: action.label, subject, action, onClose: () => setFocus({ selector: `[data-index="${index}"]` }) }),
    ),
  );
}
