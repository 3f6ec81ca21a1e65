// Building elements. Strings only ever become text nodes, so nothing in a document can become markup.

const ICONS = {
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.500h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  upload: "M12 16V4m-5 5 5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12m-5-5 5 5 5-5M4 16v4h16v-4",
  search: "M4 11a7 7 0 1 0 14 0 7 7 0 0 0-14 0m12 5 5 5",
  table: "M4 5h16v14H4zM4 10h16M4 14.500h16M10 10v9",
  file: "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
  alike: "M8 8h12v12H8zM4 16V4h12M8 13h12",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 13l4.500 4.500L19 7",
  cross: "M6 6l12 12M18 6 6 18",
  warning: "M12 4 2.500 20h19zM12 10v4.500M12 17.300v.2",
  up: "M12 19V5m-6 6 6-6 6 6",
  left: "M14 6l-6 6 6 6",
  right: "M10 6l6 6-6 6",
  play: "M7 5l12 7-12 7z",
  again: "M19 12a7 7 0 1 1-2.500-5.400M17 3v4h-4",
};

/** `h("a.link.quiet", {href, onclick}, ...children)`; the attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") element.onclick = once(value, element);
    else if (name.startsWith("on") || name === "value") element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** A click counts only once the last one's work is done. */
function once(action, element) {
  return async (event) => {
    if (element.ariaBusy) return;
    const work = action(event);
    if (!(work instanceof Promise)) return;
    element.ariaBusy = "true";
    await work.finally(() => (element.ariaBusy = null));
  };
}

/** Children may be nested lists; null, false and "" are left out. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

export function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

export function button(label, onclick, { icon: name, kind = "", ...attributes } = {}) {
  const spoken = label ? {} : { "aria-label": attributes.title };
  return h(`button.button.${kind}`, { type: "button", onclick, ...spoken, ...attributes }, name && icon(name), label);
}

/** Moves the class `current` to an element, within its container. */
export function markCurrent(container, element) {
  container.querySelector(".current")?.classList.remove("current");
  element?.classList.add("current");
}

/** Sizes are known, and scrolling works, only once an element is on the screen. */
export function whenPlaced(element, action) {
  const observer = new ResizeObserver(() => {
    if (!element.isConnected) return;
    observer.disconnect();
    action();
  });
  observer.observe(element);
}

export function showDialog(...children) {
  const dialog = h("dialog", { onclose: () => dialog.remove() }, children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Opens the browser's own dialog for files. */
export function pickFiles(attributes, take) {
  const input = h("input", { type: "file", ...attributes, onchange: () => take([...input.files]) });
  input.click();
}

/** Wraps a request so that its answer is used only if no later one has been made. */
export function latestOnly() {
  let latest;
  return async (request, use) => {
    latest = request;
    const answer = await request;
    if (latest === request) use(answer);
  };
}
