format: 2
id: add-note-button-c294136911
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the link "Add note" in "Order 1041" on /orders/:id
trigger:
  route: /orders/:id
  locator: find_element(By.LINK_TEXT, "Add note")
  element: link "Add note" in "Order 1041"
  title: Order 1041 · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region Cookies
steps:
- do: use
  locator: find_element(By.XPATH, "//button[normalize-space()='Add note']")
  fallbacks:
  - find_element(By.XPATH, ".//button[normalize-space()='Add note']")
constraints:
  role: button
  label: Add note
post_checks:
- dialog
- change
reflection:
  cause: restructured
  evidence:
  - the link is now a button
  - 'stayed: label, id, section, place among its neighbours'
  - 'changed: role "link" → "button", tag "a" → "button", link "#note-dialog" → none'
  - 'runner-up: button "Account" (0.00), ruled out: nothing in its label or markup says that it is the same'
  - 'admitted: it says the same'
  repair: use find_element(By.XPATH, "//button[normalize-space()='Add note']")
  confidence: 1.0
tests:
- example_suite/test_with_selenium.py::test_adding_a_note
