// Texts in the user's language.

import { language, state } from "./server.js";
import en from "./words/en.js";
import zh from "./words/zh.js";

/** `{0}` is the first value; `{0:file}` adds the English noun, in the plural where it must be. */
export function t(key, ...values) {
  const text = { en, zh }[language()][key] ?? key;
  return text.replace(/\{(\d)(?::(\w+))?\}/g, (_, at, noun) => {
    const value = values[at];
    const shown = typeof value === "number" ? value.toLocaleString("en") : value;
    return noun ? `${shown} ${noun}${value === 1 ? "" : "s"}` : shown;
  });
}

export function lastName(path) {
  return path.split(/[/\\]/).findLast(Boolean) ?? path;
}

/** Its path within the chosen folder. */
export function fileName(file) {
  const folder = state.documents.path;
  if (!file.startsWith(folder)) return file;
  return file.slice(folder.length).replace(/^[/\\]/, "") || lastName(file);
}

export function ruleName(name) {
  return state.rulebook?.rules.find((rule) => rule.values.name[0] === name)?.shown ?? (name || t("rules.none"));
}

export function pageNumbers(pages) {
  const runs = [];
  for (const page of pages) {
    if (runs.at(-1)?.at(-1) === page - 1) runs.at(-1)[1] = page;
    else runs.push([page]);
  }
  return runs.map((run) => run.join("–")).join(", ");
}

export function pagesText(pages) {
  return pages.length ? t("pages", pageNumbers(pages)) : "";
}

export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}
