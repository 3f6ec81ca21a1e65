// One rule as a form. It saves itself a moment after each change.

import { button, fill, h } from "../dom.js";
import { errorText } from "../parts.js";
import { Refusal, change, remembered, state } from "../server.js";
import { t } from "../wording.js";

const MILLISECONDS_OF_QUIET = 250;
const USUAL = ["caption", "not_caption", "contains", "not_contains"];
const RARE = [
  ...["statement", "entity", "standard"],
  ...["section", "not_section", "title", "headers", "signs", "min_signs", "min_cells", "min_numeric"],
];
const COUNT = { min: 0, max: 999999999 };
const NUMBERS = { min_signs: COUNT, min_cells: COUNT, min_numeric: { min: 0, max: 1, step: "any" } };

/** What was typed and is not in the rule: a refused value, or the conditions for the other kind. By rule name. */
const drafts = remembered("drafts");

/** `save()` resolves to whether the rule on the screen is the rule that the server has. */
export function ruleForm(values, onSaved, onDelete) {
  let savedName = values?.name[0] ?? null;
  let known = values;
  let isSaved = true;
  let queue = Promise.resolve(true);
  let timer;
  const draftKey = () => JSON.stringify([state.rulebook?.origin ?? "", savedName]);

  const field = (key, control) => {
    control.name = key;
    control.value = values?.[key]?.map((text) => text.replace(/\s*\n\s*/g, " ")).join("\n") ?? control.value;
    return h(`label.field.${key}`, h("b", t(`key.${key}`)), control);
  };
  const condition = (key) => {
    const placeholder = t(`key.${key}.example`);
    if (key in NUMBERS) return field(key, h("input", { type: "number", placeholder, ...NUMBERS[key] }));
    return field(key, h("textarea", { placeholder, spellcheck: "false", rows: rowsFor(values?.[key] ?? []) }));
  };
  const select = (key, options) =>
    h(
      "select",
      options.map((value) => h("option", { value }, t(`${key}.${value}`))),
    );

  const kind = select("kind", ["tables", "pages"]);
  kind.name = "kind";
  kind.value = values?.page_text ? "pages" : "tables";
  const rare = h("details", { open: RARE.some((key) => values?.[key]) }, h("summary", t("rule.more")));
  rare.append(h(".fields", RARE.map(condition)));
  const forTables = h("fieldset", h(".fields", USUAL.map(condition)), rare);
  const forPages = h("fieldset", condition("page_text"));
  const remark = h(".grow", { role: "status" });
  const form = h(
    "form",
    { onsubmit: (event) => event.preventDefault(), oninput: changed },
    h(
      ".body",
      h(
        ".fields.three",
        field("name", h("input", { placeholder: t("key.name.example") })),
        h("label.field", h("b", t("kind")), kind),
        field("take", select("take", ["all", "first", "one"])),
      ),
      h("p.quiet", t("rule.hint")),
      forTables,
      forPages,
      field("note", h("input")),
    ),
    h(".foot.row", remark, button(t("rule.delete"), onDelete, { kind: "bare.danger" })),
  );

  function showKind() {
    forTables.hidden = forTables.disabled = kind.value === "pages";
    forPages.hidden = forPages.disabled = kind.value === "tables";
  }

  function showPlainTexts() {
    const rule = state.rulebook?.rules.find((other) => other.values.name[0] === savedName);
    const plain = rule?.plain.length > 0 && t("rule.plain", rule.plain.join("”, “"));
    fill(remark, h("span.quiet", plain || t("rule.automatic")));
  }

  function keepDraft() {
    const typed = [...form.querySelectorAll("[name]")].map(({ name, value }) => [name, value]);
    drafts.set(draftKey(), { known, typed, isSaved });
  }

  /** Only over the rule that it was typed into. */
  function restoreDraft() {
    const draft = drafts.get(draftKey());
    if (!draft || JSON.stringify(draft.known) !== JSON.stringify(known)) return;
    for (const [name, value] of draft.typed) form.elements[name].value = value;
    rare.open = RARE.some((key) => form.elements[key].value);
    if (!draft.isSaved) changed();
  }

  function changed() {
    isSaved = false;
    showKind();
    keepDraft();
    clearTimeout(timer);
    timer = setTimeout(form.save, MILLISECONDS_OF_QUIET);
  }

  async function send() {
    if (isSaved) return true;
    const { kind: _, ...fields } = Object.fromEntries(new FormData(form));
    try {
      const invalid = form.querySelector("input:invalid");
      if (invalid) throw new Refusal({ reason: invalid.name });
      if (![...USUAL, ...RARE, "page_text"].some((key) => fields[key]?.trim()))
        throw new Refusal({ reason: "no condition" });
      isSaved = true;
      const { saved, rulebook } = await change("rules/save", { instead_of: savedName, fields, was: known });
      drafts.set(draftKey(), undefined);
      savedName = saved;
      known = rulebook.rules.find((rule) => rule.values.name[0] === saved).values;
      keepDraft();
    } catch (error) {
      isSaved = false;
      fill(remark, h("span.complaint", errorText(error)));
      return false;
    }
    showPlainTexts();
    onSaved(savedName);
    return true;
  }

  // One after another, since each save names the rule as the last one left it.
  form.save = () => {
    clearTimeout(timer);
    return (queue = queue.then(send));
  };
  form.discard = () => drafts.set(draftKey(), undefined);
  restoreDraft();
  showKind();
  showPlainTexts();
  return form;
}

/** For browsers that do not size a field by its content. */
function rowsFor(lines) {
  return Math.min(
    6,
    1 +
      Math.max(
        1,
        lines.reduce((sum, line) => sum + Math.ceil(line.length / 30), 0),
      ),
  );
}
