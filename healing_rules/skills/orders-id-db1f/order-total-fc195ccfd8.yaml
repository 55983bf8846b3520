format: 2
id: order-total-fc195ccfd8
version: 1
status: promoted
score: 0.89
scope: scene
intent: Read the dd "Total" in "Payment" on /orders/:id
trigger:
  route: /orders/:id
  locator: locator("#order-total")
  element: dd "Total" in "Payment"
  title: Order 1042 · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region Cookies
steps:
- do: use
  locator: get_by_test_id("payment-total")
  fallbacks:
  - locator("[data-testid='payment-total']")
constraints: {}
reflection:
  cause: renamed
  evidence:
  - the id "order-total" is now "payment-total"
  - 'stayed: caption, tag, section, place among its neighbours'
  - 'changed: id "order-total" → "payment-total", test id "order-total" → "payment-total"'
  - 'runner-up: dt "Customer" in "Details" (0.00)'
  - 'admitted: it has the same caption'
  repair: use get_by_test_id("payment-total")
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_the_total_includes_delivery
