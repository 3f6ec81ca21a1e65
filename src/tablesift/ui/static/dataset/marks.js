// How the dataset's figures and reports are shown.

import { badge } from "../parts.js";
import { dotted, t } from "../wording.js";

export function standingBadge(standing, count) {
  const element = badge(standing, [t(`standing.${standing}`), count?.toLocaleString("en")].filter(Boolean).join(" "));
  element.title = t(`standing.${standing}.hint`);
  return element;
}

/** Digits are grouped as text, since a Number would round a long one. */
export function amount(value) {
  return /^-?[\d.]+$/.test(value) ? value.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ",")) : value;
}

export function whose({ code, name, year, kind }) {
  return dotted([code, name].filter(Boolean).join(" "), year && String(year), kind !== "annual" && kind && t(`report.${kind}`));
}
