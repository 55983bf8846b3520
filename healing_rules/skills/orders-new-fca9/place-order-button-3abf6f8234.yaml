format: 2
id: place-order-button-3abf6f8234
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the button "Place order" in "New order" on /orders/new
trigger:
  route: /orders/new
  locator: get_by_role("button", name="Place order")
  element: button "Place order" in "New order"
  title: New order · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
steps:
- do: dismiss
  locator: get_by_role("button", name="Reject all")
constraints:
  role: button
  label: Place order
post_checks:
- navigation
- request
reflection:
  cause: obstructed
  evidence:
  - '"Cookies We use cookies to learn which parts of th…" takes the click'
  - <p>We use cookies to learn which parts of the desk you use.</p>
  - 'admitted: it says the same'
  repair: press get_by_role("button", name="Reject all")
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_placing_an_order
