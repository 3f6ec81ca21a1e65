// Requests, the server's state, and the place in the app. Addresses are relative, so they all carry the token.

const MILLISECONDS_BETWEEN_POLLS = 250;

export const state = {};
export const events = new EventTarget();

export class Refusal extends Error {
  constructor({ reason, subject = "" }) {
    super(reason);
    Object.assign(this, { reason, subject });
  }
}

function query(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== false));
}

export function address(path, values = {}) {
  return `api/${path}?${query(values)}`;
}

export async function get(path, values, options) {
  const response = await fetch(address(path, values), options).catch(() => null);
  if (!response || response.status === 403) throw new Refusal({ reason: "closed" });
  if (response.ok) return response.json();
  throw new Refusal(await response.json().catch(() => ({ reason: "failed", subject: response.statusText })));
}

export function post(path, body = null, values = {}) {
  return get(path, values, { method: "POST", body: body instanceof File ? body : JSON.stringify(body) });
}

let poll;
let changes = 0;

/** A request that the server answers with its new state. */
export async function change(...request) {
  clearTimeout(poll);
  changes += 1;
  try {
    const answer = await post(...request);
    adopt(answer);
    return answer;
  } finally {
    changes += 1;
    keepPolling();
  }
}

export async function refresh() {
  const before = changes;
  const answer = await get("state");
  if (before === changes) adopt(answer); // Else it may be older than what a change brought.
  keepPolling();
}

function adopt(answer) {
  Object.assign(state, answer);
  events.dispatchEvent(new Event("state"));
}

function keepPolling() {
  clearTimeout(poll);
  if (state.run?.running || state.export?.running) poll = setTimeout(refresh, MILLISECONDS_BETWEEN_POLLS);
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
