format: 2
id: btn-ship-35c55f7876
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the button "Ship" in "All orders" of "1042" on /orders
trigger:
  route: /orders
  locator: locator('tr[data-order="{number}"]').locator(".btn-ship")
  element: button "Ship" in "All orders" of "1042"
  title: Orders · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region All orders
steps:
- do: use
  locator: locator('tr[data-order="{number}"]').get_by_role("button", name="Ship", exact=True)
  fallbacks:
  - locator('tr[data-order="{number}"]').get_by_role("button", name="Ship")
constraints:
  role: button
  record: '{number}'
post_checks:
- navigation
- request
reflection:
  cause: renamed
  evidence:
  - the class "btn-ship" is gone
  - 'stayed: label, role, tag, section, row, place among its neighbours'
  - 'changed: classes "btn btn-ship" → "button row-action--ship"'
  - 'runner-up: button "Ship" in "All orders" (0.00), ruled out: it belongs to "1044 | ‹shown2xb72c3› | ‹shown2xb5e7a› | $360.00", not "1042"'
  - 'admitted: it says the same'
  repair: use locator('tr[data-order="{number}"]').get_by_role("button", name="Ship", exact=True)
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_shipping_closes_the_order
