// Describe the page as one JSON string: every element, with its role, name and surroundings.
// Synchronous and free of DOM writes, so it runs under any CSP and with a paused clock.
// Strings go into one table, which Python redacts once. Field values travel only as `secrets`.
(targets, state, limit, focus) => {
  const set = (words) => new Set(words.split(" "));
  const SKIPPED = set("script style template noscript head link meta br wbr");
  const INLINE = set("span b i em strong a small code mark sub sup u abbr time kbd s font label slot");
  const CONTROL_TAGS = set("button input select textarea summary");
  const CONTROL_ROLES = set(
    "button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch textbox searchbox " +
      "combobox slider spinbutton treeitem",
  );
  const NAMED_BY_CONTENT = set(
    "button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch treeitem heading " +
      "cell gridcell columnheader rowheader row tooltip",
  );
  const GROUPS = set("form navigation region group dialog alertdialog tabpanel complementary toolbar menu table");
  const LANDMARK_TAGS = set("form nav header footer aside table");
  const ITEMS = set("row listitem article");
  const TAG_ROLES = {
    button: "button", textarea: "textbox", option: "option", nav: "navigation", main: "main", table: "table",
    aside: "complementary", dialog: "dialog", tr: "row", td: "cell", th: "columnheader", ul: "list", ol: "list",
    li: "listitem", article: "article", fieldset: "group", details: "group", progress: "progressbar", img: "img",
    output: "status", h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading",
  };
  const INPUT_ROLES = {
    button: "button", submit: "button", reset: "button", image: "button", file: "button", checkbox: "checkbox",
    radio: "radio", range: "slider", number: "spinbutton", search: "searchbox",
  };
  const VALUE_IS_MARKUP = set("button submit reset checkbox radio image");
  const KEPT = new RegExp(
    "^(id|class|name|type|href|src|alt|title|placeholder|for|role|open|rel|download|action|contenteditable|" +
      "disabled|readonly|colspan|popovertarget|formcontrolname|data-.*|aria-(?!value).*)$",
  );
  const PRIVATE = /token|secret|password|nonce|csrf|session|auth|data-(initial-|default-)?value$/;
  const MODAL = /((^|[\s_-])(modal|dialog)|Modal|Dialog)(\s|$|-ux|-window|-dialog|-content|-root)/;
  const ICON = /^(?:(?:fa|bi|mdi|ti|pi|ri|lucide|feather|glyphicon|anticon|octicon|icon)-(?!-)[\w-]+|[A-Z]\w+Icon)$/;
  const UNTIDY = /^ | $|  |[^\S ]|\u200b/;
  const TEXT = 160;
  const LONG_LIST = 60;

  const tidy = (text, most = TEXT) => {
    if (!text || (text.length <= most && !UNTIDY.test(text))) return text;
    const flat = text.slice(0, most * 40).replace(/[\s\u200b]+/g, " ").trim();
    if (flat.length <= most) return flat;
    // Half a secret would slip past redaction, so cut between words.
    const space = flat.lastIndexOf(" ", most);
    return space > 0 ? flat.slice(0, space) : /^[!-~]*$/.test(flat.slice(0, most)) ? "" : flat.slice(0, most);
  };

  const { round } = Math;
  const nodes = [];
  const indexes = new Map();
  const secrets = new Set();
  const labels = new Map();
  const headers = [];
  const size = document.getElementsByTagName("*").length;
  const small = size < 8000;
  let tooLarge = "";
  state.thinned = [];

  function roleOf(element, tag, attrs) {
    if (attrs.role) return attrs.role.split(" ")[0];
    if (tag === "a") return "href" in attrs ? "link" : "";
    if (tag === "input") return INPUT_ROLES[element.type] ?? "textbox";
    if (tag === "select") return element.multiple || element.size > 1 ? "listbox" : "combobox";
    if (tag === "header" || tag === "footer") {
      const inside = element.parentElement?.closest("main,article,aside,nav,section");
      return inside ? "" : tag === "header" ? "banner" : "contentinfo";
    }
    if (tag === "form" || tag === "section") {
      return attrs["aria-label"] || attrs["aria-labelledby"] ? (tag === "form" ? "form" : "region") : "";
    }
    return Object.hasOwn(TAG_ROLES, tag) ? TAG_ROLES[tag] : "";
  }

  function attributesOf(element, tag) {
    const attrs = Object.create(null);
    for (const name of element.hasAttributes() ? element.getAttributeNames() : []) {
      const value = element.getAttribute(name) ?? "";
      const ownValue = name === "value" && (tag === "input" ? VALUE_IS_MARKUP.has(element.type) : tag !== "textarea");
      if (PRIVATE.test(name) || (name.startsWith("data-") && (value.length > 80 || /^[[{]/.test(value)))) continue;
      if (ownValue || KEPT.test(name)) attrs[name] = tidy(value, 300);
    }
    return attrs;
  }

  // A small fingerprint of a drawing, so that two icons with no name can be compared.
  const drawings = new Map();
  function pictureOf({ element, tag, attrs, parent }) {
    let source = "";
    if (tag === "svg") source = [...element.querySelectorAll("path,polyline,polygon,circle,line,rect")].slice(0, 12)
      .map((part) => ["d", "points", "r", "x1", "y2", "width"].map((name) => part.getAttribute(name)).join("")).join();
    else if (tag === "img") source = attrs.src?.split("?")[0].split("/").pop() ?? "";
    else if (attrs.class && !element.firstElementChild) {
      const key = `${attrs.class}|${parent?.attrs.class}`;
      if (!drawings.has(key)) {
        const [own, before] = [null, "::before"].map((part) => element.ownerDocument.defaultView.getComputedStyle(element, part));
        const parts = [before.content, before.backgroundImage, before.maskImage, own.backgroundImage, own.maskImage];
        drawings.set(key, parts.filter((part) => /^url|^"./.test(part) && part !== '""').map((part) => part.replace(/^url\("https?:.*\//, "")).join());
      }
      source = drawings.get(key);
    }
    let hash = 0;
    for (let at = 0; at < Math.min(source.length, 2000); at++) hash = (Math.imul(hash, 31) + source.charCodeAt(at)) | 0;
    return source ? (hash >>> 8).toString(36) : "";
  }

  const paints = new Map();
  const hex = (colour) => {
    if (!paints.has(colour)) {
      const [red, green, blue, alpha = 1] = colour.startsWith("rgb") ? colour.match(/[\d.]+/g).map(Number) : [0, 0, 0, 0];
      paints.set(colour, alpha ? ((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1) : "");
    }
    return paints.get(colour);
  };

  function isClippedAway(node) {
    for (let above = node, left = 5; above?.parent && left--; above = above.parent) {
      const { overflow, clipPath, clip } = above.element.ownerDocument.defaultView.getComputedStyle(above.element);
      const isFlat = above.tag !== "body" && Math.min(above.box[2], above.box[3]) <= 2 && /hidden|clip/.test(overflow);
      if (isFlat || /^inset\((50|100)%/.test(clipPath) || /^rect\(([01]px,? ?){4}\)/.test(clip)) return true;
    }
    return false;
  }

  // A field with a floating label may be transparent until it is used.
  const liesUnderItsLabel = (element, box) => [...(element.labels ?? [])].some((label) => {
    const { left, right, top, bottom } = label.getBoundingClientRect();
    return !label.contains(element) && left < box.right && right > box.left && top < box.bottom && bottom > box.top &&
      label.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  });

  // First pass, in document order. Text flows up from the children.
  function visit(element, parent, step, origin, depth) {
    const tag = element.localName;
    if (tag === "input" && element.type === "hidden") {
      if (element.value.length >= 8) secrets.add(element.value);
      return null;
    }
    if (tooLarge || Math.max(size, nodes.length) > limit || depth > 250) {
      tooLarge ||= depth > 250 ? "is nested more than 250 deep" : `has more than ${limit} elements`;
      return null;
    }
    const attrs = attributesOf(element, tag);
    const rect = element.getBoundingClientRect();
    const sized = rect.width > 0 && rect.height > 0;
    const rendered = element.checkVisibility ? element.checkVisibility({ checkVisibilityCSS: true }) : sized;
    const style = small && (sized || !rendered) && (!parent || parent.rendered)
      ? element.ownerDocument.defaultView.getComputedStyle(element) : null;
    const display = style?.display;
    const role = roleOf(element, tag, attrs);
    const editable = "contenteditable" in attrs && attrs.contenteditable !== "false";
    const node = {
      element, parent, tag, attrs, role, step, index: nodes.length, children: [], own: "", text: "", spoken: "",
      rendered: rendered || tag === "slot" || display === "contents", visible: rendered && sized,
      box: [round(rect.x + origin.x), round(rect.y + origin.y), round(rect.width), round(rect.height)],
      pointer: style ? style.cursor === "pointer" : parent?.pointer, fixed: style?.position === "fixed",
      typed: editable || tag === "textarea" || parent?.typed, before: "", leaves: [], heading: "", inner: "",
      inline: display ? display === "inline" : INLINE.has(tag),
      // Set later. Every node has them from the start, so that all have one shape and the engine stays quick.
      control: false, interactive: false, inControl: false, holdsControl: false, title: "", name: "", climbed: 0,
      caption: "", column: "", section: "", dialog: "", opensDialog: false, repeated: false, item: null, key: null,
      record: "", scope: "", scopeInside: "", kind: "", icon: "", picture: "", paint: "", unreachable: false,
    };
    // Only what has a class or a style of its own is likely to be coloured for a reason.
    if (style && (attrs.class || attrs.role || element.hasAttribute("style"))) node.paint = `${hex(style.color)}/${hex(style.backgroundColor)}`;
    if (node.visible && (tag === "input" || tag === "textarea" || tag === "select")) {
      const [x, y, width, height] = node.box;
      node.unreachable = Math.min(width, height) <= 2 || x + width < 0 || y + height < -innerHeight || !!element.closest("[inert]") ||
        (element.checkVisibility?.({ checkOpacity: true }) === false && !liesUnderItsLabel(element, rect)) || isClippedAway(node);
    }
    node.control = CONTROL_TAGS.has(tag) || CONTROL_ROLES.has(role) || editable || element.hasAttribute("onclick");
    node.interactive = node.control || tag === "a" || (!!node.pointer && !parent?.pointer && !parent?.inControl);
    node.inControl = node.control || parent?.inControl;
    nodes.push(node);
    indexes.set(element, node.index);
    if (tag === "textarea" || (tag === "input" && !VALUE_IS_MARKUP.has(element.type))) {
      // A short word that stands in a field, such as a default, is one of the page's own.
      const isChosen = (element.readOnly && role === "combobox") || attrs["aria-hidden"] === "true";
      if (element.type === "password" || !(isChosen || /^\p{L}{1,7}$/u.test(element.value))) secrets.add(element.value);
    }
    if (editable) secrets.add(tidy(element.textContent, 300));
    if (tag === "label") labels.set(element.control, [...(labels.get(element.control) ?? []), node]);

    if (tag === "svg") {
      const use = element.querySelector("use");
      node.inner = (use?.getAttribute("href") ?? use?.getAttribute("xlink:href") ?? "").split("#").pop();
      node.spoken = element.querySelector("title")?.textContent ?? "";
    } else {
      // A change inside a shadow root or a frame makes this snapshot out of date too.
      const inside = element.shadowRoot ?? (tag === "iframe" ? element.contentDocument : null);
      if (inside) state.observer?.observe(inside, { subtree: true, childList: true, attributes: true, characterData: true });
      if (element.shadowRoot) collect(node, element.shadowRoot, "#shadow/", origin, depth);
      if (tag === "iframe" && element.contentDocument?.body) {
        collect(node, element.contentDocument, "#frame/", { x: node.box[0], y: node.box[1] }, depth);
      } else collect(node, element, "", origin, depth);
    }
    node.own = tidy(node.own);
    node.text = tidy(node.text);
    // An icon font draws a word such as arrow_back as a picture.
    const isLigature = node.own && attrs.class && /^[a-z][a-z\d_]+$/.test(node.text) && /material.(icons|symbols)/i.test(`${attrs.class} ${style?.fontFamily}`);
    const icons = node.text || !(attrs.class || tag === "svg") ? [] : `${attrs.class} ${attrs["data-testid"]}`.split(" ").filter((name) => ICON.test(name));
    node.icon = isLigature ? `ligature:${node.text}` : tidy([node.icon, ...icons].join(" "), 60);
    if (node.icon) node.inner = tidy(`${node.icon} ${node.inner}`, 120);
    if (role === "columnheader" && node.visible) headers.push(node);
    if (!node.text && !node.picture && node.visible && (node.inControl || node.pointer || tag === "svg" || tag === "i") && tag !== "input") {
      node.picture = pictureOf(node);
    }
    node.spoken = tidy(attrs["aria-label"] || attrs.alt || node.spoken);
    if (role === "heading" || tag === "legend" || tag === "caption" || tag === "summary") node.heading = tidy(node.text, 60);
    else if (node.text.length > node.heading.length + 40) node.heading = "";
    return node;
  }

  // To record a step, little is needed of a long list that has nothing to do with it. The test is kept waiting, and
  // what it looks for may be gone in a moment. Each kind of item stays, and so do some with the target's words.
  function farItemsOf(list) {
    const holds = (node) => node && (list.contains(node) || holds(node.getRootNode().host));
    if (targets.some((target) => holds(target) || target.contains(list))) return null;
    const words = targets.map((target) => target.textContent.trim()).filter(Boolean), times = new Map();
    return (item) => {
      const kind = `${item.localName} ${item.getAttribute("class")} ${words.some((text) => item.textContent.includes(text))}`;
      const isFar = times.set(kind, (times.get(kind) ?? 0) + 1).get(kind) > LONG_LIST / 2;
      if (isFar && state.thinned.at(-1) !== list) state.thinned.push(list);
      return isFar;
    };
  }

  function collect(node, root, prefix, origin, depth) {
    const seen = Object.create(null);
    const isFar = focus && root.childElementCount > LONG_LIST ? farItemsOf(root) : null;
    let before = "";
    for (let child = root.firstChild; child; child = child.nextSibling) {
      if (child.nodeType === 3 && !node.typed) {
        const words = child.data.trim();
        const data = words ? child.data.slice(0, 2000) : " ";
        if (node.own.length < 2000) node.own += data;
        if (node.text.length < 2000) (node.text += data), (node.spoken += data);
        if (words) before = tidy(words, 60);
        if (words && node.leaves.length < 4 && node.role !== "button") node.leaves.push(before);
      }
      if (child.nodeType !== 1) continue;
      const tag = child.localName;
      if (tag === "br") (node.text += " "), (node.spoken += " ");
      seen[tag] = (seen[tag] ?? 0) + 1;
      const inner = SKIPPED.has(tag) || isFar?.(child) ? null : visit(child, node, `${prefix}${tag}[${seen[tag]}]`, origin, depth + 1);
      if (!inner) continue;
      node.children.push(inner);
      inner.before = before;
      if (node.inner.length < 80 && !inner.control && (inner.inner || inner.element.hasAttributes())) {
        const marks = [inner.attrs.class, inner.attrs["data-testid"], inner.attrs["data-icon"], inner.attrs.alt];
        const file = inner.tag === "img" ? inner.attrs.src?.split("?")[0].split("/").pop() : "";
        node.inner = tidy([node.inner, ...marks, file, inner.inner].filter(Boolean).join(" "), 120);
      }
      if ((node.rendered && !inner.rendered) || prefix === "#frame/") continue;
      if (!inner.control) (node.picture ||= inner.picture), (node.icon ||= inner.icon);
      const isPicture = inner.icon === `ligature:${inner.text}`;
      if (inner.control) before = "\0";
      else if (inner.text && !isPicture) before = inner.text.length <= 60 && !inner.holdsControl ? inner.text : "\0";
      node.holdsControl ||= inner.control || inner.holdsControl;
      if (tag === "option" || tag === "optgroup") continue;
      const gap = inner.inline ? "" : " ";
      if (node.text.length < 2000) {
        node.text += gap + inner.text + gap;
        if (inner.attrs["aria-hidden"] !== "true") node.spoken += gap + inner.spoken + gap;
      }
      if (node.role !== "button" && node.leaves.length < 4 && !isPicture) node.leaves.push(...inner.leaves);
      node.heading ||= inner.heading;
      node.title ||= inner.title || inner.heading;
    }
  }

  const slotted = (element) => element.getRootNode().host
    ? [...element.querySelectorAll("slot")].flatMap((slot) => slot.assignedNodes({ flatten: true })).map((part) => part.textContent).join(" ") : "";

  function nameOf(node) {
    const { element, attrs, tag } = node;
    const cited = attrs["aria-labelledby"]?.split(" ").filter(Boolean)
      .map((id) => nodes[indexes.get(element.getRootNode().getElementById(id))]?.spoken ?? "").join(" ");
    const labelled = labels.get(element)?.map((label) => label.spoken || slotted(label.element)).join(" ");
    const pressed = tag === "input" && node.role === "button" ? attrs.value : "";
    const content = NAMED_BY_CONTENT.has(node.role) || tag === "summary" || tag === "a" ? node.spoken || tidy(slotted(element)) : "";
    const legend = tag === "fieldset" ? node.children.find((child) => child.tag === "legend")?.text : "";
    return tidy(cited) || attrs["aria-label"] || tidy(labelled) || pressed || attrs.alt ||
      content || legend || attrs.title || attrs.placeholder || "";
  }

  // A grid that is no table has only its layout to tie a cell to its header.
  function headerAbove({ box: [x, , width], element }) {
    const grid = element.closest("[role=grid],[role=treegrid],[role=table]");
    return headers.findLast(({ box, element }) => Math.abs(box[0] - x) + Math.abs(box[2] - width) < 5 && grid?.contains(element));
  }

  function columnOf(cell) {
    const table = cell.tag === "td" ? cell.element.closest("table") : null;
    const head = table?.tHead?.rows[table.tHead.rows.length - 1] ?? table?.rows?.[0];
    const title = head?.cells[cell.element.cellIndex];
    const header = !table ? headerAbove(cell) : title?.localName === "th" && title !== cell.element ? nodes[indexes.get(title)] : null;
    return tidy(header?.icon.startsWith("ligature:") ? header.text.replace(header.icon.slice(9), "") : (header?.text ?? ""), 60);
  }

  // A widget may draw its placeholder itself.
  const drawnPlaceholder = (field) => [field.parent, field.parent?.parent].flatMap((holder) => holder?.children ?? [])
    .find((other) => other.visible && other.text && /placeholder/i.test(other.attrs.class ?? ""))?.text;

  // Second pass. Surroundings flow down from the parents.
  function surround(node) {
    const { parent, attrs, role } = node;
    node.name = nameOf(node);
    node.climbed = node.before || !parent ? 0 : parent.climbed + 1;
    node.caption = node.before || (node.climbed <= 4 ? parent?.caption : "") || "";
    if (node.tag === "input" && !node.name) node.caption = drawnPlaceholder(node) ?? node.caption;
    node.column = node.tag === "td" || role === "gridcell" || role === "cell" ? columnOf(node) : (parent?.column ?? "");
    node.dialog = parent?.dialog ?? "";
    const isDialog = role === "dialog" || role === "alertdialog" || attrs["aria-modal"] === "true";
    if (isDialog || (!node.dialog && node.visible && node.tag === "div" && MODAL.test(attrs.class ?? "") && node.text)) {
      node.opensDialog = true;
      node.dialog = tidy(node.name || node.title || node.leaves[0] || "dialog", 60);
    }
    // The record is the nearest repeated item that says more than this element does.
    node.item = node.repeated || ITEMS.has(role) ? node : parent?.item;
    let item = node.opensDialog ? null : node.item;
    while (item && item.text === node.text && !(item === node && role === "row")) item = item.parent?.item;
    if (node.opensDialog) node.item = null;
    node.record = item ? (item.key ??= item.leaves.slice(0, 4).join(" | ")) : "";
    node.scope = parent?.scopeInside ?? "";
    if (!node.children.length) return;

    const marks = [attrs.id, attrs["data-testid"], attrs.class].filter(Boolean).join(" ");
    const own = tidy((LANDMARK_TAGS.has(node.tag) ? node.tag + " " : "") + marks, 60);
    node.scopeInside = own ? tidy(`${own} ${node.scope}`, 120) : node.scope;
    const kinds = new Map();
    for (const child of node.children) {
      child.kind = `${child.tag} ${(child.attrs.class ?? "").split(" ", 1)[0]} ${child.children[0]?.tag}`;
      kinds.set(child.kind, (kinds.get(child.kind) ?? 0) + 1);
    }
    let section = GROUPS.has(role) && node.name ? tidy(node.name, 60) : node.opensDialog ? node.dialog : node.section;
    for (const child of node.children) {
      child.section = section;
      child.repeated = child.children.length > 0 && kinds.get(child.kind) > 1 && child.tag !== "td" && !child.control;
      if (child.heading && child.rendered && !child.repeated) section = child.heading;
    }
  }

  // A dialog that is still growing or sliding in is measured where it will stop. No frame is drawn in between.
  const MOVES = ["transform", "translate", "scale"];
  const moving = document.getAnimations().flatMap((animation) => {
    const { effect, currentTime } = animation, end = effect?.getComputedTiming().endTime;
    const runs = animation.playState === "running" && animation.playbackRate > 0 && Number.isFinite(end) && currentTime < end - 1;
    const moves = runs && effect.getKeyframes().some((frame) => MOVES.some((name) => name in frame));
    return moves ? [{ animation, currentTime, end }] : [];
  });
  try {
    for (const { animation, end } of moving) animation.currentTime = end - 1;
    visit(document.documentElement, null, "html[1]", { x: scrollX, y: scrollY }, 0);
  } finally {
    for (const { animation, currentTime } of moving) animation.currentTime = currentTime;
  }
  if (tooLarge) return JSON.stringify({ too_large: tooLarge });
  nodes.forEach(surround);
  state.indexes = indexes;
  state.shown = nodes.map((node) => node.visible);

  const strings = new Map([["", 0]]);
  const id = (text) => text === "" ? 0 : strings.get(text) ?? (strings.set(text, strings.size), strings.size - 1);
  // Built by hand, as a page may have defined Array.prototype.toJSON.
  const list = (items) => `[${items.join(",")}]`;
  const quoted = (texts) => list([...texts].map((text) => JSON.stringify(text.toWellFormed?.() ?? text)));
  const rows = nodes.map((node) => {
    const off = node.element.matches(":disabled") || node.attrs["aria-disabled"] === "true";
    const flags = node.visible | (node.interactive << 1) | (off << 2) | (!!node.opensDialog << 3) | (node.fixed << 4) | (node.unreachable << 5);
    const attrs = [];
    for (const name in node.attrs) attrs.push(id(name), id(node.attrs[name]));
    const texts = `${id(node.tag)},${id(node.step)},${id(node.role)},${id(node.name)},${id(node.text)},${id(node.own)},` +
      `${id(node.caption.replace("\0", ""))},${id(node.section)},${id(node.record)},${id(node.column)},` +
      `${id(node.dialog)},${id(node.scope)},${id(node.inner)},${id(node.paint)},${id(node.interactive || !node.text ? node.picture : "")}`;
    const [x, y, width, height] = node.box;
    return `[${node.parent?.index ?? -1},${flags},[${x},${y},${width},${height}],[${texts}],${list(attrs)}]`;
  });

  try {
    for (const pair of document.cookie.split("; ")) if (pair.length - pair.indexOf("=") > 12) secrets.add(pair.slice(pair.indexOf("=") + 1));
    for (const store of [localStorage, sessionStorage]) {
      for (const value of Object.values(store)) if (value.length >= 12) secrets.add(value);
    }
  } catch {
    // A sandboxed frame has no storage.
  }
  const [arrival] = performance.getEntriesByType("navigation");
  // A test's fake clock empties the lists of `performance`, but not an observer's.
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "resource", buffered: true });
  const resources = observer.takeRecords();
  observer.disconnect();
  const fetched = resources.filter((entry) => /^(fetch|xmlhttprequest)$/.test(entry.initiatorType)).map((entry) => entry.name.split("?")[0]);
  const failed = resources.filter((entry) => entry.responseStatus >= 400).slice(-10)
    .map((entry) => list([JSON.stringify(entry.name), entry.responseStatus, JSON.stringify(entry.initiatorType)]));
  return `{"url":${JSON.stringify(location.href)},"title":${JSON.stringify(tidy(document.title))},
    "status":${arrival?.responseStatus || 200},"redirected":${arrival?.redirectCount > 0},"width":${innerWidth},
    "failed":${list(failed)},"fetched":${quoted([...new Set(fetched)].slice(-40))},
    "secrets":${quoted([...secrets].filter((value) => value.length < 2000).slice(0, 500))},
    "targets":${list(targets.map((element) => indexes.get(element.ownerSVGElement ?? element) ?? -1))},
    "strings":${quoted(strings.keys())},"rows":${list(rows)}}`;
}
