// Step 1: a folder, or dropped files.

import { button, fill, h, icon, latestOnly, pickFiles, showDialog } from "../dom.js";
import { changeIfSure, confirmed, errorText, notify, notifyBriefly, progressBar } from "../parts.js";
import { Refusal, change, get, go, state } from "../server.js";
import { dotted, lastName, t } from "../wording.js";

const NAMES_SHOWN_AT_ONCE = 10;

export function documentsScreen() {
  const [chosen, recent] = [h(""), h("")];
  const pick = () => pickFiles({ multiple: true }, (files) => upload(files.map((file) => [file.name, file])));
  const folder = button(t("documents.choose"), browse, { kind: "primary" });
  const dropZone = choice("upload", "documents.drop", button(t("documents.pick"), pick));
  dropZone.classList.add("drop");
  const screen = h(
    ".screen.narrow",
    {
      ondragover: () => dropZone.classList.add("over"),
      ondragleave: () => dropZone.classList.remove("over"),
      ondrop: async (event) => {
        dropZone.classList.remove("over");
        await upload(await droppedFiles(event.dataTransfer));
      },
    },
    h("h1", t("documents.title")),
    h("p.lead", t("documents.lead")),
    h(".choices", choice("folder", "documents.folder", folder), dropZone),
    chosen,
    recent,
  );
  let drawn;
  screen.update = () => {
    if (drawn === (drawn = JSON.stringify([state.documents, state.recent]))) return;
    fill(chosen, state.documents && [chosenCard(state.documents), droppedList(state.documents.files)]);
    const others = state.recent.map(recentRow);
    fill(recent, others.length > 0 && [h("h2", t("documents.recent")), h(".card.rows", others)]);
  };
  return screen;
}

function choice(name, key, action) {
  return h(".card.choice", h(".emblem", icon(name)), h("h3", t(key)), h("p", t(`${key}.hint`)), action);
}

function chosenCard({ path, dropped, count, bytes, left_out: others }) {
  const next = state.rulebook ? "results" : "rules";
  const size = bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
  return h(
    ".card.row.chosen",
    h(".emblem", icon("check")),
    h(
      ".grow",
      h("h3", t("documents.count", count)),
      h("p.clipped", dotted(size, dropped ? t("documents.dropped") : path)),
      others.count > 0 &&
        h(
          "details.quiet",
          { open: others.count <= NAMES_SHOWN_AT_ONCE },
          h("summary", t("documents.left-out", others.count)),
          others.names.join(", ") + (others.count > others.names.length ? ", …" : ""),
        ),
    ),
    dropped && button(t("documents.clear"), () => change("forget", path)),
    button(t(`documents.next.${next}`), () => go(next), { kind: "primary" }),
  );
}

function droppedList(files) {
  const remover = (file) =>
    button("", () => change("undrop", file), { icon: "cross", kind: "bare", title: t("documents.remove", file) });
  const rows = files.map((file) => h(".row", icon("file"), h("span.grow.clipped", file), remover(file)));
  return rows.length > 0 && h(".card.rows.dropped", rows);
}

function recentRow(path) {
  const forget = async () =>
    (await confirmed(t("documents.forget.question"), t("documents.forget"))) && change("forget", path);
  return h(
    ".row",
    h(
      "button.entry.grow",
      { onclick: () => changeIfSure("choose", path) },
      icon("folder"),
      h("b", lastName(path)),
      h("span.quiet.clipped", path),
    ),
    button(t("documents.forget"), forget, { kind: "bare" }),
  );
}

function browse() {
  const input = h("input.grow", { "aria-label": t("browse.path"), placeholder: t("browse.path"), spellcheck: "false" });
  const [places, folders, remark, up] = [h(".places"), h(".folders"), h("span.grow"), h("")];
  const complain = (error) => fill(remark, h("span.complaint", { role: "alert" }, errorText(error)));
  const latest = latestOnly();
  let typed = false;
  input.oninput = () => (typed = true);
  // The second half of a double click would land on a folder of the new list.
  const entry = (name, path) =>
    h("button.entry", { onclick: (event) => event.detail < 2 && open(path) }, icon("folder"), h("span.clipped", name));
  const show = (listing) => {
    if (!typed) input.value = listing.path;
    fill(
      up,
      button("", () => open(listing.parent), { icon: "up", title: t("browse.up"), disabled: !listing.parent }),
    );
    const named = Object.entries(listing.places);
    fill(
      places,
      named.map(([name, path]) => entry(name === path ? name : t(`place.${name}`), path)),
    );
    const inside = listing.folders.map((path) => entry(lastName(path), path));
    fill(folders, inside.length ? inside : h("p.empty", t("browse.empty"))).scrollTop = 0;
    fill(remark, t(listing.documents ? "browse.count" : "browse.below", listing.documents));
  };
  const open = (path) => {
    typed = false;
    return latest(get("folders", { path }), show).catch(complain);
  };
  const submit = (event) => {
    event.preventDefault();
    open(input.value);
  };
  const choose = () => changeIfSure("choose", input.value).then((answer) => answer && dialog.close(), complain);
  const dialog = showDialog(
    h("h2", t("documents.folder")),
    h("form.row", { onsubmit: submit }, up, input),
    h(".browser", places, folders),
    h(
      ".row",
      remark,
      button(t("cancel"), () => dialog.close()),
      button(t("browse.use"), choose, { kind: "primary" }),
    ),
  );
  dialog.classList.add("wide");
  open(state.recent[0]).then(() => input.value || open());
}

/** Each file with its path, through any folders. */
async function droppedFiles(transfer) {
  const found = [];
  // The items are emptied as soon as the event has been handled.
  const dropped = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile()).filter(Boolean);
  for (const entry of dropped) {
    if (entry instanceof File) found.push([entry.name, entry]);
    else if (entry.isFile) found.push([entry.fullPath, await new Promise((...settle) => entry.file(...settle))]);
    else if (!entry.name.startsWith(".")) {
      const reader = entry.createReader();
      for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length;)
        dropped.push(...batch);
    }
  }
  return found;
}

async function upload(files) {
  const suffixes = await get("suffixes");
  const isDocument = ([, { name }]) => suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
  const visible = files.filter(([, { name }]) => !/^(\.|~\$)/.test(name));
  const documents = visible.filter(isDocument);
  const others = visible.filter((entry) => !isDocument(entry)).map(([name]) => name);
  if (!documents.length) throw new Refusal({ reason: "no documents dropped", subject: listed(others) });
  const repeats = [];
  let cancelled = false;
  const bar = progressBar(() => (cancelled = true));
  notify("upload", bar);
  try {
    for (const [done, [name, file]] of documents.entries()) {
      if (cancelled) break;
      bar.update({ kind: "upload", done, total: documents.length, share: done / documents.length, latest: name });
      const answer = await changeIfSure("drop", file, { name });
      if (!answer) break;
      if (!answer.is_new) repeats.push(name);
    }
  } finally {
    notify("upload");
    if (state.documents?.dropped) await change("dropped", others);
  }
  if (repeats.length) notifyBriefly("upload", h("p", t("documents.repeats", listed(repeats))));
}

function listed(names) {
  return names.slice(0, NAMES_SHOWN_AT_ONCE).map(lastName).join(", ") + (names[NAMES_SHOWN_AT_ONCE] ? ", …" : "");
}
