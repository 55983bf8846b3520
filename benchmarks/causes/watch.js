// Notes which controls get used. Cookies carry the notes: they outlast a navigation, and cause no request or change
// in the page that the plugin could mistake for an effect of the action.
const CONTROLS = "a, button, input, select, textarea";
const DISCLOSERS = "[aria-expanded], [role=tab]";
const everything = (root) => [...root.querySelectorAll("*")];

function watch(root) {
  for (const element of everything(root)) {
    element.watchedAs ??= element.dataset.watch;
    element.removeAttribute("data-watch");
    if (element.shadowRoot) watch(element.shadowRoot);
  }
}

function watched() {
  return everything(document).find((element) => element.watchedAs === "target");
}

function noteUse(event) {
  const control = event.composedPath().find((node) => node.matches?.(CONTROLS));
  if (!control || control.matches(DISCLOSERS) || control.watchedAs === "allowed") return;
  let right = control.watchedAs === "target";
  if (right && control.matches("select")) {
    if (event.type === "click") return;
    right = control.selectedOptions[0].watchedAs === "target";
  }
  const name = control.id || control.textContent.trim() || control.localName;
  document.cookie = `${right ? "reached" : "touched"}=${encodeURIComponent(name)}; path=/`;
}

function watchFrame(frame) {
  watch(frame.document);
  for (const type of ["click", "input", "change"]) frame.addEventListener(type, noteUse, true);
}

watchFrame(window);
