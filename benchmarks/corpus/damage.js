// Remove these controls, or turn each into another command that keeps its id and place. Returns a way back.
(groups, others) => {
  const undo = [];
  const take = (node) => {
    const mark = document.createComment("");
    node.replaceWith(mark);
    undo.push(() => mark.replaceWith(node));
  };
  const set = (element, name, value) => {
    const before = element.getAttribute(name);
    if (before === null) return;
    element.setAttribute(name, value);
    undo.push(() => element.setAttribute(name, before));
  };
  const isAlone = (node) => node.parentElement?.children.length === 1 && !node.parentElement.matches("td, th, body") &&
    node.parentElement.textContent.trim() === node.textContent.trim();

  function remove(element) {
    for (const label of [...(element.labels ?? [])]) take(label);
    if (element.matches("td, th")) return [...element.childNodes].forEach(take), true;
    element = element.closest("a, button, summary") ?? element;
    while (isAlone(element)) element = element.parentElement;
    take(element);
    return true;
  }

  function swap(element, words) {
    const isField = element.matches("input:not([type=submit], [type=button]), select, textarea");
    const holder = isField ? element.labels?.[0] : element;
    const texts = [], walker = holder && document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    while (walker?.nextNode()) if (walker.currentNode.data.trim()) texts.push([walker.currentNode, walker.currentNode.data]);
    const isValued = element.matches("input[type=submit], input[type=button]");
    if (!isValued && !(texts.length && holder.innerText?.trim())) return false;
    texts.forEach(([node], at) => (node.data = at ? "" : words));
    undo.push(() => texts.forEach(([node, data]) => (node.data = data)));
    for (const name of ["title", "aria-label", "placeholder", ...(isValued ? ["value"] : [])]) set(element, name, words);
    const named = element.parentElement?.closest("li[aria-label]");
    if (named) set(named, "aria-label", words);
    for (const name of ["name", "href"]) set(element, name, `other-${"abcdefghijklmnopqrstuvwxyz"[undo.length % 26]}`);
    return true;
  }

  const done = groups.map((group, at) => group.map((element) => (others ? swap(element, others[at]) : remove(element)))[0]);
  window.repair = () => undo.reverse().forEach((step) => step());
  return done;
}
