// The small questions that healing asks of a live page. Each answer is a JSON string.
// Its notes hang on `window` under a symbol, where the application's code does not meet them.
(elements, op, arg, snapshot) => {
  const KEY = Symbol.for("pytest-evoskill");
  const ALL = { subtree: true, childList: true, attributes: true, characterData: true };
  const quote = JSON.stringify;
  if (!window[KEY]) {
    const fresh = { id: String(performance.timeOrigin + Math.random()), changes: 0 };
    Object.defineProperty(window, KEY, { value: fresh });
    fresh.observer = new MutationObserver(() => fresh.changes++);
    fresh.observer.observe(document, ALL);
  }
  const state = window[KEY];
  const version = `${state.id}/${(state.changes += state.observer.takeRecords().length)}/${location.href.length}`;
  const shown = (element) => element.getClientRects().length > 0 && element.checkVisibility?.({ checkVisibilityCSS: true }) !== false;
  const dialogs = () =>
    [...document.querySelectorAll("dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]")].filter(shown).length;

  const ERROR_BOX = /(^|\s|(alert|toast|message|notice|flash|notification|banner)[-_]*)(error|danger)(\s|$)/i;
  const isError = (element) =>
    ERROR_BOX.test(element.getAttribute("class") ?? "") ||
    (element.matches("[role=alert],[role=alertdialog],[role=status]") &&
      /\berror\b|went wrong|could not|failed to|unable to|not (allowed|permitted|authori)|denied/i.test(element.textContent.slice(0, 200)));
  const errors = () =>
    [...document.querySelectorAll("[role=alert],[role=alertdialog],[role=status],[class*=error],[class*=danger]")].filter(
      (element) => !element.matches("a,button,input") && element.textContent.trim() && isError(element) && shown(element),
    ).length;

  // The index of an element in the last snapshot, which was taken `arg.entered` frames further out.
  function indexOf(element) {
    let view = window;
    for (let step = 0; step < (arg.entered ?? 0); step++) view = view.parent;
    return view[KEY]?.indexes?.get(element.ownerSVGElement ?? element) ?? -1;
  }

  function coverOf(element) {
    const box = element?.getBoundingClientRect();
    const [x, y] = box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1];
    const hit = element?.getRootNode().elementFromPoint?.(x, y);
    return !hit || element.contains(hit) || hit.contains(element) ? null : hit;
  }

  function watch(target) {
    state.watch?.stop();
    const watch = { at: Infinity, changed: Infinity, requests: [], path: location.pathname, hash: location.hash };
    watch.dialogs = dialogs();
    const changed = () => watch.at < Infinity && (watch.changed = Math.min(watch.changed, performance.now()));
    // A ripple, a focus ring or a tooltip of the control itself is no effect.
    const cosmetic = ({ target: node, attributeName: name, addedNodes, removedNodes }) =>
      name ? /^(aria-describedby|data-(focus|hover).*)$/.test(name) || (/^(class|style)$/.test(name) && target?.contains(node) && node !== target)
        : target?.contains(node) && [...addedNodes, ...removedNodes].every((part) => part.nodeType === 1 && !part.textContent);
    const observer = new MutationObserver((records) => records.every(cosmetic) || changed());
    watch.errors = errors();
    for (const root of new Set([document, target?.getRootNode() ?? document, frameElement?.ownerDocument ?? document])) observer.observe(root, ALL);
    watch.network = new PerformanceObserver((list) => watch.requests.push(...list.getEntries()));
    watch.network.observe({ type: "resource", buffered: true });
    // A text field that only lost the focus reports a change too.
    const ticked = (event) => event.target.matches?.("[type=checkbox],[type=radio],select") && changed();
    const begin = () => (watch.at = Math.min(watch.at, performance.now()));
    const listeners = Object.entries({ pointerdown: begin, keydown: begin, click: begin, change: ticked, toggle: changed });
    for (const [type, listener] of listeners) addEventListener(type, listener, { capture: true, passive: true });
    watch.stop = () => {
      observer.disconnect();
      watch.network.disconnect();
      for (const [type, listener] of listeners) removeEventListener(type, listener, true);
    };
    state.watch = watch;
  }

  // When recording, only what surely came from the action counts. When checking, all that may have.
  function effects({ document: id, sure }) {
    const { watch } = state;
    if (id !== state.id) return performance.getEntriesByType("navigation")[0]?.responseStatus >= 400 ? "navigation error" : "navigation";
    watch.requests.push(...watch.network.takeRecords());
    const until = sure ? watch.at + 1000 : Infinity;
    const calls = watch.requests.filter((entry) => /^(fetch|xmlhttprequest|beacon)$/.test(entry.initiatorType));
    const path = (entry) => entry.name.split("?")[0];
    const earlier = (entry) => calls.filter((other) => other.startTime < watch.at && path(other) === path(entry)).length;
    const isPoll = (entry) => (sure ? earlier(entry) > 0 : earlier(entry) > 2 && entry.startTime > watch.at + 400);
    const own = calls.filter((entry) => entry.startTime >= watch.at && entry.startTime < until && !isPoll(entry));
    const routed = location.pathname !== watch.path || (location.hash !== watch.hash && /^#!?\//.test(location.hash));
    const seen = {
      navigation: routed,
      request: own.length > 0,
      dialog: dialogs() > watch.dialogs,
      change: watch.changed < until,
      error: own.some((entry) => entry.responseStatus >= 500) || (!routed && errors() > watch.errors),
    };
    return Object.keys(seen).filter((kind) => seen[kind]).join(" ");
  }

  function scroll(back) {
    if (back) for (const [element, top] of state.scrolled ?? []) element.scrollTop = top;
    if (back) return (state.scrolled = null), false;
    state.scrolled ??= new Map();
    let moved = false;
    for (const element of document.querySelectorAll("*")) {
      const top = element.scrollTop;
      if (element.scrollHeight - element.clientHeight - top < 2) continue;
      if (element !== document.scrollingElement && !/auto|scroll/.test(getComputedStyle(element).overflowY)) continue;
      if (!state.scrolled.has(element)) state.scrolled.set(element, top);
      element.scrollTo({ top: top + element.clientHeight * 0.9, behavior: "instant" });
      moved ||= element.scrollTop !== top;
    }
    return moved;
  }

  const targets = arg.root ? [arg.root, ...elements] : elements;
  let page = "";
  if (op === "look") {
    const cached = arg.known === version && targets.every((element) => state.indexes?.has(element) && shown(element) === state.shown[state.indexes.get(element)]);
    if (!cached) page = snapshot([], state, arg.limit);
  }
  if (op === "watch" || arg.watch) watch(elements[0]);
  const located = op === "look" || op === "locate";
  const cover = coverOf(elements[0]);
  return `{"document":${quote(state.id)},"version":${quote(version)},"loaded":${document.readyState === "complete"},
    "count":${elements.length},"visible":${elements.length > 0 && shown(elements[0])},
    "disabled":${elements.length > 0 && elements[0].matches(":disabled,[aria-disabled=true]")},
    "found":[${located ? elements.map(indexOf).join(",") : ""}],"root":${located && arg.root ? indexOf(arg.root) : null},
    "covered":${!!cover},"cover":${cover && located ? indexOf(cover) : -1},"effects":${quote(op === "effects" ? effects(arg) : "")},
    "url":${quote(location.href)},"heading":${quote(op === "effects" ? (document.querySelector("h1")?.textContent ?? "").trim() : "")},
    "moved":${op === "scroll" && scroll(arg.back)},"page":${page || null}}`;
}
