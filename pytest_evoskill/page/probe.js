// The small questions that healing asks of a live page. Each answer is a JSON string.
// Its notes hang on `window` under a symbol, where the application's code does not meet them.
(elements, op, arg, snapshot, watcher) => {
  const KEY = Symbol.for("pytest-evoskill");
  const ALL = { subtree: true, childList: true, attributes: true, characterData: true };
  const quote = JSON.stringify;
  if (!window[KEY]) {
    const fresh = { id: String(performance.timeOrigin + Math.random()), changes: 0, thinned: [] };
    Object.defineProperty(window, KEY, { value: fresh });
    fresh.observer = new MutationObserver(() => fresh.changes++);
    fresh.observer.observe(document, ALL);
  }
  const state = window[KEY];
  const version = `${state.id}/${(state.changes += state.observer.takeRecords().length)}/${location.href.length}`;
  const shown = (element) => element.getClientRects().length > 0 && element.checkVisibility?.({ checkVisibilityCSS: true }) !== false;

  // The index of an element in the last snapshot, which was taken `arg.entered` frames further out.
  function indexOf(element) {
    let view = window;
    for (let step = 0; step < (arg.entered ?? 0); step++) view = view.parent;
    return view[KEY]?.indexes?.get(element.ownerSVGElement ?? element) ?? -1;
  }

  // As it is drawn: through shadow roots and slots.
  const holds = (outer, node) => !!node && (node === outer || holds(outer, node.assignedSlot ?? node.parentNode ?? node.host));

  function coverOf(element) {
    const box = element?.getBoundingClientRect();
    const [x, y] = box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : [-1, -1];
    const hit = element?.getRootNode().elementFromPoint?.(x, y);
    return !hit || holds(element, hit) || holds(hit, element) ? null : hit;
  }

  // Which of these classes a stylesheet still has a rule for.
  function styled(names) {
    const selectors = (rules) => [...rules].map((rule) => `${rule.selectorText ?? ""} ${selectors(rule.cssRules ?? rule.styleSheet?.cssRules ?? [])}`).join(" ");
    if (names.length && state.sheets !== document.styleSheets.length) {
      state.sheets = document.styleSheets.length;
      state.classes = new Set([...document.styleSheets].flatMap((sheet) => {
        try {
          return selectors(sheet.cssRules).match(/(?<=\.)[\w-]+/g) ?? [];
        } catch {
          return []; // That of another origin cannot be read.
        }
      }));
    }
    return names.filter((name) => state.classes.has(name));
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
    const isAside = (list) => arg.focus && !targets.some((element) => list.contains(element) || element.contains(list));
    const cached = arg.known === version && state.thinned.every(isAside) && targets.every((element) => state.indexes?.has(element) && shown(element) === state.shown[state.indexes.get(element)]);
    if (!cached) page = snapshot(arg.focus ? targets : [], state, arg.limit, arg.focus);
  }
  if (op === "watch" || arg.watch) watcher(state, shown, KEY).arm(elements[0]);
  if (op === "arrive") elements[0]?.scrollIntoView({ block: "center", behavior: "instant" });
  const located = op === "look" || op === "locate";
  const cover = coverOf(elements[0]);
  return `{"document":${quote(state.id)},"version":${quote(version)},"loaded":${document.readyState === "complete"},
    "count":${elements.length},"visible":${elements.length > 0 && shown(elements[0])},
    "disabled":${elements.length > 0 && elements[0].matches(":disabled,[aria-disabled=true]")},
    "found":[${located ? elements.map(indexOf).join(",") : ""}],"root":${located && arg.root ? indexOf(arg.root) : null},
    "covered":${!!cover},"cover":${cover && located ? indexOf(cover) : -1},"styled":[${styled(arg.classes ?? []).map((name) => quote(name)).join(",")}],
    "caused":${op === "caused" ? watcher(state, shown, KEY).read(arg.document, arg.final) : null},
    "moved":${op === "scroll" && scroll(arg.back)},"page":${page || null}}`;
}
