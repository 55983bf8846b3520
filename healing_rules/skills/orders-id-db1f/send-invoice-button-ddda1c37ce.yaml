format: 2
id: send-invoice-button-ddda1c37ce
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the button "Send invoice" in "Order 1042" on /orders/:id
trigger:
  route: /orders/:id
  locator: get_by_test_id("send-invoice")
  element: button "Send invoice" in "Order 1042"
  title: Order 1042 · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region Cookies
steps:
- do: use
  locator: get_by_test_id("action-invoice")
  fallbacks:
  - locator("[data-testid='action-invoice']")
constraints:
  role: button
  label: Send invoice
post_checks:
- navigation
- request
reflection:
  cause: renamed
  evidence:
  - the data-testid "send-invoice" is now "action-invoice"
  - 'stayed: label, role, tag, section, place among its neighbours'
  - 'changed: id "send-invoice" → "invoice-action", test id "send-invoice" → "action-invoice", classes "btn" → "button"'
  - 'runner-up: button "Account" (0.00), ruled out: nothing in its label or markup says that it is the same'
  - 'admitted: it says the same'
  repair: use get_by_test_id("action-invoice")
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_sending_the_invoice
