// What several screens show: statuses, notices, progress and downloads.

import { button, fill, h, icon, showDialog } from "./dom.js";
import { Refusal, address, change, events, go, state } from "./server.js";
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

function notifyBriefly(kind, ...children) {
  const close = () => notify(kind);
  const notice = notify(kind, h("", children), button("", close, { icon: "cross", kind: "bare", title: t("close") }));
  notice.timer = setTimeout(close, MILLISECONDS_A_NOTICE);
}

export function showError(error) {
  notifyBriefly("error", h("p", { role: "alert" }, errorText(error)));
}

export function confirmed(question, yes) {
  return new Promise((resolve) => {
    const answer = (value) => () => {
      resolve(value);
      dialog.close();
    };
    const buttons = [button(t("cancel"), answer(false)), button(yes, answer(true), { kind: "primary" })];
    const dialog = showDialog(h("p", question), h(".row.end", buttons));
  });
}

/** `update(task)` changes it in place, so that a click on Cancel is not lost between two polls. */
export function progressBar(onCancel) {
  const [title, bar, facts, latest] = [h("strong"), h("progress"), h("span"), h("p.quiet.clipped")];
  const element = h(".progress", h(".row.apart", title, button(t("cancel"), onCancel)), bar, facts, latest);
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

export async function run(password = "") {
  await change("run", password);
  go("results");
}

export function originName(origin) {
  if (!origin) return t("rules.own");
  return state.presets.includes(origin) ? t(`preset.${origin}`) : origin;
}

export function ruleNames() {
  return state.rulebook?.rules.map((rule) => rule.values.name[0]) ?? [];
}

let awaited = null;

/** The server writes the workbook `kind`; the browser saves it once it is whole. */
export async function download(kind, values) {
  const withListing = kind === "tables" && state.rulebook.form === "five-column";
  await change(`export/${kind}`, null, values);
  awaited = { withListing, bar: progressBar(() => change("export/cancel")) };
  notify("export", awaited.bar);
  followExport();
}

function followExport() {
  if (!awaited) return;
  const task = state.export;
  if (task?.running) return awaited.bar.update(task);
  const { withListing } = awaited;
  awaited = null;
  notify("export");
  if (task?.error) showError(new Refusal({ reason: "failed", subject: task.error }));
  if (!task?.succeeded) return;
  const fileLink = (name) => h("a", { href: address(`download/${name}`), download: name }, name);
  const workbook = fileLink(`${task.kind}.xlsx`);
  const listing = withListing && h("p", t("download.listing"), " ", fileLink("noResult.txt"));
  notifyBriefly("export", h("p", t("download.done"), " ", workbook), listing);
  workbook.click();
}

events.addEventListener("state", followExport);
