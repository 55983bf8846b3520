document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-opens], [aria-controls], [data-consent]");
  if (!control) return;
  event.preventDefault();
  if (control.dataset.opens) {
    document.getElementById(control.dataset.opens).showModal();
  } else if (control.dataset.consent) {
    document.cookie = `consent=${control.dataset.consent}; path=/`;
    document.getElementById("cookie-banner").hidden = true;
  } else {
    const panel = document.getElementById(control.getAttribute("aria-controls"));
    panel.hidden = !panel.hidden;
    control.setAttribute("aria-expanded", !panel.hidden);
  }
});

document.addEventListener("DOMContentLoaded", () => {
  const banner = document.getElementById("cookie-banner");
  if (banner) banner.hidden = document.cookie.includes("consent=");
});
