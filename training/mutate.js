// Redesign a real page in place. Elements carry data-truth, and lose it when they stop being the same thing.
({ seed, strength, drop, replace, reword }) => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const chance = (share) => random() < share;
  const all = (selector) => [...document.body.querySelectorAll(selector)];
  const byTruth = (truth) => document.querySelector(`[data-truth="${truth}"]`);
  const forget = (element) => [element, ...element.querySelectorAll("*")].forEach((e) => e.removeAttribute("data-truth"));

  function relabel(element, text) {
    const holder = element.labels?.[0] ?? element;
    const walker = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    let first = true;
    while (walker.nextNode()) {
      if (!walker.currentNode.data.trim()) continue;
      walker.currentNode.data = first ? text : "";
      first = false;
    }
    for (const name of ["title", "aria-label", "placeholder"]) if (element.hasAttribute(name)) element.setAttribute(name, text);
    if (element.type === "submit" && element.localName === "input") element.value = text;
  }

  for (const [truth, text] of reword) if (byTruth(truth)) relabel(byTruth(truth), text);
  for (const [truth, text] of replace) {
    const element = byTruth(truth);
    if (!element) continue;
    relabel(element, text);
    const key = text.toLowerCase().replace(/\W+/g, "-");
    for (const label of element.labels ?? []) label.htmlFor = key;
    for (const name of ["id", "name", "href"]) if (element.hasAttribute(name)) element.setAttribute(name, key);
    element.querySelectorAll("i, svg, img, span:empty").forEach((icon) => icon.remove());
    for (const name of [...element.classList]) if (document.getElementsByClassName(name).length < 2) element.classList.remove(name);
    forget(element);
  }
  for (const truth of drop) {
    let element = byTruth(truth);
    if (!element) continue;
    for (const label of [...(element.labels ?? [])]) if (!label.contains(element)) label.remove();
    const alone = (e) => e.parentElement.children.length === 1 && e.parentElement.textContent.trim() === e.textContent.trim();
    while (alone(element) && !element.parentElement.matches("td, th, body")) element = element.parentElement;
    element.remove();
  }

  const rules = (sheet) => [...(sheet?.cssRules ?? [])].flatMap((rule) => [rule, ...rules(rule.styleSheet ?? rule)]);
  const fresh = new Map();
  const renamed = (name) => fresh.get(name) ?? fresh.set(name, `css-${random().toString(36).slice(2, 8)}`).get(name);
  if (chance(strength)) {
    for (const element of all("[class]")) element.setAttribute("class", [...element.classList].map(renamed).join(" "));
    for (const rule of [...document.styleSheets].flatMap(rules)) {
      if (rule.selectorText) rule.selectorText = rule.selectorText.replace(/\.([\w-]+)/g, (was, name) => (fresh.has(name) ? `.${fresh.get(name)}` : was));
    }
  }
  if (chance(strength + 0.2)) {
    const camel = chance(0.3);
    const next = (name) => (camel ? name.replace(/[-_](\w)/g, (_, letter) => letter.toUpperCase()) : renamed(name));
    for (const name of ["id", "for", ...(chance(0.4) ? ["name"] : [])]) {
      for (const element of all(`[${name}]`)) element.setAttribute(name, next(element.getAttribute(name)));
    }
  }
  if (chance(strength / 2)) for (const link of all("a[href]")) link.setAttribute("href", "#");
  if (chance(strength / 3)) for (const sheet of document.styleSheets) sheet.disabled = true;
  document.body.style.cssText += `;padding:${random() * 120 * strength}px;zoom:${1 + (random() - 0.5) * strength * 0.4}`;

  for (const element of all("a, button, input, form, table, ul")) {
    if (chance(strength / 3)) {
      const wrapper = document.createElement(element.matches("form, table, ul") ? "div" : "span");
      element.replaceWith(wrapper);
      wrapper.append(element);
    }
  }
  for (const element of all("li, tr, fieldset")) if (chance(strength / 8)) element.parentElement.append(element);
  for (const element of all("a, button")) {
    const text = element.textContent.trim();
    if (text && text.length < 30 && chance(strength / 8)) {
      element.setAttribute("aria-label", text);
      element.innerHTML = '<svg width="16" height="16"></svg>';
    }
    if (chance(strength / 6)) {
      const other = document.createElement(element.localName === "a" ? "button" : "a");
      for (const { name, value } of element.attributes) if (name !== "href" && name !== "type") other.setAttribute(name, value);
      if (other.localName === "a") other.href = "#";
      other.append(...element.childNodes);
      element.replaceWith(other);
    }
  }
}
