// One figure of the dataset beside its page, to be confirmed or corrected. With `queue`, the next doubted one follows.

import { button, fill, h, whenPlaced } from "../dom.js";
import { callout, errorText, fileLabel, notifyBriefly } from "../parts.js";
import { pagesPane } from "../review/pages.js";
import { change, get, go, link, state } from "../server.js";
import { dotted, pagesText, t } from "../wording.js";
import { amount, standingBadge, whose } from "./marks.js";

export function figureScreen({ file, variable, queue }) {
  const screen = h(".screen.full.figure");
  const named = { file, variable };
  const turn = async (back) => {
    const next = await get("doubt", { ...named, back });
    if (!next) notifyBriefly("queue", h("p", t("figure.done")));
    go("dataset", next ? { ...next, queue: 1 } : {});
  };
  const judge = async (action, text) => {
    await change("figure", { action, text }, named);
    // A corrected cell may leave a doubt of another kind, which is then the next to look at.
    const stays = action === "undo" || (action === "cell" && (await get("figure", named)).standing === "doubted");
    return queue && !stays ? turn(false) : show();
  };
  const show = async () => {
    const figure = await get("figure", named);
    const form = verdictForm(figure, judge, queue && turn);
    const pane = h(".card.pane.reading", heading(figure, named, queue), h(".body.stack", evidence(figure, file)), form);
    fill(screen, pane, printedPane(figure));
    form.querySelector("input").focus();
    form.querySelector("input").select();
  };
  show();
  return screen;
}

function heading({ label, identity, standing }, { file, variable }, queue) {
  const left = queue && h("span.quiet", t("figure.left", state.results.standings.doubted ?? 0));
  return h(
    ".head",
    h(".row.apart", h("a", { href: link("dataset") }, t("figure.back")), left),
    h(".row", h("h2.clipped", label), h("small.grow", variable), standingBadge(standing)),
    h("p.row.quiet", h("span.whole", whose(identity)), fileLabel(file)),
  );
}

function evidence(figure, file) {
  const { standing, value, doubts = [], item, text, unit, formula, page, sums = [], table } = figure;
  const href = link("review", { list: "file", file, focus: file, focus_id: table });
  const tables = h("p", h("a", { href }, t(table ? "figure.table" : "miss.browse")));
  if (standing === "missing") return [h("p", t("standing.missing.hint")), tables];
  return [
    h("p.value", amount(value) || "—", " ", h("small", figure.base_unit)),
    doubts.map((doubt) => callout("doubted", doubt)),
    text && h("p", h("small", dotted(t("figure.printed"), page && pagesText([page]), unit)), h("br"), item, " ", h("b", text)),
    formula && h("p.quiet", formula),
    sums.map(sumTable),
    !sums.length && !doubts.length && !formula && h("p.quiet", t(`standing.${standing}.hint`)),
    tables,
  ];
}

function sumTable({ terms, difference }) {
  const rows = terms.map(({ item, text, sign, is_own: isOwn }) =>
    h(isOwn ? "tr.own" : "tr", h("td", ["−", "=", "+"][sign + 1]), h("td", item !== text && item), h("td", text)),
  );
  const gap = difference?.toLocaleString("en", { maximumFractionDigits: 2 });
  const verdict = gap ? h("caption.complaint", t("figure.fails", gap)) : h("caption", t("figure.holds"));
  return h("table.sum", verdict, h("tbody", rows));
}

/** Enter confirms what stands in the field, or corrects it if it was changed. */
function verdictForm({ standing, value = "", cell, is_whole: isWhole, has_correction: canUndo }, judge, turn) {
  const read = { cell: cell?.text, value };
  const kinds = isWhole ? ["cell", "value"] : ["value"];
  const kind = h("select", { "aria-label": t("figure.kind") }, kinds.map((one) => h("option", { value: one }, t(`figure.${one}`))));
  const input = h("input.grow", { value: read[kinds[0]], "aria-label": t("figure.right"), spellcheck: "false" });
  const remark = h("p.quiet", t(turn ? "figure.keys" : "figure.key"));
  const isSame = () => input.value.trim() === read[kind.value];
  const submit = button("", () => decide().catch(complain), { kind: "primary" });
  const decide = () => judge(isSame() ? "confirm" : kind.value, input.value);
  const complain = (error) => fill(remark, h("span.complaint", { role: "alert" }, errorText(error)));
  input.oninput = () => {
    fill(submit, t(isSame() ? "figure.confirm" : "figure.correct"));
    submit.disabled = isSame() && standing === "missing";
  };
  kind.onchange = () => {
    input.value = read[kind.value];
    input.oninput();
  };
  input.onkeydown = (event) => {
    // Enter and the arrows also choose a word in a Chinese input method, and a held key would confirm figures unseen.
    if (event.isComposing || event.repeat) return;
    if (event.key === "Enter") submit.click();
    if (event.key === "Escape") go("dataset");
    if (turn && ["ArrowDown", "ArrowUp"].includes(event.key)) turn(event.key === "ArrowUp");
  };
  input.oninput();
  const undo = canUndo && button(t("figure.undo"), () => judge("undo"), { kind: "bare" });
  const skip = turn && button(t("figure.skip"), () => turn(false), { kind: "bare" });
  return h(".foot.verdict", h(".row", kind, input, submit), h(".row.apart", remark, h(".row.whole", undo, skip)));
}

function printedPane({ source, page, cell, boxes }) {
  if (!source.pages || !page) return null;
  const pane = pagesPane(source, [page], cell ? [cell] : [], () => {});
  whenPlaced(pane, () => (cell ? pane.showCell(cell) : pane.showBoxes(page, boxes)));
  return pane;
}
