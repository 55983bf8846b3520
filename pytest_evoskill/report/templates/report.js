"use strict";
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
root.classList.add("live");

byId("theme").onclick = () => {
  const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = now === "dark" ? "light" : "dark";
};

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const code = target.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy"), 1500);
  } catch {
    getSelection().selectAllChildren(code); // A page served over plain HTTP has no clipboard.
  }
});

if (byId("list")) browse();

function browse() {
  const [list, detail, search, cause] = ["list", "detail", "search", "cause"].map(byId);
  const chips = [...document.querySelectorAll("[data-filter]")];
  const rows = [...list.querySelectorAll(".row")];
  const texts = rows.map((row) => row.dataset.text.toLowerCase());
  let shown = rows;
  let current = null;
  let kind = "";

  function select(row) {
    if (row === current) return;
    current?.removeAttribute("aria-current");
    current?.setAttribute("tabindex", -1);
    current = row;
    // The <noscript> holds markup that was escaped when the report was written.
    detail.innerHTML = row?.nextElementSibling.textContent ?? '<p class="empty">Nothing matches. Esc clears the filters.</p>';
    detail.scrollTop = 0;
    row?.setAttribute("aria-current", true);
    row?.setAttribute("tabindex", 0);
    row?.scrollIntoView({ block: "nearest" });
  }

  function go(row) {
    if (!row) return;
    select(row);
    row.focus({ preventScroll: true });
    history.replaceState(null, "", row.hash);
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    shown = rows.filter((row, at) => {
      const group = row.parentElement;
      const fits =
        (!kind || kind === group.parentElement.dataset.kind) &&
        (!cause.value || cause.value === group.dataset.cause) &&
        words.every((word) => texts[at].includes(word));
      row.hidden = !fits;
      return fits;
    });
    for (const part of list.querySelectorAll("[data-kind], [data-cause]")) {
      part.hidden = !part.querySelector(".row:not([hidden])");
    }
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.dataset.filter === kind);
    byId("shown").textContent = `${shown.length} of ${rows.length}`;
    select(shown.includes(current) ? current : shown[0]);
  }

  function clear() {
    search.value = cause.value = kind = "";
    filter();
  }

  function followLink() {
    const row = rows.find((row) => row.hash === location.hash);
    if (row?.hidden) clear();
    if (row) select(row);
  }

  search.oninput = cause.onchange = filter;
  for (const chip of chips) {
    chip.onclick = () => {
      kind = kind === chip.dataset.filter ? "" : chip.dataset.filter;
      filter();
    };
  }
  list.onclick = (event) => {
    const row = event.target.closest(".row");
    if (!row || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(row);
  };
  addEventListener("hashchange", followLink);

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = (by) => () => go(shown[shown.indexOf(current) + by]);
    const keys = { Escape: () => (clear(), go(current)) };
    if (event.target === search) {
      keys.Enter = keys.ArrowDown = step(0);
    } else if (event.target !== cause) {
      Object.assign(keys, { j: step(1), k: step(-1), "/": () => (search.focus(), search.select()) });
    }
    if (event.target === document.body || list.contains(event.target)) {
      Object.assign(keys, { ArrowDown: step(1), ArrowUp: step(-1), Enter: () => detail.focus() });
      Object.assign(keys, { Home: () => go(shown[0]), End: () => go(shown.at(-1)) });
    }
    if (keys[event.key]) {
      event.preventDefault();
      keys[event.key]();
    }
  });

  followLink();
  filter();
}
