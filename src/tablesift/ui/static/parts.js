// What several screens show: statuses, notices, progress and downloads.

import { button, fill, h, icon, showDialog } from "./dom.js";
import { Refusal, change, go, state } from "./server.js";
import { dotted, fileName, lastName, t } from "./wording.js";

const MILLISECONDS_A_NOTICE = 12000;

/** The tone and the icon of each status. Colour alone would not reach everyone. */
const LOOKS = {
  "failed check": ["bad", "warning"],
  "low confidence": ["doubt", "warning"],
  incomplete: ["doubt", "warning"],
  ambiguous: ["doubt", "alike"],
  unreadable: ["bad", "cross"],
  "pages unreadable": ["doubt", "cross"],
  "not found": ["missing", "cross"],
  found: ["good", "check"],
  "marked 不适用": ["plain", "minus"],
};
export const STATUSES = Object.keys(LOOKS);
Object.assign(LOOKS, {
  doubted: ["doubt", "warning"],
  proved: ["good", "check"],
  unproved: ["plain", "minus"],
  checked: ["checked", "pencil"],
  missing: ["missing", "cross"],
});

export function badge(status, label = t(`status.${status}`)) {
  const [tone, name] = LOOKS[status];
  return h(`span.badge.${tone}`, icon(name), label);
}

export function callout(status, title, ...details) {
  const [tone, name] = LOOKS[status];
  return h(`.callout.${tone}`, icon(name), h("", h("strong", title), details));
}

/** On two lines if need be, since the end of a long name often holds the year. */
export function fileLabel(file) {
  return h("span.file", { title: fileName(file) }, fileName(file));
}

export function turnButton(direction, isPossible, turn) {
  return button("", turn, { icon: direction, kind: "small", title: t(direction), disabled: !isPossible });
}

/** Nothing if all the rows fit on one page. */
export function pagerOf(start, step, total, show) {
  const turn = (direction, to) => turnButton(direction, to >= 0 && to < total, () => show(to));
  const range = t("results.range", start + 1, Math.min(total, start + step), total);
  return total > step && [turn("left", start - step), range, turn("right", start + step)];
}

export function errorText(error) {
  return error instanceof Refusal ? t(`error.${error.reason}`, error.subject) : t("error.failed", String(error));
}

const notices = new Map();

/** Shows a notice in the corner, in place of the last one of its kind; with no children, removes that. */
export function notify(kind, ...children) {
  const notice = notices.get(kind) ?? h(`.notice.${kind}`);
  notices.set(kind, notice);
  clearTimeout(notice.timer);
  if (!children.length) return notice.remove();
  if (!notice.isConnected) document.querySelector("#notices").append(notice);
  return fill(notice, children);
}

export function notifyBriefly(kind, ...children) {
  const close = () => notify(kind);
  const notice = notify(kind, h("", children), button("", close, { icon: "cross", kind: "bare", title: t("close") }));
  notice.timer = setTimeout(close, MILLISECONDS_A_NOTICE);
}

export function showError(error) {
  if (error.reason === "closed") return; // The whole page says so.
  const wayOut = error.reason === "damaged index" && afreshButton();
  notifyBriefly("error", h("p", { role: "alert" }, errorText(error)), wayOut);
}

export function afreshButton() {
  return button(t("run.afresh"), () => run("", { afresh: 1 }));
}

export function confirmed(question, yes) {
  return new Promise((resolve) => {
    const answer = (value) => () => {
      resolve(value);
      dialog.close();
    };
    const buttons = [button(t("cancel"), answer(false)), button(yes, answer(true), { kind: "primary" })];
    const dialog = showDialog(h("p", question), h(".row.end", buttons));
    dialog.addEventListener("close", () => resolve(false));
  });
}

/** As `change`, but the server may first ask whether to give up some work. Null if the user says no. */
export async function changeIfSure(path, body, values) {
  try {
    return await change(path, body, values);
  } catch (error) {
    if (!error.isQuestion) throw error;
    const isSure = await confirmed(t(`question.${error.reason}`), t(`question.${error.reason}.yes`));
    return isSure ? change(path, body, { ...values, sure: 1 }) : null;
  }
}

/** Says, for as long as it is so, that the results are not those of the folder as it is now. */
export function staleNote() {
  const note = h("", { role: "status" });
  let drawn;
  note.update = () => {
    const { unread = 0, gone = 0 } = state.results ? state.documents : {};
    note.hidden = !unread && !gone;
    if (drawn === (drawn = `${unread} ${gone} ${state.language}`)) return;
    const facts = [unread && t("results.unread", unread), gone && t("results.gone", gone)].filter(Boolean).join(" ");
    const action = button(t("results.update"), () => run(), { kind: "small" });
    fill(note, !note.hidden && callout("incomplete", facts, " ", action));
  };
  return note;
}

/** What the command line would print about the rules file. */
export function rulesRemarks() {
  const { remarks = [], outgrown } = state.rulebook ?? {};
  return [...remarks, ...(outgrown ? [t("rules.outgrown")] : [])].map((remark) => callout("incomplete", remark));
}

/** `update(task)` changes it in place, so that a click on Cancel is not lost between two polls. */
export function progressBar(onCancel) {
  const [title, bar, facts, latest] = [h("strong"), h("progress"), h("span"), h("p.quiet.clipped")];
  const element = h(".progress", h(".row.apart", title, onCancel && button(t("cancel"), onCancel)), bar, facts, latest);
  element.update = (task) => {
    fill(title, t(`task.${task.kind}`));
    if (task.done && task.done < task.total) bar.value = task.share;
    else bar.removeAttribute("value");
    const scanned = task.recognised ? t("task.recognised", task.recognised) : "";
    fill(facts, task.total ? dotted(t("task.done", task.done, task.total), scanned, timeLeft(task.seconds_left)) : "");
    fill(latest, task.latest && lastName(task.latest));
    return element;
  };
  return element;
}

function timeLeft(seconds) {
  if (!seconds) return "";
  return seconds < 90 ? t("task.seconds", Math.ceil(seconds)) : t("task.minutes", Math.round(seconds / 60));
}

export async function run(password = "", values = {}) {
  await change("run", password, values);
  go("results");
}

export function originName(origin) {
  if (!origin) return t("rules.own");
  return state.presets.includes(origin) ? t(`preset.${origin}`) : origin;
}

export function ruleNames() {
  return state.rulebook?.rules.map((rule) => rule.values.name[0]) ?? [];
}

