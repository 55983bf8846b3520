const $ = (selector) => document.querySelector(selector);
const WORDS = { en: "Done", nl: "Verwerkt", pt: "Concluído", ko: "처리되었습니다", fi: "Valmis", ar: "تم التنفيذ" };

function toast() {
  $("#toast").textContent = WORDS[document.documentElement.lang];
  $("#toast").hidden = false;
}
function on(selector, handle, type = "click") {
  document.addEventListener(type, (event) => {
    const target = event.target.closest(selector);
    if (target) handle(target, event);
  });
}
function api(method, route, body) {
  return fetch("/api/" + route, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}
function send(method, route, body = {}) {
  return api(method, route, body).then(toast);
}
function xhr(method, route, body = {}, then = toast) {
  const request = new XMLHttpRequest();
  request.open(method, "/api/" + route);
  request.onload = then;
  request.send(method === "GET" ? null : new URLSearchParams(body));
}
function fields(form = $("form")) {
  return Object.fromEntries(new FormData(form));
}
function submits(handle) {
  on("form", (form, event) => { event.preventDefault(); handle(fields(form)); }, "submit");
}
function audit(selector, types = ["click", "input"]) {
  for (const type of types) {
    document.addEventListener(type, (event) => {
      if (event.target.closest(selector)) navigator.sendBeacon("/api/audit");
    }, true);
  }
}
