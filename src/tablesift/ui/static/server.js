// Requests, the server's state, and the place in the app. Addresses are relative, so they all carry the token.

const MILLISECONDS_BETWEEN_POLLS = 250;
const MILLISECONDS_BETWEEN_LOOKS = 3000;

export const state = {};
export const events = new EventTarget();

export class Refusal extends Error {
  constructor({ reason, subject = "", is_question: isQuestion = false }) {
    super(reason);
    Object.assign(this, { reason, subject, isQuestion });
  }
}

export function language() {
  return state.language ?? (navigator.language.startsWith("zh") ? "zh" : "en");
}

function query(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== false));
}

export function address(path, values = {}) {
  return `api/${path}?${query({ of: state.documents?.key ?? "", language: language(), ...values })}`;
}

export async function get(path, values, options) {
  const response = await fetch(address(path, values), options).catch(() => null);
  if (!response || response.status === 403) {
    events.dispatchEvent(new Event("closed"));
    throw new Refusal({ reason: "closed" });
  }
  if (response.ok) return response.json();
  const refusal = new Refusal(await response.json().catch(() => ({ reason: "failed", subject: response.statusText })));
  if (refusal.reason === "other tab") await refresh();
  throw refusal;
}

export function post(path, body = null, values = {}) {
  return get(path, values, { method: "POST", body: body instanceof File ? body : JSON.stringify(body) });
}

let poll;
let changes = 0;
let unanswered = 0;

/** A request that the server answers with its new state. */
export async function change(...request) {
  clearTimeout(poll);
  changes += 1;
  unanswered += 1;
  try {
    const answer = await post(...request);
    adopt(answer);
    return answer;
  } finally {
    changes += 1;
    unanswered -= 1;
    keepPolling();
  }
}

/** With `look`, the server first sees whether the documents have changed on disk. */
export async function refresh(look = false) {
  const before = changes;
  try {
    const answer = await get("state", { look, of: null });
    if (before !== changes || unanswered) return; // It may be older than what a change brings.
    const isElsewhere = state.documents && state.documents.key !== answer.documents?.key;
    adopt(answer);
    if (isElsewhere) events.dispatchEvent(new Event("elsewhere"));
  } finally {
    keepPolling();
  }
}

function adopt(answer) {
  Object.assign(state, answer);
  events.dispatchEvent(new Event("state"));
}

function keepPolling() {
  clearTimeout(poll);
  const isBusy = [state.run, state.lesson, ...Object.values(state.exports ?? {})].some((task) => task?.running);
  // A failure shows through the event "closed", and the next poll tries again.
  const again = () => (isBusy || !document.hidden ? refresh(!isBusy).catch(() => {}) : keepPolling());
  poll = setTimeout(again, isBusy ? MILLISECONDS_BETWEEN_POLLS : MILLISECONDS_BETWEEN_LOOKS);
}

/** Values by name that outlive a reload of this tab. Setting `undefined` removes one. */
export function remembered(kind) {
  const entries = () => JSON.parse(sessionStorage.getItem(kind) ?? "[]");
  const set = (name, value) => {
    const kept = [...new Map(entries()).set(name, value)].filter((entry) => entry[1] !== undefined);
    sessionStorage.setItem(kind, JSON.stringify(kept));
  };
  return { entries, set, get: (name) => new Map(entries()).get(name) };
}

export function link(screen, values = {}) {
  return `#${screen}?${query(values)}`;
}

export function go(screen, values) {
  const target = new URL(link(screen, values), location).hash;
  if (location.hash === target) window.dispatchEvent(new Event("hashchange"));
  else location.hash = target;
}

/** Notes a choice within a screen, so that Back and reloading return to it. */
export function notePlace(values) {
  const [screen, others] = place();
  history.replaceState(null, "", link(screen, { ...others, ...values }));
}

export function place() {
  const [screen, values] = location.hash.slice(1).split("?");
  return [screen, Object.fromEntries(new URLSearchParams(values))];
}
