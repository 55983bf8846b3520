format: 2
id: grind-the-beans-checkbox-1af95603d1
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the checkbox "Grind the beans" in "New order" on /orders/new
trigger:
  route: /orders/new
  locator: locator("#ground")
  element: checkbox "Grind the beans" in "New order"
  title: New order · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region Cookies
steps:
- do: use
  locator: get_by_label("Grind the beans")
  fallbacks:
  - get_by_role("checkbox", name="Grind the beans")
constraints:
  role: checkbox
  label: Grind the beans
post_checks:
- change
reflection:
  cause: renamed
  evidence:
  - the id "ground" is now "grind-option"
  - 'stayed: label, role, tag, name, section, place among its neighbours'
  - 'changed: id "ground" → "grind-option"'
  - 'runner-up: button "Place order" in "New order" (0.00), ruled out: "Place order" was already there, beside "Grind the beans"'
  - 'admitted: it has the same label'
  repair: use get_by_label("Grind the beans")
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_placing_an_order
