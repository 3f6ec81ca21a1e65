// Downloads. The server keeps each until it is closed, so neither a reload nor another download loses one.

import { button, h } from "./dom.js";
import { errorText, notify, progressBar } from "./parts.js";
import { Refusal, address, change, events, remembered, state } from "./server.js";
import { t } from "./wording.js";

const MILLISECONDS_A_NOTICE = 12000;

/** This tab's own, each with whether it was handed to the browser. */
const mine = remembered("downloads");
const bars = new Map();
const settled = new Set();

export async function download(kind, values) {
  const { started } = await change(`export/${kind}`, null, { ...values, revision: state.revision });
  mine.set(started, false);
  follow();
}

function follow() {
  for (const [name, wasSent] of mine.entries()) {
    const task = state.exports[name];
    if (!task) close(name);
    else if (task.running) showProgress(name, task);
    else if (!settled.has(name)) showEnd(name, task, wasSent);
  }
}

function close(name) {
  mine.set(name, undefined);
  notify(`export-${name}`);
}

function discard(name) {
  return change("export/discard", name);
}

function showProgress(name, task) {
  if (!bars.has(name)) {
    bars.set(name, progressBar(() => discard(name)));
    notify(`export-${name}`, bars.get(name));
  }
  bars.get(name).update(task);
}

function showEnd(name, { succeeded, error, files }, wasSent) {
  settled.add(name);
  const [workbook, ...others] = files.map((file) =>
    h("a", { href: address(`download/${name}/${file}`, { of: null }), download: file }, file),
  );
  const content = succeeded
    ? [h("p", t("download.done"), " ", workbook), others.map((other) => h("p", t("download.listing"), " ", other))]
    : h("p.complaint", { role: "alert" }, errorText(new Refusal(error ?? { reason: "gone" })));
  const closer = button("", () => close(name), { icon: "cross", kind: "bare", title: t("close") });
  notify(`export-${name}`, h("", content), closer);
  if (!succeeded) return;
  mine.set(name, true);
  if (!wasSent) workbook.click();
  if (!others.length) setTimeout(close, MILLISECONDS_A_NOTICE, name);
}

events.addEventListener("state", follow);
