// What one action causes: its requests, where it leads, what opens, and whether an error shows.
// A request belongs to the action if it starts in the action's events, or in a timer or reply that follows from them.
// So background requests are left out, and nothing depends on a clock that a test may have replaced.
(state, shown, KEY) => {
  const ALL = { subtree: true, childList: true, attributes: true, characterData: true };
  const HANDOVER = "pytest-evoskill";
  const EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "keydown", "keyup", "input", "change", "submit"];
  const OPERATION = /^(operationName|_?action|_?method|op|operation|intent|command|cmd)$/;
  const MESSAGE = "[role=alert],[role=alertdialog],[role=status],[aria-live],[class*=error],[class*=danger],[class*=toast],[class*=alert]";
  const LABELLED = "h1,h2,h3,h4,h5,h6,legend,label,th,a,button,[role^=menuitem],[role=option],[role=heading]";
  const ERROR_BOX = /(^|\s|(alert|toast|message|notice|flash|notification|banner)[-_]*)(error|danger)(\s|$)/i;
  const ERROR_WORDS = /\berror\b|went wrong|could not|failed to|unable to|not (allowed|permitted|authori)|denied/i;
  const now = () => new PerformanceMark("now").startTime;
  const dialogs = () => [...document.querySelectorAll("dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]")].filter(shown).length;
  const tidy = (text) => text.replace(/\s+/g, " ").trim();

  function isRed(element) {
    const { color, backgroundColor } = getComputedStyle(element);
    return [color, backgroundColor].some((paint) => {
      const [red, green, blue, alpha = 1] = paint.startsWith("rgb") ? paint.match(/[\d.]+/g).map(Number) : [];
      return alpha > 0 && red - Math.max(green, blue) > 12 && Math.abs(green - blue) < (red - Math.min(green, blue)) / 3;
    });
  }
  const isError = (element) =>
    ERROR_BOX.test(element.getAttribute("class") ?? "") || isRed(element) ||
    (element.matches("[role=alert],[role=alertdialog],[role=status]") && ERROR_WORDS.test(element.textContent.slice(0, 200)));
  const errors = () =>
    [...document.querySelectorAll(MESSAGE)].filter(
      (element) => !element.closest("a,button,input,label") && element.textContent.trim() && shown(element) && isError(element),
    ).length;

  // The names of what a request carries. A value is kept only where it names the operation.
  function fieldsOf(url, body) {
    if (body instanceof Blob || body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return null;
    let pairs = [];
    try {
      if (typeof body === "string") pairs = /^\s*[[{]/.test(body) ? Object.entries([JSON.parse(body)].flat()[0]) : body.includes("=") ? [...new URLSearchParams(body)] : [];
      else if (body instanceof FormData || body instanceof URLSearchParams) pairs = [...body];
    } catch {
      // It is no JSON after all.
    }
    const named = ([name, value]) => (OPERATION.test(name) && /^[A-Za-z_./-]{1,40}$/.test(value) ? `${name}=${value}` : name);
    return [...new Set([...url.searchParams, ...pairs].map(named))].slice(0, 30);
  }

  function describe(kind, method, address, body) {
    const url = new URL(address, document.baseURI);
    const foreign = url.hostname !== location.hostname;
    return /^https?:$/.test(url.protocol) && { kind, method: method.toUpperCase(), path: url.pathname, foreign, fields: fieldsOf(url, body), status: 0, late: false };
  }

  // A form or a link sends its request only if no handler has prevented it.
  function declaredBy(event) {
    const target = event.composedPath()[0] ?? event.target;
    if (event.type === "submit") {
      const own = (name) => event.submitter?.getAttribute(`form${name}`) ?? target.getAttribute(name);
      const fields = [...target.querySelectorAll("input[name],select[name],textarea[name]")].map((field) => [field.name, field.type === "hidden" ? field.value : ""]);
      if (event.submitter?.name) fields.unshift([event.submitter.name, event.submitter.value]);
      const method = own("method") ?? "get";
      return method !== "dialog" && describe("form", method, own("action") || location.href, new URLSearchParams(fields));
    }
    const link = event.type === "click" && target.closest?.("a[href]:not([href^='#'])");
    return link && describe("link", "get", link.getAttribute("href"));
  }

  function arm(target) {
    state.watch?.stop();
    takeOver();
    const watch = { at: Infinity, requests: [], declared: [], entries: [], touched: new Set(), others: new Set(), target };
    Object.assign(watch, { path: location.pathname, hash: location.hash, dialogs: dialogs(), errors: errors() });
    let near = target;
    for (let left = 3; left-- && near?.parentElement; ) near = near.parentElement;
    watch.wasShown = new Set([...(near?.querySelectorAll(LABELLED) ?? [])].slice(0, 40).filter(shown));
    const undo = [];
    let following = "";
    const turn = new MessageChannel();
    turn.port1.onmessage = () => (following = "");
    const follow = (how) => ((following = how), turn.port2.postMessage(0));
    const cause = () => (watch.at < Infinity && EVENTS.includes(window.event?.type) ? "event" : following);

    function note(...parts) {
      try {
        const request = cause() && watch.requests.length < 40 && describe(...parts);
        if (request) watch.requests.push(Object.assign(request, { late: cause() === "later" }));
        if (!request) watch.others.add(new URL(parts[2], document.baseURI).pathname);
        return request;
      } catch {
        return null; // The call itself will complain.
      }
    }
    function wrap(owner, name, apply) {
      const original = owner[name];
      if (typeof original !== "function") return;
      const wrapper = new Proxy(original, { apply });
      if (Reflect.set(owner, name, wrapper)) undo.push(() => owner[name] === wrapper && (owner[name] = original));
    }
    function listen(type, listener) {
      addEventListener(type, listener, { capture: true, passive: true });
      undo.push(() => removeEventListener(type, listener, true));
    }

    wrap(window, "fetch", (call, self, args) => {
      const [input, init] = args;
      const request = note("script", String(init?.method ?? input?.method ?? "get"), input?.url ?? input, init?.body);
      if (request && input instanceof Request && !init?.body && request.method !== "GET") {
        request.fields = null;
        tried(() => input.clone().text().then((body) => (request.fields = fieldsOf(new URL(input.url), body)), () => {}));
      }
      const reply = Reflect.apply(call, self, args);
      if (!request || !(reply instanceof Promise)) return reply;
      return reply.then(
        (response) => ((request.status = response?.status || 200), follow("later"), response),
        (error) => {
          request.status = error?.name === "AbortError" ? 200 : 599;
          throw error;
        },
      );
    });
    const opened = new WeakMap();
    wrap(XMLHttpRequest.prototype, "open", (call, self, args) => (opened.set(self, args), Reflect.apply(call, self, args)));
    wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
      const [method, address] = opened.get(self) ?? [];
      const request = method && note("script", String(method), address, args[0]);
      if (request) self.addEventListener("load", () => (request.status = self.status));
      if (request) self.addEventListener("error", () => (request.status = 599));
      return Reflect.apply(call, self, args);
    });
    wrap(Navigator.prototype, "sendBeacon", (call, self, args) => (note("beacon", "post", args[0], args[1]), Reflect.apply(call, self, args)));
    wrap(HTMLFormElement.prototype, "submit", (call, self, args) => {
      const event = { type: "submit", target: self, composedPath: () => [] };
      if (cause()) watch.declared.push([event, declaredBy(event)]);
      return Reflect.apply(call, self, args);
    });
    for (const name of ["setTimeout", "requestAnimationFrame"]) {
      wrap(window, name, (call, self, [work, ...rest]) => {
        // A timer that a timer set is a poll, or an animation.
        const follows = typeof work === "function" && cause() === "event";
        return Reflect.apply(call, self, [follows ? new Proxy(work, { apply: (...parts) => (follow("later"), Reflect.apply(...parts)) }) : work, ...rest]);
      });
    }

    for (const type of EVENTS) {
      listen(type, (event) => {
        watch.at = Math.min(watch.at, now());
        // Inside a shadow root, `window.event` is not set.
        if (event.composedPath()[0] !== event.target) follow("event");
        if (type === "change" && event.target.matches?.("[type=checkbox],[type=radio],select")) watch.changed = true;
        if (type === "click" || type === "submit") watch.declared.push([event, tried(() => declaredBy(event))]);
      });
    }
    listen("toggle", (event) => ((watch.changed = true), watch.touched.add(event.target)));
    // The next page can see what is handed over, so a visit that the test makes itself leaves nothing.
    let leaves = !window.navigation?.addEventListener;
    const leaving = () => (leaves = true);
    window.navigation?.addEventListener?.("navigate", leaving);
    undo.push(() => window.navigation?.removeEventListener?.("navigate", leaving));
    listen("pagehide", () => tried(() => leaves && watch.at < Infinity && sessionStorage.setItem(HANDOVER, `["${state.id}",${json(sent(watch))}]`)));

    // A ripple, a focus ring or a tooltip of the control itself is no effect.
    const cosmetic = ({ target: node, attributeName: name, addedNodes, removedNodes }) =>
      name ? /^(aria-describedby|data-(focus|hover).*)$/.test(name) || (/^(class|style)$/.test(name) && target?.contains(node) && node !== target)
        : target?.contains(node) && [...addedNodes, ...removedNodes].every((part) => part.nodeType === 1 && !part.textContent);
    const observer = new MutationObserver((records) => {
      for (const record of watch.at < Infinity ? records.filter((record) => !cosmetic(record)) : []) {
        watch.changed = true;
        for (const node of record.attributeName ? [record.target] : record.addedNodes) if (watch.touched.size < 50) watch.touched.add(node);
      }
    });
    for (const root of new Set([document, target?.getRootNode() ?? document, frameElement?.ownerDocument ?? document])) observer.observe(root, ALL);
    watch.network = new PerformanceObserver((list) => watch.entries.push(...list.getEntries()));
    watch.network.observe({ type: "resource", buffered: true });
    watch.stop = () => {
      for (const step of [...undo.splice(0), () => observer.disconnect(), () => watch.network.disconnect(), () => turn.port1.close()]) step();
      following = "";
    };
    watch.read = () => report(watch);
    state.watch = watch;
  }

  function tried(work) {
    try {
      return work();
    } catch {
      return null; // A sandboxed frame has no storage, and an address may be malformed.
    }
  }

  function sent(watch) {
    const declared = watch.declared.filter(([event, request]) => request && !event.defaultPrevented).map(([, request]) => request);
    // A script that kept its own reference to `fetch` is seen only here, once the reply has come, and with no method.
    watch.entries.push(...watch.network.takeRecords());
    const calls = watch.entries.filter((entry) => entry.initiatorType === "fetch");
    const known = new Set([...watch.others, ...watch.requests.map((request) => request.path)]);
    for (const entry of calls) if (entry.startTime < watch.at) known.add(new URL(entry.name).pathname);
    const unwrapped = calls.filter((entry) => entry.startTime < watch.at + 300 && !known.has(new URL(entry.name).pathname))
      .map((entry) => ({ ...describe("script", "", entry.name), fields: null, status: entry.responseStatus || 200, late: true }));
    return [...watch.requests, ...declared, ...unwrapped.filter((request) => request.path)];
  }

  // The labels of the controls and headings in what has just been shown.
  function labels(watch) {
    const found = new Set();
    for (const node of watch.touched) {
      if (node.nodeType !== 1 || !node.isConnected || node.contains(node.ownerDocument.body) || watch.target?.contains(node)) continue;
      for (const part of [node, ...node.querySelectorAll(LABELLED)].slice(0, 60)) {
        const words = part.matches(LABELLED) && part.role !== "tab" && !watch.wasShown.has(part) && !part.contains(watch.target) && shown(part) ? tidy(part.textContent) : "";
        if (words && words.length <= 40 && found.size < 12) found.add(words);
      }
    }
    return [...found];
  }

  function report(watch) {
    const { target } = watch, requests = sent(watch), open = dialogs();
    const routed = location.pathname !== watch.path || (location.hash !== watch.hash && /^#!?\//.test(location.hash));
    const seen = {
      navigation: routed,
      request: requests.length > 0,
      dialog: open > watch.dialogs,
      change: watch.changed,
      error: requests.some((request) => request.status >= 500) || (!routed && errors() > watch.errors),
    };
    const box = target?.control ?? target;
    const on = box?.matches("[type=checkbox],[type=radio]") ? box.checked : (box?.getAttribute("aria-checked") ?? box?.getAttribute("aria-pressed"));
    return {
      effects: Object.keys(seen).filter((kind) => seen[kind]), requests, opened: labels(watch), switched: box?.isConnected ? String(on ?? "") : "",
      dialog: routed || !watch.dialogs ? "" : open < watch.dialogs ? "closed" : "stayed",
    };
  }

  // Built by hand, as a page may have defined Array.prototype.toJSON.
  const json = (value) =>
    Array.isArray(value) ? `[${value.map(json).join(",")}]`
      : value && typeof value === "object" ? `{${Object.entries(value).map(([key, part]) => `"${key}":${json(part)}`).join(",")}}`
      : JSON.stringify(value?.toWellFormed?.() ?? value);

  function watchOf(view, id) {
    if (tried(() => view[KEY]?.id) === id) return view[KEY].watch;
    for (let at = 0; at < view.length; at++) if (watchOf(view[at], id)) return watchOf(view[at], id);
    return null;
  }

  function takeOver() {
    state.handed = tried(() => JSON.parse(sessionStorage.getItem(HANDOVER))) ?? state.handed;
    tried(() => sessionStorage.removeItem(HANDOVER));
  }

  function read(id, final) {
    const watch = watchOf(window, id);
    takeOver();
    const failed = performance.getEntriesByType("navigation")[0]?.responseStatus >= 400;
    const seen = watch?.read() ?? { effects: failed ? ["navigation", "error"] : ["navigation"], requests: state.handed?.[0] === id ? state.handed[1] : null };
    if (final) watch?.stop();
    return json({ ...seen, url: location.href, heading: tidy(document.querySelector("h1")?.textContent ?? "").slice(0, 80) });
  }

  return { arm, read };
}
